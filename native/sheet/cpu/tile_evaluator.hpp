#pragma once

#include "native/sheet/cpu/host_column.hpp"

namespace warpsheet::sheet {

// Evaluates the rows a page at a time, one instruction over the whole page before the next. `output` has its pages
// already. Returns whether any row was deferred.
bool evaluateTiles(const HostFrame& frame, size_t rangeCount, Rows rows, const Pages& output);

}  // namespace warpsheet::sheet
