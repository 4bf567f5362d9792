// The passes that the CPU runs in its own way, each on one thread's share of the units.
#pragma once

#include "native/covering/semantics/passes.hpp"

namespace warpsheet::covering::cpu {

void run(const TilePass& pass, Range tiles);
void run(const WindowPass& pass, Range units);
void run(const BallPass& pass, Range units);
void run(const PeakPass& pass, Range chunks);
void run(const HistogramPass& pass, Range chunks);
void run(const ExtractPass& pass, Range chunks);

template <class EachUnit>
void run(EachUnit pass, Range units) {
  for (uint64_t unit = units.begin; unit < units.end; ++unit) pass(unit);
}

}  // namespace warpsheet::covering::cpu
