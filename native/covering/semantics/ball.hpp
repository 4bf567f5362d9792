// The shape of a ball, in tables that do not depend on its centre.
//
// The axes are split into a high part and a low part, and each part lists its shifts in order of cost. The ball is then
// a few blocks: the high shifts of one cost, each with the low shifts that the rest of the budget pays for. So the
// tables are about the square root of the ball, and a point of it costs one addition.
#pragma once

#include <cstdint>

#include "native/device/portable.hpp"

namespace warpsheet::covering {

// An offset that leaves the space. Any sum of offsets that includes it is negative.
constexpr int64_t kOutside = -(int64_t{1} << 56);

struct AxisLayout {
  uint64_t stride;
  uint32_t size;
  uint32_t wraps;
};

// A move along one axis, on top of an earlier shift of the list. The first shift of each part is its own parent.
struct Shift {
  uint32_t parent;
  uint32_t axis;
  int32_t amount;
};

// Shifts `firstHigh` onwards, `highs` of them, each with the first `lows` of the list.
struct Block {
  uint32_t firstHigh;
  uint32_t highs;
  uint32_t lows;
  uint64_t firstPiece;

  WS_SHARED uint64_t points() const { return uint64_t{highs} * lows; }
};

// Each block is cut into pieces of this many points, so that a ball can be shared among threads.
constexpr uint32_t kPiecePoints = 256;

// The tables, where a back end can read them.
struct BallTables {
  const AxisLayout* axes;
  const Shift* shifts;
  const Block* blocks;
  uint32_t axisCount;
  uint32_t shiftCount;
  uint32_t blockCount;
  uint64_t pieces;

  WS_SHARED const Block& blockOf(uint64_t piece) const {
    uint32_t first = 0;
    for (uint32_t count = blockCount; count > 1; count -= count / 2) {
      if (blocks[first + count / 2].firstPiece <= piece) first += count / 2;
    }
    return blocks[first];
  }
};

WS_SHARED int64_t offsetOf(const AxisLayout& axis, int32_t digit, int32_t amount) {
  const auto size = static_cast<int32_t>(axis.size);
  const int32_t moved = digit + amount;
  const int32_t turn = moved < 0 ? size : moved >= size ? -size : 0;
  return turn != 0 && axis.wraps == 0 ? kOutside : (amount + turn) * static_cast<int64_t>(axis.stride);
}

}  // namespace warpsheet::covering
