// The energy of every read. A warp takes a piece of the spins for one word of reads, and adds its 32 sums to theirs.
// Whole numbers add exactly in doubles, so the order does not matter. It costs about as much as a Metropolis sweep.
#include "kernels/ising/common.cuh"
#include "native/ising/semantics/dense.hpp"
#include "native/ising/semantics/tally.hpp"

namespace warpsheet::ising {
namespace {

constexpr uint32_t kSpinsPerWarp = 256;

// A thread takes every 32nd spin, for all the reads.
template <class Tally>
__global__ void __launch_bounds__(kLanes) measureSparse(const Ensemble ensemble, const Pieces pieces) {
  const uint32_t word = pieces.owner();
  const Group group = ensemble.group(word / ensemble.width);
  const Span span = pieces.own();
  typename Tally::Total totals[kLanes] = {};
  for (uint32_t spin = span.begin + threadIdx.x; spin < span.end; spin += kLanes)
    addEnergies<Tally>(group.problem, group.spins + word % ensemble.width, ensemble.width, spin, totals);

  // Each turn, a thread hands half of its sums to a partner and takes over the other half, until it has one read's.
  WS_UNROLL
  for (int half = kLanes / 2; half > 0; half /= 2) {
    const bool upper = (threadIdx.x & half) != 0;
    WS_UNROLL
    for (int i = 0; i < kLanes / 2; ++i) {
      if (i >= half) break;
      const auto low = totals[i];
      const auto high = totals[i + half];
      totals[i] = (upper ? high : low) + __shfl_xor_sync(kWholeWarp, upper ? low : high, half);
    }
  }
  atomicAdd(&ensemble.energies[size_t{word} * kLanes + threadIdx.x], static_cast<double>(totals[0]));
}

// A thread takes one read.
template <class Field>
__global__ void measureDense(const Ensemble ensemble, const Pieces pieces) {
  const Group group = ensemble.group(pieces.owner());
  const Span span = pieces.own();
  const size_t read = group.firstRead + threadIdx.x;
  const Field* fields = reinterpret_cast<const Field*>(ensemble.localFields) + read * denseColumns(ensemble.spinCount);
  double total = 0;
  for (uint32_t spin = span.begin; spin < span.end; ++spin)
    total += denseEnergy((group.spins[spin] >> threadIdx.x & 1) != 0, fields[spin], group.problem.sites[spin]);
  atomicAdd(&ensemble.energies[read], total);
}

}  // namespace

void launchMeasure(const Ensemble& ensemble, Span span, cudaStream_t stream) {
  const Pieces pieces{span, kSpinsPerWarp};
  withTally(ensemble, [&]<class Tally>(Tally) {
    const auto kernel = ensemble.dense() ? measureDense<typename Tally::Field> : measureSparse<Tally>;
    kernel<<<ensemble.groupCount * ensemble.width * pieces.count(), kLanes, 0, stream>>>(ensemble, pieces);
  });
}

}  // namespace warpsheet::ising
