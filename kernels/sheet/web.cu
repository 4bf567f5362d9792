// Runs a web a level at a time. One thread asks whether one node is dirty; a prefix scan then packs the block's dirty
// nodes into its first warps, which evaluate them. The latency of scattered loads is the bottleneck.
#include <algorithm>

#include "kernels/sheet/warp.cuh"
#include "kernels/sheet/web.hpp"
#include "native/device/cuda.hpp"

namespace warpsheet::sheet {
namespace {

constexpr int kThreads = 128;
constexpr uint32_t kMostSeedBlocks = 1024;
// Consecutive levels that each fit in one block share a launch, up to this many.
constexpr int32_t kMostNarrowLevels = 256;

uint32_t blocksFor(uint32_t threads) { return (threads + kThreads - 1) / kThreads; }

// A node that another thread gives this level meanwhile is not of an earlier one either way.
__global__ void __launch_bounds__(kThreads) findLevel(Levelling web, uint32_t level) {
  const uint32_t index = blockIdx.x * kThreads + threadIdx.x;
  const WebNode node = web.nodes[index < web.nodeCount ? index : 0];
  bool belongs = index < web.nodeCount && web.levelOfSlot[node.slot] == kNoLevel;
  for (uint32_t i = 0; belongs && i < web.frame.programs[node.program].operandCount; ++i) {
    belongs = web.levelOfSlot[web.frame.operands[node.firstOperand + i]] < level;
  }
  const uint32_t place = append<kThreads>(belongs, web.ends + level);
  if (!belongs) return;
  web.levelOfSlot[node.slot] = level;
  web.ordered[place] = node;
}

__global__ void __launch_bounds__(kThreads) seedSlots(WebRun run, const Rows* runs) {
  const Rows slots = runs[blockIdx.x];
  const DeviceStrand strand = run.strands[run.strandOf[slots.first]];
  for (uint32_t slot = slots.first + blockIdx.y * kThreads + threadIdx.x; slot < static_cast<uint32_t>(slots.end);
       slot += gridDim.y * kThreads) {
    const auto row = static_cast<uint32_t>(run.rows[slot]);
    run.frame.values[slot] = row < strand.filledEnd ? strand.values[row] : kBlank;
    run.frame.dirty[slot] = 1;
  }
}

// More than one level only in a launch of one block.
template <bool kLibrary>
__global__ void __launch_bounds__(kThreads) evaluateLevels(WebRun run, Rows levels) {
  __shared__ WebNode frontier[kThreads];
  for (int32_t level = levels.first; level < levels.end; ++level) {
    const uint32_t index = run.ends[level - 1] + blockIdx.x * kThreads + threadIdx.x;
    const bool dirty = index < run.ends[level] && run.frame.isDirty(run.ordered[index]);
    const Compaction kept = compact<kThreads>(dirty);
    if (dirty) frontier[kept.place] = run.ordered[index];
    __syncthreads();

    if (threadIdx.x == 0 && kept.count > 0) atomicAdd(&run.tally->evaluated, kept.count);
    if (threadIdx.x < kept.count) {
      const WebNode node = frontier[threadIdx.x];
      const Value value = run.frame.evaluate<kLibrary>(node);
      run.strands[run.strandOf[node.slot]].values[run.rows[node.slot]] = value;
      if (isDeferred(value)) run.tally->deferred = 1;
    }
    __syncthreads();
  }
}

}  // namespace

void launchFindLevels(const Levelling& levelling, Rows levels, cudaStream_t stream) {
  for (int32_t level = levels.first; level < levels.end; ++level) {
    uint32_t* end = levelling.ends + level;
    device::check(cudaMemcpyAsync(end, end - 1, sizeof(uint32_t), cudaMemcpyDeviceToDevice, stream),
                  "ordering formulas");
    findLevel<<<blocksFor(levelling.nodeCount), kThreads, 0, stream>>>(levelling, level);
  }
  device::check(cudaGetLastError(), "ordering formulas");
}

void launchSeedWeb(const WebRun& run, const Rows* runs, uint32_t runCount, int32_t longestRun, cudaStream_t stream) {
  const dim3 grid(runCount, std::clamp(kMostSeedBlocks / runCount, 1U, blocksFor(longestRun)));
  seedSlots<<<grid, kThreads, 0, stream>>>(run, runs);
  device::check(cudaGetLastError(), "evaluating formulas");
}

void launchRunWeb(const WebRun& run, std::span<const uint32_t> ends, bool withLibrary, cudaStream_t stream) {
  const auto kernel = withLibrary ? evaluateLevels<true> : evaluateLevels<false>;
  const auto blocksOf = [&](int32_t level) { return blocksFor(ends[level] - ends[level - 1]); };
  for (Rows levels{1, 1}; levels.end < std::ssize(ends); levels.first = levels.end) {
    const uint32_t blocks = blocksOf(levels.end++);
    while (blocks == 1 && levels.size() < kMostNarrowLevels && levels.end < std::ssize(ends) &&
           blocksOf(levels.end) == 1) {
      ++levels.end;
    }
    kernel<<<blocks, kThreads, 0, stream>>>(run, levels);
  }
  device::check(cudaGetLastError(), "evaluating formulas");
}

}  // namespace warpsheet::sheet
