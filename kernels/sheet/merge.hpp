#pragma once

#include <cuda_runtime_api.h>

#include "native/sheet/merge.hpp"

namespace warpsheet::sheet {

// A column's values and their stamps, both at row 0.
struct MergeTarget {
  Value* values;
  Stamp* stamps;
};

struct Merge {
  const MergeTarget* targets;
  const Update* updates;
  uint32_t count;
  Survivor* survivors;  // Room for `count`, in no order.
  uint32_t* survivorCount;
  bool aggregates;  // Turned off only to measure what it is worth.
};

void launchMerge(const Merge& merge, cudaStream_t stream);

}  // namespace warpsheet::sheet
