#include "native/device/gpus.hpp"
#include "native/mining/backend.hpp"

namespace warpsheet::mining {

std::unique_ptr<Backend> openCudaBackend(int /*device*/) { throw device::Unavailable(device::findGpus().absence); }

}  // namespace warpsheet::mining
