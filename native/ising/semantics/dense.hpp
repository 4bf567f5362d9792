// Dense problems keep each read's local fields, and add a row of the matrix to them when a spin flips. They visit the
// spins in the same order and draw the same noise as the sparse rules, so they give the same samples.
#pragma once

#include "native/ising/semantics/ensemble.hpp"

namespace warpsheet::ising {

template <class Field>
WS_SHARED Field towards(bool up, Field value) {
  return up ? value : -value;
}

template <class Field>
WS_SHARED bool denseFlips(bool up, Field localField, int32_t allowed) {
  return towards(!up, localField) <= static_cast<Field>(allowed);
}

// One spin's share of twice the energy.
template <class Field>
WS_SHARED double denseEnergy(bool up, Field localField, const Site& site) {
  return towards(up, localField + sameBits<Field>(site.field));
}

template <int Count>
WS_SHARED void denseAllowances(Method method, const Dice& dice, uint32_t word, uint32_t spin, uint32_t firstLane,
                               int32_t (&allowed)[Count]) {
  const uint32_t roll = dice.rollFor(spin);
  if (method != Method::MultiSpin) return dice.allowances(roll, firstLane, allowed);
  const uint32_t choices = Dice::choices(roll, Dice::saltOf(word)) >> firstLane;
  WS_LANES
  for (int i = 0; i < Count; ++i) allowed[i] = dice.teamAllowance(roll, choices >> i & 1);
}

}  // namespace warpsheet::ising
