// Peaks, histograms and extraction. A warp owns a chunk of 1,024 points at a time, and its lanes read neighbours.
// Finding the peaks is bound by memory bandwidth. The other two then read only the chunks that matter.
#include <algorithm>

#include "kernels/covering/kernels.hpp"

namespace warpsheet::covering {
namespace {

constexpr uint32_t kThreads = 256;
constexpr uint32_t kWarps = kThreads / kWarp;
// Enough to fill any card, and few enough that merging their bins costs little.
constexpr uint32_t kMostBlocks = 2048;

template <class Visit>
__device__ void forOwnChunks(Range chunks, Visit visit) {
  const uint64_t first = chunks.begin + blockIdx.x * kWarps + threadIdx.x / kWarp;
  for (uint64_t chunk = first; chunk < chunks.end; chunk += gridDim.x * kWarps) visit(chunk, threadIdx.x % kWarp);
}

__global__ void __launch_bounds__(kThreads) findPeaks(const PeakPass pass, const Range chunks) {
  Tally highest = 0;
  forOwnChunks(chunks, [&](uint64_t chunk, uint32_t lane) {
    Tally peak = 0;
    pass.chunks.scan<kWarp>(chunk, lane, [&](uint64_t, Tally value) { peak = max(peak, value); });
    for (uint32_t distance = kWarp / 2; distance > 0; distance /= 2) {
      peak = max(peak, __shfl_xor_sync(kWholeWarp, peak, distance));
    }
    if (lane == 0) pass.chunks.peaks[chunk] = peak;
    highest = max(highest, peak);
  });
  if (threadIdx.x % kWarp == 0) atomicMax(pass.highest, highest);
}

__global__ void __launch_bounds__(kThreads) fillBins(const HistogramPass pass, const Range chunks) {
  // A slice has fewer than 2^32 points.
  __shared__ uint32_t bins[kMaxBins];
  for (uint32_t bin = threadIdx.x; bin < pass.binCount; bin += kThreads) bins[bin] = 0;
  __syncthreads();
  forOwnChunks(chunks, [&](uint64_t chunk, uint32_t lane) {
    if (!pass.chunks.reaches(chunk, pass.lowest)) return;
    pass.chunks.scan<kWarp>(chunk, lane, [&](uint64_t, uint64_t value) {
      if (value >= pass.lowest) atomicAdd(&bins[pass.binOf(value)], 1U);
    });
  });
  __syncthreads();
  for (uint32_t bin = threadIdx.x; bin < pass.binCount; bin += kThreads) {
    if (bins[bin] > 0) addTo(pass.bins[bin], bins[bin]);
  }
}

__global__ void __launch_bounds__(kThreads) extract(const ExtractPass pass, const Range chunks) {
  forOwnChunks(chunks, [&](uint64_t chunk, uint32_t lane) {
    if (!pass.chunks.reaches(chunk, pass.threshold.value)) return;
    pass.chunks.scan<kWarp>(chunk, lane, [&](uint64_t point, uint64_t value) { pass.offer(point, value); });
  });
}

uint32_t blocksOf(Range chunks) { return std::min(kMostBlocks, blocksFor(chunks.end - chunks.begin, kWarps)); }

}  // namespace

void launch(const PeakPass& pass, Range chunks, cudaStream_t stream) {
  findPeaks<<<blocksFor(chunks.end - chunks.begin, 2 * kWarps), kThreads, 0, stream>>>(pass, chunks);
}

void launch(const HistogramPass& pass, Range chunks, cudaStream_t stream) {
  fillBins<<<blocksOf(chunks), kThreads, 0, stream>>>(pass, chunks);
}

void launch(const ExtractPass& pass, Range chunks, cudaStream_t stream) {
  extract<<<blocksOf(chunks), kThreads, 0, stream>>>(pass, chunks);
}

}  // namespace warpsheet::covering
