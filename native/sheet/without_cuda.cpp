#include "native/device/gpus.hpp"
#include "native/sheet/rig.hpp"

namespace warpsheet::sheet {

std::unique_ptr<DeviceBackend> openCudaBackend(int /*device*/) {
  throw device::Unavailable(device::findGpus().absence);
}

std::unique_ptr<Rig> openRig(int /*device*/, int32_t /*cells*/) {
  throw device::Unavailable(device::findGpus().absence);
}

}  // namespace warpsheet::sheet
