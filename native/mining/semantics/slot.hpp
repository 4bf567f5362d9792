// A rack anneals many problems on one graph, each in a slot of its own and each at its own point of its own ladder.
//
// A slot holds four words of reads. In a solve they are all of one problem. In a probe, bit b of each word is a read
// of salt b, so one sweep serves 32 problems.
#pragma once

#include <cmath>
#include <type_traits>

#include "native/ising/semantics/multi_spin.hpp"
#include "native/mining/semantics/draw.hpp"

namespace warpsheet::mining {

using ising::kLanes;
using ising::Quad;

constexpr uint32_t kSlotWords = 4;
constexpr uint32_t kSlotReads = kSlotWords * kLanes;

// A probe counts a spin's satisfied couplings in this many bits.
constexpr int kProbePlanes = 5;

// To within 1e-5, and exact at whole numbers. Unlike a maths library, it rounds alike on every device.
WS_SHARED float powerOfTwo(float exponent) {
  const float whole = floorf(exponent);
  const float x = exponent - whole;
  const float fraction = 1 + x * (0.6930440F + x * (0.2412827F + x * (0.0522407F + x * 0.0134266F)));
  return fraction * ising::sameBits<float>((static_cast<int32_t>(whole) + 127) << 23);
}

// Evenly spaced betas, or for a geometric ladder their base-2 logarithms.
struct Ladder {
  float first;
  float spacing;
  bool linear;

  WS_SHARED ising::Heat heatAt(uint32_t rung) const {
    constexpr float kAllowanceAtBetaOne = 0.69314718F / (2 << ising::kLogFractionBits);
    const float level = first + spacing * static_cast<float>(rung);
    const float allowance = kAllowanceAtBetaOne / (linear ? level : powerOfTwo(level));
    const auto bits = ising::sameBits<int32_t>(fminf(fmaxf(allowance, 0x1p-17F), 0x1p40F));
    const int32_t shift = (bits >> 23) - 126 - 15;
    return (1 << 14 | (bits >> 9 & 0x3fff)) << 16 | (shift < 0 ? -shift << 8 : shift);
  }
};

// What is to be done in a slot. The noise follows from this alone, and not from which slot it is.
struct Order {
  uint64_t seed;
  Ladder ladder;
  uint32_t sweepsPerBeta;
  uint32_t sweeps;
  uint32_t swept;
  uint32_t firstWord;  // Among the words of all the reads of the job.
  uint32_t words;      // 1, 2 or 4: those that a scalar rule sweeps.
  bool scatter;        // Whether the spins have yet to be drawn.
  bool probe;
  bool draw;  // Whether a probe's couplings have yet to be drawn.

  // A probe's table of couplings, as its length and a bit for each negative entry.
  uint32_t choices;
  uint32_t negatives;

  WS_SHARED ising::Step scatterStep() const { return ising::stepAt(seed, 0, 0); }
  WS_SHARED ising::Step stepAt(uint32_t sweep) const {
    return ising::stepAt(seed, uint64_t{sweep} + 1, ladder.heatAt(sweep / sweepsPerBeta));
  }
  WS_SHARED bool drawsNegative(uint32_t word) const { return (negatives >> word % choices & 1) != 0; }
  WS_SHARED void resumeAt(uint32_t sweep) {
    swept = sweep;
    scatter = draw = false;
  }
};

// The host and the device take turns at this, in the host's memory.
struct Slot {
  Nonce nonces[kLanes];
  Order order;
  int32_t satisfied[kSlotReads];  // Once a probe is done: each read's satisfied couplings, counted at both ends.
};

// The two places of an edge among the neighbours.
struct EdgeEnds {
  uint32_t at[2];
};

struct ProbeTerms : ising::Problem {
  const Quad<uint32_t>* negatives;

  WS_SHARED Quad<uint32_t> negativesAt(size_t quad) const { return negatives[quad]; }
};

template <class Words>
using ProbeRule = ising::MultiSpinRule<Words, kProbePlanes, true>;

// Everything that a kernel works on. The ensemble has a problem and a group for each slot.
struct RackView {
  ising::Ensemble ensemble;
  Slot* slots;
  uint32_t edgeCount;
  uint32_t quadCount;

  // These are null until the first probe.
  const EdgeEnds* edgeEnds;
  const ising::Site* probeSites;
  Quad<uint32_t>* probeNegatives;  // `quadCount` for each slot.

  WS_SHARED ising::Group groupOf(uint32_t slot, const Order& order) const {
    ising::Group group = ensemble.group(slot);
    group.firstWord = order.firstWord;
    return group;
  }

  WS_SHARED Quad<uint32_t>* negativesOf(uint32_t slot) const { return probeNegatives + size_t{slot} * quadCount; }

  WS_SHARED ProbeTerms probeTermsOf(uint32_t slot) const {
    ProbeTerms terms{ensemble.firstProblem, negativesOf(slot)};
    terms.sites = probeSites;
    return terms;
  }
};

// Calls `add(read, count)` with the satisfied couplings of every `stride`th spin from `first`. The reads come in an
// order that depends on `first`, so that GPU threads do not all add to one total at once.
template <class Words, class Add>
WS_SHARED void countSatisfied(const ProbeTerms& terms, const Words* spins, uint32_t spinCount, uint32_t first,
                              uint32_t stride, Add add) {
  constexpr int kRunPlanes = 4;
  for (uint32_t spin = first; spin < spinCount;) {
    ising::SlicedSum<Words, kProbePlanes + kRunPlanes> run;
    for (int left = 1 << kRunPlanes; left > 0 && spin < spinCount; --left, spin += stride)
      run.add(ProbeRule<Words>::satisfiedWeight(terms, spins, spin, terms.sites[spin]));
    for (uint32_t turn = 0; turn < kLanes; ++turn) {
      const uint32_t lane = (first + turn) % kLanes;
      Words counts{};
      WS_UNROLL
      for (int p = kProbePlanes + kRunPlanes - 1; p >= 0; --p) counts = counts * 2U | (run.plane(p) >> lane & 1U);
      WS_UNROLL
      for (uint32_t word = 0; word < kSlotWords; ++word) add(word * kLanes + lane, counts[word]);
    }
  }
}

}  // namespace warpsheet::mining
