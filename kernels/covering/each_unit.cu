// The passes whose units need no help from each other. A thread owns a few units, a block's width apart, so neighbours
// in a warp read neighbours in a plane. Memory bandwidth is the bottleneck, except for windows: there it is the cache.
#include "kernels/covering/kernels.hpp"

namespace warpsheet::covering {
namespace {

constexpr uint32_t kThreads = 256;

// A unit of windows is already a long piece of work.
template <class EachUnit>
constexpr uint32_t kUnitsPerThread = std::is_same_v<EachUnit, WindowPass> ? 1 : 4;

template <class EachUnit>
__global__ void __launch_bounds__(kThreads) eachUnit(const EachUnit pass, const Range units) {
  uint64_t unit = units.begin + uint64_t{blockIdx.x} * kThreads * kUnitsPerThread<EachUnit> + threadIdx.x;
  for (uint32_t turn = 0; turn < kUnitsPerThread<EachUnit> && unit < units.end; ++turn, unit += kThreads) pass(unit);
}

}  // namespace

template <class EachUnit>
void launch(const EachUnit& pass, Range units, cudaStream_t stream) {
  const uint32_t blocks = blocksFor(units.end - units.begin, kThreads * kUnitsPerThread<EachUnit>);
  eachUnit<<<blocks, kThreads, 0, stream>>>(pass, units);
}

template void launch(const ClearPass&, Range, cudaStream_t);
template void launch(const ComplementPass&, Range, cudaStream_t);
template void launch(const ReadPass&, Range, cudaStream_t);
template void launch(const MarkPass&, Range, cudaStream_t);
template void launch(const AuditPass&, Range, cudaStream_t);
template void launch(const OwnerPass&, Range, cudaStream_t);
template void launch(const WindowPass&, Range, cudaStream_t);

}  // namespace warpsheet::covering
