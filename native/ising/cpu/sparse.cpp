// The rules pass vectors by value, but are always inlined, so no calling convention is involved.
#pragma GCC diagnostic ignored "-Wpsabi"

#include "native/ising/cpu/passes.hpp"
#include "native/ising/semantics/multi_spin.hpp"

namespace warpsheet::ising {

using Words = uint32_t __attribute__((vector_size(4 * kCpuVectorWords)));

WS_EVERY_VECTOR_WIDTH
void sweepSparse(const Ensemble& ensemble, const Group& group, std::span<const Step> steps, Span span) {
  withRule<Words>(ensemble, [&]<class Rule>(Chosen<Rule>) {
    const Rule rule(group);
    const Problem problem = group.problem;
    auto* spins = reinterpret_cast<typename Rule::Word*>(group.spins);
    for (const Step& step : steps) {
      const Dice dice = ensemble.dice(group, step);
      for (uint32_t spin = span.begin, end = span.end; spin < end; ++spin)
        spins[spin] ^= rule.flips(problem, spins, spin, dice);
    }
  });
}

WS_EVERY_VECTOR_WIDTH
void measureSparse(const Ensemble& ensemble, const Group& group, Span span) {
  withTally(ensemble, [&]<class Tally>(Tally) {
    for (size_t word = 0; word < ensemble.width; ++word) {
      typename Tally::Total totals[kLanes] = {};
      for (uint32_t spin = span.begin; spin < span.end; ++spin)
        addEnergies<Tally>(group.problem, group.spins + word, ensemble.width, spin, totals);
      for (int lane = 0; lane < kLanes; ++lane)
        ensemble.energies[group.firstRead + word * kLanes + lane] += totals[lane];
    }
  });
}

}  // namespace warpsheet::ising
