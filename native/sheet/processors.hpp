// The back ends of one engine, and the choice between them.
#pragma once

#include <string>

#include "native/sheet/cpu/cpu_backend.hpp"
#include "native/sheet/placement.hpp"
#include "native/sheet/race.hpp"

namespace warpsheet::sheet {

enum class BackendChoice : uint8_t { Auto, Cpu, Cuda };

class Processors {
 public:
  Processors(BackendChoice choice, int device, int threads);

  // Both may start the GPU, and so throw device::Unavailable. See DeviceBackend::laneFor.
  Lane place(const Strip& strip, double workOfRun, Lane behind, bool gpuBusy);
  bool placesOnGpu(const Web& web);
  std::vector<uint32_t> merge(const UpdateBatch& batch);

  // Call from the handler of device::Unavailable, with no strip in flight. It moves the values to the host, or throws
  // the error again if the GPU was demanded.
  void giveUpGpu(const std::exception& cause);
  void setTexts(Texts texts);

  [[nodiscard]] CpuBackend& cpu() { return cpu_; }
  // Null until it is first wanted, and once it has been given up.
  [[nodiscard]] DeviceBackend* gpu() const { return gpu_.get(); }
  // Why the GPU was given up, if it was.
  [[nodiscard]] const std::string& gpuLoss() const { return gpuLoss_; }

 private:
  bool startGpuIf(bool worthIt);
  std::vector<uint32_t> mergeOn(Memory memory, const UpdateBatch& batch);

  BackendChoice choice_;
  int device_;
  Store probe_;
  Texts texts_{};
  CpuBackend cpu_;
  std::unique_ptr<DeviceBackend> gpu_;
  std::optional<Placement> placement_;
  Race<2, 2> floods_;
  std::string gpuLoss_;
};

}  // namespace warpsheet::sheet
