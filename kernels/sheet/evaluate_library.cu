// Evaluates a strip that calls the library. One thread owns one row, and neighbouring threads read and write
// neighbouring rows. Double-precision arithmetic is the bottleneck. The library needs many registers, which is why the
// kernels of evaluate.cu are without it.
#include "kernels/sheet/evaluate.cuh"
#include "native/device/cuda.hpp"

namespace warpsheet::sheet {
namespace {

constexpr int kThreads = 128;

__global__ void __launch_bounds__(kThreads, 4) evaluateWithLibrary(const __grid_constant__ Launch launch) {
  const int32_t row = launch.rows.first + static_cast<int32_t>(blockIdx.x * kThreads + threadIdx.x);
  if (row < launch.rows.end) storeResult(launch, row, evaluateCell<true>(frameOf(launch), row, nullptr));
  noteEnd(launch);
}

}  // namespace

void launchEvaluateWithLibrary(const Launch& launch, cudaStream_t stream) {
  evaluateWithLibrary<<<(launch.rows.size() + kThreads - 1) / kThreads, kThreads, 0, stream>>>(launch);
  device::check(cudaGetLastError(), "evaluating formulas");
}

}  // namespace warpsheet::sheet
