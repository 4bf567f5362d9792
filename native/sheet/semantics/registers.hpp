// A cell's last-writer-wins register. electron/workbook/document/registers.ts has the rule that this must equal.
#pragma once

#include "native/sheet/semantics/value.hpp"

namespace warpsheet::sheet {

// From the top: a set bit, 31 bits of Lamport time, the replica's rank in 24, and 8 of state. So one unsigned
// comparison, or one atomic maximum, orders two stamps, and both zero and the bits of a blank come before all of them.
using Stamp = uint64_t;

constexpr Stamp kStamped = Stamp{1} << 63;
// A parallel merge has stamped the cell, and has yet to store the value.
constexpr Stamp kLocked = 0x80;
// Another replica wrote the cell at the same Lamport time. The bits below this are the author's to set.
constexpr Stamp kConflict = 0x40;

WS_SHARED uint32_t timeOf(Stamp stamp) { return stamp >> 32; }
WS_SHARED uint64_t orderOf(Stamp stamp) { return stamp >> 8; }

// Updates with the same cell and stamp have the same value. A blank is a tombstone.
struct Update {
  uint32_t target;  // A column, by its place in the batch's list of them.
  int32_t row;
  Stamp stamp;
  Value value;
};

// Returns whether the offer took the register.
WS_SHARED bool offer(Stamp& held, Stamp offered) {
  const bool takes = orderOf(offered) > orderOf(held);
  const bool ties = timeOf(offered) == timeOf(held) && orderOf(offered) != orderOf(held);
  held = (takes ? offered : held) | (ties ? kConflict : 0);
  return takes;
}

}  // namespace warpsheet::sheet
