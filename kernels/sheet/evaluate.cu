// Evaluates a strip. Every thread runs the same instructions, so warps stay together, and neighbouring threads read and
// write neighbouring rows. There are two kernels:
//   evaluateArithmetic, for programs that read single cells. Decoding instructions is the bottleneck, so one thread
//     owns several rows, a block apart.
//   evaluateWithRanges, for the rest. The latency of dependent loads is the bottleneck, so one thread owns one row, and
//     small blocks spread a few long rows over more SMs.
#include "kernels/sheet/evaluate.cuh"
#include "native/device/cuda.hpp"

namespace warpsheet::sheet {
namespace {

constexpr int kArithmeticThreads = 128;
constexpr int kRowsPerThread = 4;
constexpr int kRangeThreads = 64;

__global__ void __launch_bounds__(kArithmeticThreads) evaluateArithmetic(const __grid_constant__ Launch launch) {
  const int32_t first =
      launch.rows.first + static_cast<int32_t>(blockIdx.x * kArithmeticThreads * kRowsPerThread + threadIdx.x);
  if (first >= launch.rows.end) return;
  // Past the end, a thread does its first row again.
  int32_t rows[kRowsPerThread];
  for (int i = 0; i < kRowsPerThread; ++i) {
    rows[i] = first + i * kArithmeticThreads < launch.rows.end ? first + i * kArithmeticThreads : first;
  }
  Value values[kRowsPerThread]{};
  evaluateScalars(frameOf(launch), rows, values);
  for (int i = 0; i < kRowsPerThread; ++i) storeResult(launch, rows[i], values[i]);
  noteEnd(launch);
}

__global__ void __launch_bounds__(kRangeThreads) evaluateWithRanges(const __grid_constant__ Launch launch) {
  const int32_t row = launch.rows.first + static_cast<int32_t>(blockIdx.x * kRangeThreads + threadIdx.x);
  if (row < launch.rows.end) storeResult(launch, row, evaluateCell<false>(frameOf(launch), row, nullptr));
  noteEnd(launch);
}

}  // namespace

void launchEvaluate(const Launch& launch, bool withRanges, cudaStream_t stream) {
  const auto blocks = [&](int rowsEach) { return (launch.rows.size() + rowsEach - 1) / rowsEach; };
  if (withRanges) {
    evaluateWithRanges<<<blocks(kRangeThreads), kRangeThreads, 0, stream>>>(launch);
  } else {
    evaluateArithmetic<<<blocks(kArithmeticThreads * kRowsPerThread), kArithmeticThreads, 0, stream>>>(launch);
  }
  device::check(cudaGetLastError(), "evaluating formulas");
}

int evaluateArchitecture() {
  cudaFuncAttributes attributes{};
  device::check(cudaFuncGetAttributes(&attributes, evaluateArithmetic), "loading kernels");
  return attributes.ptxVersion;
}

}  // namespace warpsheet::sheet
