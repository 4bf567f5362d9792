// The multi-spin rule. Sums are bit-sliced: plane p holds bit p of every read's sum, so one logical operation serves
// all the reads of a `Word`, which is a vector of 32-bit words.
#pragma once

#include "native/ising/semantics/tally.hpp"

namespace warpsheet::ising {

constexpr int kMostPlanes = 24;

template <class Word, int Planes>
class SlicedSum {
 public:
  WS_SHARED const Word& plane(int p) const { return planes_[p]; }

  // Adds the weight of a coupling for the reads that satisfy it.
  WS_SHARED void addTerm(const Word& unlike, int32_t coupling) {
    const Word satisfied = unlike ^ spread(coupling, 31);
    const uint32_t weight = coupling < 0 ? -coupling : coupling;
    Word carry{};
    WS_UNROLL
    for (int p = 0; p < Planes; ++p) carry = addTwo(p, satisfied & spread(weight, p), carry);
  }

  template <int Fewer>
  WS_SHARED void add(const SlicedSum<Word, Fewer>& other) {
    Word carry{};
    WS_UNROLL
    for (int p = 0; p < Fewer; ++p) carry = addTwo(p, other.plane(p), carry);
    carryInto<Fewer>(carry);
  }

  // These two add one for each set bit, and return what overflows, to be carried into the next plane.
  WS_SHARED Word addTwo(int plane, const Word& a, const Word& b) {
    const Word odd = planes_[plane] ^ a;
    const Word carry = (planes_[plane] & a) | (odd & b);
    planes_[plane] = odd ^ b;
    return carry;
  }

  WS_SHARED Word addFour(const Word (&ones)[4]) {
    const Word twos = addTwo(0, ones[0], ones[1]);
    return addTwo(1, twos, addTwo(0, ones[2], ones[3]));
  }

  template <int Plane>
  WS_SHARED void carryInto(const Word& ones) {
    Word carry = ones;
    WS_UNROLL
    for (int p = Plane; p < Planes; ++p) carry = addTwo(p, carry, Word{});
  }

  // The reads whose sum is no more than the limit that they chose.
  WS_SHARED Word within(const Word& choices, uint32_t limit0, uint32_t limit1) const {
    Word above{};
    WS_UNROLL
    for (int p = 0; p < Planes; ++p) {
      const Word limit = (choices & spread(limit1, p)) | (~choices & spread(limit0, p));
      above = (planes_[p] & ~limit) | (above & (planes_[p] | ~limit));
    }
    return ~above;
  }

 private:
  Word planes_[Planes] = {};
};

template <class WordType, int Planes, bool Unit>
class MultiSpinRule {
 public:
  using Word = WordType;
  using Sum = SlicedSum<Word, Planes>;
  static constexpr int kRegisterWords = Planes * sizeof(Word) / 4;

  WS_SHARED explicit MultiSpinRule(const Group& group) {
    WS_UNROLL
    for (uint32_t i = 0; i < sizeof(Word) / 4; ++i) salts_[i] = Dice::saltOf(group.firstWord + i);
  }

  // `Terms` is a Problem, or one whose signs differ from read to read.
  template <class Terms>
  WS_SHARED static Sum satisfiedWeight(const Terms& problem, const Word* spins, uint32_t spin, const Site& site) {
    const Word own = spins[spin];
    Sum satisfied;
    if constexpr (Unit) {
      countUnits(satisfied, problem, spins, problem.rows[spin], own);
    } else {
      addWeights(satisfied, problem, spins, problem.rows[spin], own);
    }
    if (site.field != 0) satisfied.addTerm(~own, site.field);
    return satisfied;
  }

  template <class Terms>
  WS_SHARED Word flips(const Terms& problem, const Word* spins, uint32_t spin, const Dice& dice) const {
    const Site site = problem.sites[spin];
    const Sum satisfied = satisfiedWeight(problem, spins, spin, site);
    // The cost is 2 * satisfied - weight.
    const uint32_t roll = dice.rollFor(spin);
    const auto limit = [&](uint32_t which) {
      const int32_t allowed = dice.teamAllowance(roll, which);
      return (site.weight + (allowed < site.weight ? allowed : site.weight)) >> 1;
    };
    return satisfied.within(Dice::choices(roll, salts_), limit(0), limit(1));
  }

 private:
  WS_SHARED static void addWeights(Sum& sum, const Problem& problem, const Word* spins, Row row, const Word& own) {
    for (uint32_t left = row.depth, quad = row.firstQuad; left > 0; --left, quad += row.stride) {
      const Quad<uint32_t> neighbours = problem.neighbours[quad];
      const Quad<int32_t> couplings = problem.couplingsAt(quad);
      WS_UNROLL
      for (int k = 0; k < 4; ++k) sum.addTerm(own ^ spins[neighbours.at[k]], couplings.at[k]);
    }
  }

  // A carry-save tree over eight neighbours at a time. Filling is never unlike the spin, so it counts for nothing.
  template <class Terms>
  WS_SHARED static void countUnits(Sum& sum, const Terms& problem, const Word* spins, Row row, const Word& own) {
    const auto addQuad = [&](uint32_t quad) {
      const Quad<uint32_t> neighbours = problem.neighbours[quad];
      const Quad<uint32_t> negatives = problem.negativesAt(quad);
      Word ones[4];
      WS_UNROLL
      for (int k = 0; k < 4; ++k) ones[k] = own ^ spins[neighbours.at[k]] ^ negatives.at[k];
      return sum.addFour(ones);
    };
    uint32_t quad = row.firstQuad;
    if (row.depth % 2 != 0) {
      sum.template carryInto<2>(addQuad(quad));
      quad += row.stride;
    }
    for (uint32_t left = row.depth / 2; left > 0; --left, quad += 2 * row.stride) {
      const Word fours = addQuad(quad);
      sum.template carryInto<3>(sum.addTwo(2, fours, addQuad(quad + row.stride)));
    }
  }

  Word salts_;
};

template <class Rule>
struct Chosen {
  using Type = Rule;
};

// Calls `action` with the narrowest rule for a sparse ensemble. `Words` is the back end's vector of words.
template <class Words, class Action>
auto withRule(const Ensemble& ensemble, Action action) {
  if (ensemble.method != Method::MultiSpin)
    return withTally(ensemble, [&]<class Tally>(Tally) { return action(Chosen<ScalarRule<Tally>>{}); });
  const auto fits = [&](int planes) { return ensemble.bound < 1 << planes; };
  if (ensemble.unit && fits(5)) return action(Chosen<MultiSpinRule<Words, 5, true>>{});
  if (ensemble.unit && fits(8)) return action(Chosen<MultiSpinRule<Words, 8, true>>{});
  if (fits(8)) return action(Chosen<MultiSpinRule<Words, 8, false>>{});
  if (fits(14)) return action(Chosen<MultiSpinRule<Words, 14, false>>{});
  return action(Chosen<MultiSpinRule<Words, kMostPlanes, false>>{});
}

}  // namespace warpsheet::ising
