// The rules pass vectors by value, but are always inlined, so no calling convention is involved.
#pragma GCC diagnostic ignored "-Wpsabi"

#include <algorithm>
#include <cstdlib>

#include "native/ising/cpu/passes.hpp"
#include "native/ising/semantics/multi_spin.hpp"

namespace warpsheet::ising {

using Words = uint32_t __attribute__((vector_size(4 * kCpuVectorWords)));

namespace {

template <class Tally>
void measure(Chosen<ScalarRule<Tally>> /*rule*/, const Group& group, Span span, double* energies) {
  typename Tally::Total totals[kLanes] = {};
  for (uint32_t spin = span.begin; spin < span.end; ++spin)
    addEnergies<Tally>(group.problem, group.spins, 1, spin, totals);
  for (int lane = 0; lane < kLanes; ++lane) energies[lane] += totals[lane];
}

// Twice the energy is the weight of every term at both of its ends, less twice what is satisfied. A field has one end,
// so it counts again. Sums stay bit-sliced over a run of spins.
template <int Planes, bool Unit>
void measure(Chosen<MultiSpinRule<Words, Planes, Unit>> /*rule*/, const Group& group, Span span, double* energies) {
  constexpr int kMorePlanes = 7;
  constexpr uint32_t kRun = 1 << (kMorePlanes - 1);
  const auto* spins = reinterpret_cast<const Words*>(group.spins);
  for (uint32_t first = span.begin; first < span.end; first += kRun) {
    SlicedSum<Words, Planes + kMorePlanes> satisfied;
    double weight = 0;
    for (uint32_t spin = first; spin < std::min(first + kRun, span.end); ++spin) {
      const Site site = group.problem.sites[spin];
      satisfied.add(MultiSpinRule<Words, Planes, Unit>::satisfiedWeight(group.problem, spins, spin, site));
      if (site.field != 0) satisfied.addTerm(~spins[spin], site.field);
      weight += site.weight + std::abs(site.field);
    }
    for (int lane = 0; lane < kLanes; ++lane) {
      Words sums{};
      for (int p = 0; p < Planes + kMorePlanes; ++p) sums |= (satisfied.plane(p) >> lane & 1) << p;
      for (uint32_t word = 0; word < kCpuVectorWords; ++word)
        energies[word * kLanes + lane] += weight - 2.0 * sums[word];
    }
  }
}

}  // namespace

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
  withRule<Words>(ensemble, [&](auto rule) { measure(rule, group, span, ensemble.energies + group.firstRead); });
}

}  // namespace warpsheet::ising
