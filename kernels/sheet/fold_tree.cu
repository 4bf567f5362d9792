// The order of a fold is fixed, so the cells of a block cannot be folded in parallel. One warp owns one block: its
// lanes load 32 cells at once, and then all of them fold those cells in order from shuffles. The chain of dependent
// adds is the bottleneck. One thread block then joins the levels above, which hold under 1% as many values.
#include "kernels/sheet/kernels.hpp"
#include "native/device/cuda.hpp"
#include "native/sheet/semantics/fold.hpp"

namespace warpsheet::sheet {
namespace {

constexpr int kWarp = 32;
constexpr int kWarpsPerBlock = 4;
constexpr int kLevelThreads = 1024;
constexpr unsigned kAllLanes = 0xFFFFFFFF;

__device__ Value fromLane(Value value, int lane) { return Value{__shfl_sync(kAllLanes, bitsOf(value), lane)}; }

__global__ void foldBlocks(const __grid_constant__ TreeRefresh refresh) {
  const int32_t block = refresh.blocks.first + static_cast<int32_t>(blockIdx.x * kWarpsPerBlock + threadIdx.x / kWarp);
  if (block >= refresh.blocks.end) return;
  const int lane = static_cast<int>(threadIdx.x % kWarp);
  const Statistic statistic = refresh.statistic;

  Value summary = emptySummary(statistic);
  for (int32_t cell = lane; cell < kBlockRows * refresh.width; cell += kWarp) {
    const Value own =
        summaryOfCell(statistic, refresh.columns[cell % refresh.width][block * kBlockRows + cell / refresh.width]);
    if (statistic <= Statistic::Count) {
      // Failures are NaNs, so a finite total proves that the plain sum was the right one.
      double total = numberOf(summary);
#pragma unroll
      for (int from = 0; from < kWarp; ++from) total += numberOf(fromLane(own, from));
      if (isNumber(fromNumber(total))) {
        summary = fromNumber(total);
        continue;
      }
    }
    for (int from = 0; from < kWarp; ++from) summary = join(statistic, summary, fromLane(own, from));
  }
  if (lane == 0) refresh.nodes[refresh.leaves + block] = summary;
}

__global__ void joinLevels(Value* nodes, Statistic statistic, int32_t first, int32_t last) {
  for (first /= 2, last /= 2; first > 0; first /= 2, last /= 2) {
    for (int32_t node = first + static_cast<int32_t>(threadIdx.x); node <= last; node += kLevelThreads) {
      nodes[node] = join(statistic, nodes[2 * node], nodes[2 * node + 1]);
    }
    __syncthreads();
  }
}

}  // namespace

void launchRefreshTree(const TreeRefresh& refresh, cudaStream_t stream) {
  const Rows blocks = refresh.blocks;
  foldBlocks<<<(blocks.size() + kWarpsPerBlock - 1) / kWarpsPerBlock, kWarp * kWarpsPerBlock, 0, stream>>>(refresh);
  joinLevels<<<1, kLevelThreads, 0, stream>>>(refresh.nodes, refresh.statistic, refresh.leaves + blocks.first,
                                              refresh.leaves + blocks.end - 1);
  device::check(cudaGetLastError(), "summing a range");
}

}  // namespace warpsheet::sheet
