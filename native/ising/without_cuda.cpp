#include "native/device/gpus.hpp"
#include "native/ising/backend.hpp"

namespace warpsheet::ising {

std::unique_ptr<Backend> openCudaBackend(int /*device*/) { throw device::Unavailable(device::findGpus().absence); }

}  // namespace warpsheet::ising
