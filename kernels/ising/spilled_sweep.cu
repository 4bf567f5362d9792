// One colour with the spins in device memory. Each thread updates one spin for all the reads of a group, so even a
// single group spreads over the whole GPU. The scattered reads of neighbours from the L2 cache are the bottleneck.
#include "kernels/ising/common.cuh"
#include "native/ising/semantics/multi_spin.hpp"

namespace warpsheet::ising {
namespace {

constexpr uint32_t kThreads = 128;

template <class Rule>
__global__ void __launch_bounds__(kThreads)
    updateColour(const Ensemble ensemble, const Step step, const Pieces pieces) {
  const Span span = pieces.own();
  const uint32_t spin = span.begin + threadIdx.x;
  if (spin >= span.end) return;
  const Group group = ensemble.group(pieces.owner());
  auto* spins = reinterpret_cast<typename Rule::Word*>(group.spins);
  spins[spin] = spins[spin] ^ Rule(group).flips(group.problem, spins, spin, ensemble.dice(group, step));
}

}  // namespace

void launchSpilledColour(const Ensemble& ensemble, const Step& step, Span span, cudaStream_t stream) {
  const Pieces pieces{span, kThreads};
  withRule<Words>(ensemble, [&]<class Rule>(Chosen<Rule>) {
    updateColour<Rule><<<ensemble.groupCount * pieces.count(), kThreads, 0, stream>>>(ensemble, step, pieces);
  });
}

}  // namespace warpsheet::ising
