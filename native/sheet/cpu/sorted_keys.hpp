#pragma once

#include <span>

#include "native/sheet/cpu/host_column.hpp"

namespace warpsheet::sheet {

// The sort keys of the numbers and errors in some rows of the columns, in order. `spare` is working memory, which the
// caller keeps since new memory is slow to touch.
void sortKeys(std::span<const HostColumn> columns, Rows rows, std::vector<uint64_t>& keys,
              std::vector<uint64_t>& spare);

}  // namespace warpsheet::sheet
