// One thread owns one update, in each pass of merge.cuh. Scattered access to the stamps is the bottleneck.
#include "kernels/sheet/merge.cuh"
#include "native/device/cuda.hpp"

namespace warpsheet::sheet {
namespace {

constexpr int kThreads = 256;
// Milliseconds of a small GPU.
constexpr uint32_t kUpdatesPerLaunch = 1 << 22;

__global__ void __launch_bounds__(kThreads) offerStamps(Merge merge, uint32_t first) {
  const uint32_t index = first + blockIdx.x * kThreads + threadIdx.x;
  const Update update = index < merge.count ? merge.updates[index] : Update{};
  offerStamp(index < merge.count ? merge.targets[update.target].stamps + update.row : nullptr, update.stamp,
             merge.aggregates);
}

__global__ void __launch_bounds__(kThreads) storeWinners(Merge merge, uint32_t first) {
  const uint32_t index = first + blockIdx.x * kThreads + threadIdx.x;
  Fate fate = Fate::Lost;
  if (index < merge.count) {
    const Update update = merge.updates[index];
    fate = settle(merge.targets[update.target], update);
  }
  const uint32_t place = append<kThreads>(fate != Fate::Lost, merge.survivorCount);
  if (fate != Fate::Lost) merge.survivors[place] = {index, fate == Fate::Won};
}

}  // namespace

void launchMerge(const Merge& merge, cudaStream_t stream) {
  device::check(cudaMemsetAsync(merge.survivorCount, 0, sizeof(uint32_t), stream), "merging edits");
  for (const auto pass : {offerStamps, storeWinners}) {
    for (uint32_t first = 0; first < merge.count; first += kUpdatesPerLaunch) {
      const uint32_t blocks = (std::min(merge.count - first, kUpdatesPerLaunch) + kThreads - 1) / kThreads;
      pass<<<blocks, kThreads, 0, stream>>>(merge, first);
    }
  }
  device::check(cudaGetLastError(), "merging edits");
}

}  // namespace warpsheet::sheet
