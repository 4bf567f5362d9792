// Chooses the CPU or the GPU for each strip, from rates measured on this machine.
#pragma once

#include "native/sheet/backend.hpp"

namespace warpsheet::sheet {

class Placement {
 public:
  // Times both back ends on a probe of its own, in a few milliseconds. `probe` must outlive them.
  Placement(Backend& cpu, int cpuThreads, DeviceBackend& gpu, Store& probe);

  // Whether this much work could repay starting a GPU.
  static bool worthStartingGpu(const Strip& strip);
  [[nodiscard]] bool prefersGpu(const Strip& strip, bool gpuBusy) const;

 private:
  // All in seconds.
  double cpuPerWork_;  // On one thread.
  double gpuPerWork_;
  double gpuThreadPerWork_;
  double roundTrip_;
  double transferPerCell_;
  int cpuThreads_;
};

}  // namespace warpsheet::sheet
