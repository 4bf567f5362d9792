// The order of a fold is fixed, so the cells of a block cannot be folded in parallel. One warp owns one block: its
// lanes load 32 cells at once, and then all of them fold those cells in order from shuffles. The chain of dependent
// adds is the bottleneck. One thread block then joins the levels above, which hold under 1% as many values.
#pragma once

#include "kernels/sheet/kernels.hpp"
#include "kernels/sheet/warp.cuh"
#include "native/sheet/semantics/fold.hpp"

namespace warpsheet::sheet {

__device__ inline Value fromLane(Value value, int lane) { return Value{__shfl_sync(kAllLanes, bitsOf(value), lane)}; }

// For a whole warp. Returns the summary that it stores.
template <class Column>
__device__ Value foldBlock(const TreeUpdate& tree, const Column* columns, int32_t block) {
  const Statistic statistic = tree.statistic;
  Value summary = emptySummary(statistic);
  for (int32_t cell = laneNumber(); cell < kBlockRows * tree.width; cell += kWarp) {
    const Value own = summaryOfCell(statistic, columns[cell % tree.width][block * kBlockRows + cell / tree.width]);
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
  if (laneNumber() == 0) tree.nodes[tree.leaves + block] = summary;
  return summary;
}

// For a whole thread block, once the tree's blocks are folded.
__device__ inline void joinLevels(const TreeUpdate& tree) {
  for (int32_t first = (tree.leaves + tree.blocks.first) / 2, last = (tree.leaves + tree.blocks.end - 1) / 2; first > 0;
       first /= 2, last /= 2) {
    for (int32_t node = first + static_cast<int32_t>(threadIdx.x); node <= last;
         node += static_cast<int32_t>(blockDim.x)) {
      tree.nodes[node] = join(tree.statistic, tree.nodes[2 * node], tree.nodes[2 * node + 1]);
    }
    __syncthreads();
  }
}

}  // namespace warpsheet::sheet
