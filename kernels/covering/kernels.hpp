// The covering engine's GPU operations. Each launch only queues work on the stream, for a range that is not empty.
#pragma once

#include <cuda_runtime_api.h>

#include <span>

#include "native/covering/semantics/passes.hpp"

namespace warpsheet::covering {

constexpr uint32_t kWarp = 32;
constexpr uint32_t kWholeWarp = ~0U;

constexpr uint32_t blocksFor(uint64_t units, uint32_t each) { return (units + each - 1) / each; }

// Lets the tiles have their shared memory on the current device.
void prepareTiles();
void launch(const TilePass& pass, Range tiles, cudaStream_t stream);

// `offsets` has room for the shifts of at least one word.
void launch(const BallPass& pass, Range units, std::span<int64_t> offsets, cudaStream_t stream);

void launch(const PeakPass& pass, Range chunks, cudaStream_t stream);
void launch(const HistogramPass& pass, Range chunks, cudaStream_t stream);
void launch(const ExtractPass& pass, Range chunks, cudaStream_t stream);

template <class EachUnit>
void launch(const EachUnit& pass, Range units, cudaStream_t stream);

}  // namespace warpsheet::covering
