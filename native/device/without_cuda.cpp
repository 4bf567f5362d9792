#include "native/device/gpus.hpp"

namespace warpsheet::device {

const Gpus& findGpus() {
  static const Gpus gpus{{}, 0, "This build has no GPU code, because it was made without the CUDA toolkit.", false};
  return gpus;
}

size_t freeMemory(int /*device*/) { throw Unavailable(findGpus().absence); }

bool releaseGpu(int /*device*/) { return true; }

void occupyMemory(int /*device*/, size_t /*bytes*/) { throw Unavailable(findGpus().absence); }

}  // namespace warpsheet::device
