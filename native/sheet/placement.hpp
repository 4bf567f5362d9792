// Chooses the CPU or the GPU for each piece of work, from rates measured on this machine.
#pragma once

#include "native/sheet/backend.hpp"

namespace warpsheet::sheet {

class Placement {
 public:
  // Times a CPU thread and the GPU on a probe of its own, in a few milliseconds. `probe` must outlive the GPU.
  Placement(int cpuThreads, DeviceBackend& gpu, Store& probe);

  // Whether this much work could repay starting a GPU.
  static bool worthStartingGpu(double work);
  static bool worthStartingGpu(const Web& web);
  // Whether the CPU would be done before the GPU had heard of it. Then asking the GPU for a lane is a waste too.
  [[nodiscard]] bool isTrifling(const Strip& strip) const;
  [[nodiscard]] bool prefersGpu(const Strip& strip, Lane lane, bool gpuBusy) const;
  [[nodiscard]] bool prefersGpu(const Web& web, int32_t levels) const;

 private:
  [[nodiscard]] double onCpu(double work, double pieces) const;

  // All in seconds.
  double cpuPerWork_;  // On one thread.
  double cpuPerCell_;  // To move it between memory and one thread.
  double gpuPerWork_;
  double gpuThreadPerWork_;
  double roundTrip_;
  double workerRoundTrip_;
  double transferPerCell_;
  int cpuThreads_;
};

}  // namespace warpsheet::sheet
