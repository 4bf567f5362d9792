// One thread evaluates one row of a strip. Every thread runs the same instructions, so warps stay together, and
// neighbouring threads read and write neighbouring rows. Arithmetic is bound by instruction dispatch, lookups by the
// latency of their dependent loads.
#include "kernels/sheet/kernels.hpp"
#include "native/device/cuda.hpp"
#include "native/sheet/semantics/interpreter.hpp"

namespace warpsheet::sheet {
namespace {

// Strips that read ranges may have few rows of much work each, and small blocks spread those over more SMs.
template <bool kWithRanges>
constexpr int kThreads = kWithRanges ? 64 : 256;

template <bool kWithRanges>
__global__ void __launch_bounds__(kThreads<kWithRanges>) evaluate(const __grid_constant__ Launch launch) {
  const int32_t row = launch.rows.first + static_cast<int32_t>(blockIdx.x * blockDim.x + threadIdx.x);
  if (row >= launch.rows.end) return;
  const Frame<DeviceColumn> frame{launch.code,  launch.length,  launch.constants, launch.ranges, launch.columns,
                                  launch.trees, launch.indexes, launch.texts,     kGpuStepLimit};
  const Value value = evaluateCell<kWithRanges>(frame, row, nullptr);
  launch.output[row] = value;
  if (value == kNeedsReference) launch.flags->needsReference = 1;
  if (value == kNeedsCpu) launch.flags->needsCpu = 1;
}

template <bool kWithRanges>
void start(const Launch& launch, cudaStream_t stream) {
  constexpr int threads = kThreads<kWithRanges>;
  evaluate<kWithRanges><<<(launch.rows.size() + threads - 1) / threads, threads, 0, stream>>>(launch);
}

}  // namespace

void launchEvaluate(const Launch& launch, bool withRanges, cudaStream_t stream) {
  withRanges ? start<true>(launch, stream) : start<false>(launch, stream);
  device::check(cudaGetLastError(), "evaluating formulas");
}

int evaluateArchitecture() {
  cudaFuncAttributes attributes{};
  device::check(cudaFuncGetAttributes(&attributes, evaluate<false>), "loading kernels");
  return attributes.ptxVersion;
}

}  // namespace warpsheet::sheet
