#pragma once

#include <span>

#include "native/sheet/cpu/host_column.hpp"

namespace warpsheet::sheet {

// The sort keys of the numbers and errors in some rows of the columns, in order.
void sortKeys(std::span<const HostColumn> columns, Rows rows, std::vector<uint64_t>& keys);

}  // namespace warpsheet::sheet
