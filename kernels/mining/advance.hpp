#pragma once

#include <cuda_runtime_api.h>

#include "native/device/gpus.hpp"
#include "native/mining/semantics/slot.hpp"

namespace warpsheet::mining {

struct Turn {
  uint32_t number;
  uint32_t nanoseconds;
  const uint32_t* interrupted;  // The turn ends once this holds its number.
};

struct BlockShape {
  uint32_t threads;
  uint32_t spinBytes;  // Zero if the spins do not fit in shared memory.
};

BlockShape prepareAdvance(const ising::Ensemble& ensemble, const device::Gpu& gpu);
void launchAdvance(const RackView& rack, const BlockShape& shape, const Turn& turn, cudaStream_t stream);

}  // namespace warpsheet::mining
