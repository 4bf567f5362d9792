// A tile pass as a GPU runs it: in stages, one for each axis and direction, in which a thread owns whole lines.
#pragma once

#include "native/covering/semantics/transforms.hpp"

namespace warpsheet::covering {

// Divides numbers up to the size of a tile with one multiplication.
struct Divisor {
  uint32_t value;
  uint32_t reciprocal;

  static Divisor of(uint32_t value) { return {value, ((1U << 31) + value - 1) / value}; }
  WS_SHARED uint32_t quotientOf(uint32_t number) const { return uint64_t{2 * number} * reciprocal >> 32; }
};

// A line of a row axis lies in one column, and one of a column axis in one row. Neighbouring threads take lines that
// differ in that, and a row of the inner tile has an odd length in shared memory, so they meet in no bank.
struct Stage {
  TileAxis axis;
  bool alongRow;
  bool forward;
  bool backward;
  uint32_t lines;
  Divisor across;
  // In rows or columns.
  Divisor spacing;

  struct Place {
    uint32_t row;
    uint32_t column;
  };

  WS_SHARED Place startOf(uint32_t line) const {
    const uint32_t rest = across.quotientOf(line);
    const uint32_t fixed = line - rest * across.value;
    const uint32_t moving = rest + spacing.quotientOf(rest) * spacing.value * (axis.size - 1);
    return alongRow ? Place{fixed, moving} : Place{moving, fixed};
  }
};

struct Stages {
  Stage at[2 * kMaxTileAxes];
  uint32_t count;
  uint32_t pitch;
  uint64_t tilesAcross;
};

// The slowest axis comes first and last, since those stages touch the plane. In the middle the fastest goes both ways.
inline Stages stagesOf(const TilePass& pass) {
  Stage ofAxis[kMaxTileAxes] = {};
  uint32_t spacing = 1;
  for (uint32_t index = 0; index < pass.axisCount; spacing *= pass.axes[index++].size) {
    if (index == pass.columnAxes) spacing = 1;
    const bool alongRow = index < pass.columnAxes;
    const uint32_t lines = pass.rows * pass.columns / pass.axes[index].size;
    ofAxis[index] = {
        pass.axes[index],    alongRow, false, false, lines, Divisor::of(alongRow ? pass.rows : pass.columns),
        Divisor::of(spacing)};
  }

  const bool inner = pass.columnAxes > 0;
  Stages stages{{}, 0, inner ? pass.columns | 1 : pass.columns, pass.tilesAcross()};
  for (uint32_t index = pass.axisCount; pass.forward && index-- > 0;) {
    (stages.at[stages.count++] = ofAxis[index]).forward = true;
  }
  if (inner) stages.at[stages.count - 1].backward = true;
  for (uint32_t index = inner ? 1 : 0; pass.backward && index < pass.axisCount; ++index) {
    (stages.at[stages.count++] = ofAxis[index]).backward = true;
  }
  return stages;
}

}  // namespace warpsheet::covering
