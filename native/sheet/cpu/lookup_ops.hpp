#pragma once

#include "native/sheet/cpu/host_column.hpp"

namespace warpsheet::sheet {

// Like applyVector, for a Match or Lookup in a column that is the same for every row.
bool applyLookup(const HostFrame& frame, Instruction instruction, const Value* const* operands, Value* out,
                 int32_t lanes);

}  // namespace warpsheet::sheet
