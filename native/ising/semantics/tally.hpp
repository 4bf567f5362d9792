// The rule for Metropolis and heat-bath sweeps, in which each read has its own sums and its own noise.
#pragma once

#include "native/ising/semantics/ensemble.hpp"

namespace warpsheet::ising {

// The satisfied weight of 32 reads, in sums of `Bits` bits that share registers.
template <int Bits>
struct PackedTally {
  using Field = int32_t;
  using Total = int64_t;
  static constexpr uint32_t kMask = ~0U >> (32 - Bits);
  static constexpr uint32_t kOnes = ~0U / kMask;

  uint32_t sums[Bits] = {};

  WS_SHARED void add(uint32_t unlike, int32_t coupling) {
    const uint32_t satisfied = unlike ^ spread(coupling, 31);
    const uint32_t weight = coupling < 0 ? -coupling : coupling;
    WS_UNROLL
    for (int first = 0; first < Bits; first += kChunk) {
      WS_LANES
      for (int i = 0; i < kChunk; ++i) sums[first + i] += (satisfied >> (first + i) & kOnes) * weight;
    }
  }

  WS_SHARED Field satisfied(int firstLane, int i) const {
    return sums[firstLane % Bits + i] >> (firstLane / Bits * Bits) & kMask;
  }
};

struct FloatTally {
  using Field = float;
  using Total = double;

  float sums[kLanes] = {};

  WS_SHARED void add(uint32_t unlike, int32_t coupling) {
    const uint32_t satisfied = unlike ^ spread(coupling, 31);
    const uint32_t weight = coupling & 0x7fffffff;
    WS_UNROLL
    for (int first = 0; first < kLanes; first += kChunk) {
      WS_LANES
      for (int i = 0; i < kChunk; ++i) sums[first + i] += sameBits<float>(spread(satisfied, first + i) & weight);
    }
  }

  WS_SHARED Field satisfied(int firstLane, int i) const { return sums[firstLane + i]; }
};

// Calls `action` with an empty tally, of the narrowest kind that holds every sum.
template <class Action>
auto withTally(const Ensemble& ensemble, Action action) {
  if (ensemble.firstProblem.precision == Precision::Float32) return action(FloatTally{});
  if (ensemble.bound < 1 << 8) return action(PackedTally<8>{});
  if (ensemble.bound < 1 << 16) return action(PackedTally<16>{});
  return action(PackedTally<32>{});
}

// What flipping one spin would cost each of 32 reads, whose words are `width` apart.
template <class Tally>
class Costs {
 public:
  using Field = typename Tally::Field;

  WS_SHARED Costs(const Problem& problem, const uint32_t* words, size_t width, uint32_t spin) {
    const Row row = problem.rows[spin];
    const Site site = problem.sites[spin];
    const uint32_t own = words[spin * width];
    weight_ = sameBits<Field>(site.weight);
    tally_.add(~own, site.field);
    for (uint32_t left = row.depth, quad = row.firstQuad; left > 0; --left, quad += row.stride) {
      const Quad<uint32_t> neighbours = problem.neighbours[quad];
      const Quad<int32_t> couplings = problem.couplingsAt(quad);
      WS_UNROLL
      for (int k = 0; k < 4; ++k) tally_.add(own ^ words[neighbours.at[k] * width], couplings.at[k]);
    }
  }

  WS_SHARED Field of(int firstLane, int i) const { return 2 * tally_.satisfied(firstLane, i) - weight_; }

 private:
  Tally tally_;
  Field weight_;
};

template <class Tally>
struct ScalarRule {
  using Word = uint32_t;
  static constexpr int kRegisterWords = sizeof(Tally) / 4;

  WS_SHARED explicit ScalarRule(const Group& /*group*/) {}

  WS_SHARED Word flips(const Problem& problem, const Word* spins, uint32_t spin, const Dice& dice,
                       size_t width = 1) const {
    const Costs<Tally> costs(problem, spins, width, spin);
    const uint32_t roll = dice.rollFor(spin);
    uint32_t flipped = 0;
    WS_UNROLL
    for (int first = 0; first < kLanes; first += kChunk) {
      int32_t allowed[kChunk];
      dice.allowances(roll, first, allowed);
      WS_LANES
      for (int i = 0; i < kChunk; ++i)
        flipped |= static_cast<uint32_t>(costs.of(first, i) <= static_cast<typename Tally::Field>(allowed[i]))
                   << (first + i);
    }
    return flipped;
  }
};

// Adds one spin's share of twice the energy of each read. The couplings count at both of their ends.
template <class Tally>
WS_SHARED void addEnergies(const Problem& problem, const uint32_t* words, size_t width, uint32_t spin,
                           typename Tally::Total (&totals)[kLanes]) {
  const Costs<Tally> costs(problem, words, width, spin);
  const auto field = sameBits<typename Tally::Field>(problem.sites[spin].field);
  const uint32_t own = words[spin * width];
  WS_UNROLL
  for (int first = 0; first < kLanes; first += kChunk) {
    WS_LANES
    for (int i = 0; i < kChunk; ++i)
      totals[first + i] += ((own >> (first + i) & 1) != 0 ? field : -field) - costs.of(first, i);
  }
}

}  // namespace warpsheet::ising
