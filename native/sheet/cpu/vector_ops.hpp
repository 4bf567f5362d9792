#pragma once

#include "native/sheet/semantics/program.hpp"

namespace warpsheet::sheet {

// Marks a lane that the vector loop did not settle.
constexpr Value kUnsettled = box(Kind::Deferred, 2);

// Applies the instruction to the usual case of every lane, with the widest vectors that this CPU has. Returns whether
// any lane was left kUnsettled, as all are for an instruction with no vector loop. `out` overlaps no operand.
bool applyVector(Instruction instruction, const Value* const* operands, Value* out, int32_t lanes);

// Sets each lane of `out` whose key is `match`.
void replaceWhereEqual(const Value* keys, Value match, Value replacement, Value* out, int32_t lanes);

bool anyDeferred(const Value* values, int32_t lanes);

}  // namespace warpsheet::sheet
