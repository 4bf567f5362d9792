// What the kernels that evaluate a strip have in common.
#pragma once

#include "kernels/sheet/kernels.hpp"
#include "kernels/sheet/warp.cuh"
#include "native/sheet/semantics/interpreter.hpp"

namespace warpsheet::sheet {

template <class Column = DeviceColumn>
__device__ Frame<Column> frameOf(const Launch& launch) {
  static_assert(sizeof(Column) == sizeof(DeviceColumn));
  return {launch.code,  launch.length,  launch.constants, launch.ranges, static_cast<const Column*>(launch.columns),
          launch.trees, launch.indexes, launch.texts,     kGpuStepLimit, launch.sorted};
}

__device__ inline void storeResult(const Launch& launch, int32_t row, Value value) {
  launch.output[row] = value;
  if (isDeferred(value)) (value == kNeedsCpu ? launch.report->needsCpu : launch.report->needsReference) = 1;
}

__device__ inline void noteEnd(const Launch& launch) {
  if (blockIdx.x == gridDim.x - 1 && threadIdx.x == 0) launch.report->endedAt = nanoseconds();
}

}  // namespace warpsheet::sheet
