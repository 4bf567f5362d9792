// A cell as its plugin describes it. Everything else in the engine and the search knows a metric only through this.
#pragma once

#include <cstdint>
#include <vector>

#include "native/covering/plugins/plugins.hpp"

namespace warpsheet::covering {

using Point = uint64_t;

constexpr uint32_t kMaxAxisSize = 1U << 16;
constexpr Point kMaxPoints = Point{1} << 40;

// Adding any amount from `lowest` to `highest` to a digit has this cost.
struct Run {
  int32_t lowest;
  int32_t highest;
  uint32_t cost;

  [[nodiscard]] uint32_t length() const { return highest - lowest + 1; }
  bool operator==(const Run&) const = default;
};

// Any axis can be reflected, one that wraps can be rotated, and the values of a flat one can be permuted at will.
struct Axis {
  uint32_t size;
  Point stride;
  bool wraps;
  // Whether every change of the digit has one cost, which is then `flatCost`. Over the budget, that forbids any change.
  bool flat;
  uint32_t flatCost;
  // The first holds the shift 0. No two shifts lead to the same digit.
  std::vector<Run> runs;

  // Whether the two may be swapped.
  [[nodiscard]] bool alike(const Axis& other) const {
    return size == other.size && wraps == other.wraps && runs == other.runs;
  }
};

// The last axis runs fastest. A word covers the points that it reaches by one shift on each axis, within the budget.
struct Space {
  std::vector<Axis> axes;
  uint32_t budget;
  Point points;
  // No ball is larger. It is exact for the shipped metrics, and whenever every axis wraps.
  uint64_t ballSize;
  // No covering is smaller.
  uint64_t fewestWords;
};

// Throws a Refusal if the cell is past a limit, or the plugin refuses it or breaks its contract.
Space describe(const ws_cover_plugin& plugin, const ws_cover_cell& cell);

}  // namespace warpsheet::covering
