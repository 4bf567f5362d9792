// Evaluates a strip whose cells add up more terms than one thread may: the COUNTIF or STDEV of a million rows. One
// thread block owns one cell. All its threads run the program alike, and part only for a sum, where each owns one
// subtree of the fixed order: an aligned run of blocks of rows. The latency of their loads is the bottleneck.
#include "kernels/sheet/evaluate.cuh"
#include "native/device/cuda.hpp"

namespace warpsheet::sheet {
namespace {

struct TeamColumn : DeviceColumn {};

// Takes the place of the sumTerms in fold.hpp. Every thread gets the total.
template <class Term>
__device__ Value sumTerms(const Frame<TeamColumn>& frame, int32_t rows, int32_t width, Term term) {
  __shared__ Value sums[kTeamThreads];
  int32_t share = kBlockRows;
  while (share * kTeamThreads < rows) share *= 2;
  if (int64_t{min(share, rows)} * width > frame.stepLimit) return kNeedsCpu;

  const auto own = static_cast<int32_t>(threadIdx.x);
  sums[own] = sumRows({own * share, min((own + 1) * share, rows)}, width, term);
  for (int32_t stride = 1; stride < kTeamThreads; stride *= 2) {
    __syncthreads();
    if (own % (2 * stride) == 0) sums[own] = join(Statistic::Sum, sums[own], sums[own + stride]);
  }
  __syncthreads();
  const Value total = sums[0];
  __syncthreads();
  return total;
}

__global__ void __launch_bounds__(kTeamThreads, 1) evaluateInTeams(const __grid_constant__ Launch launch) {
  const int32_t row = launch.rows.first + static_cast<int32_t>(blockIdx.x);
  const Value value = evaluateCell<true>(frameOf<TeamColumn>(launch), row, nullptr);
  if (threadIdx.x == 0) storeResult(launch, row, value);
  noteEnd(launch);
}

}  // namespace

void launchEvaluateInTeams(const Launch& launch, cudaStream_t stream) {
  evaluateInTeams<<<launch.rows.size(), kTeamThreads, 0, stream>>>(launch);
  device::check(cudaGetLastError(), "evaluating formulas");
}

}  // namespace warpsheet::sheet
