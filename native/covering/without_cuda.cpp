#include "native/covering/backend.hpp"
#include "native/device/gpus.hpp"

namespace warpsheet::covering {

std::unique_ptr<Backend> openCudaBackend(int /*device*/) { throw device::Unavailable(device::findGpus().absence); }

}  // namespace warpsheet::covering
