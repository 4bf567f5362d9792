#pragma once

#include "native/sheet/pages.hpp"

namespace warpsheet::sheet {

// The CPU's view of a column in a Frame.
struct HostColumn {
  const Pages* pages;

  Value operator[](int32_t row) const { return (*pages)[row]; }
};

using HostFrame = Frame<HostColumn>;

}  // namespace warpsheet::sheet
