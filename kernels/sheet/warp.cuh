// What the sheet's kernels need of warps and blocks.
#pragma once

#include <cstdint>

namespace warpsheet::sheet {

constexpr int kWarp = 32;
constexpr unsigned kAllLanes = 0xFFFFFFFF;

__device__ inline int laneNumber() { return static_cast<int>(threadIdx.x % kWarp); }

__device__ inline uint64_t nanoseconds() {
  uint64_t time;
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(time));
  return time;
}

struct Compaction {
  uint32_t place;  // How many threads before this one keep their item.
  uint32_t count;
};

// An exclusive prefix scan of one flag for each thread of the block, all of which must call it.
template <int kThreads>
__device__ Compaction compact(bool keeps) {
  __shared__ uint32_t countOfWarp[kThreads / kWarp];
  const unsigned votes = __ballot_sync(kAllLanes, keeps);
  if (laneNumber() == 0) countOfWarp[threadIdx.x / kWarp] = __popc(votes);
  __syncthreads();
  Compaction found{static_cast<uint32_t>(__popc(votes & ((1U << laneNumber()) - 1))), 0};
  for (unsigned warp = 0; warp < kThreads / kWarp; ++warp) {
    if (warp < threadIdx.x / kWarp) found.place += countOfWarp[warp];
    found.count += countOfWarp[warp];
  }
  __syncthreads();
  return found;
}

// Appends the kept items of the block to a list, with one atomic. Returns this thread's place there.
template <int kThreads>
__device__ uint32_t append(bool keeps, uint32_t* length) {
  __shared__ uint32_t first;
  const Compaction kept = compact<kThreads>(keeps);
  if (threadIdx.x == 0 && kept.count > 0) first = atomicAdd(length, kept.count);
  __syncthreads();
  return keeps ? first + kept.place : 0;
}

}  // namespace warpsheet::sheet
