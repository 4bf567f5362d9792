#include "native/device/gpus.hpp"
#include "native/sheet/backend.hpp"

namespace warpsheet::sheet {

std::unique_ptr<DeviceBackend> openCudaBackend(int /*device*/) {
  throw device::Unavailable(device::findGpus().absence);
}

}  // namespace warpsheet::sheet
