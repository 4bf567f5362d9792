// The passes that give each point the number of selected points in its ball. diagonal.cpp and layers.cpp plan them.
#pragma once

#include "native/covering/semantics/residues.hpp"

namespace warpsheet::covering {

// Selects the points whose count is one of the `span` numbers from `lowest`.
struct Selection {
  uint32_t lowest;
  uint32_t span;

  WS_SHARED uint32_t operator()(uint32_t count) const { return count - lowest < span ? 1 : 0; }
};

// Takes a line to its sum, and then the difference of each other entry from the first.
template <class Line>
WS_SHARED void toEigenbasis(Line& line, uint32_t size, Modulus modulus) {
  const uint32_t first = line[0];
  uint32_t sum = first;
  for (uint32_t digit = 1; digit < size; ++digit) {
    sum = modulus.add(sum, line[digit]);
    line[digit] = modulus.subtract(line[digit], first);
  }
  line[0] = sum;
}

template <class Line>
WS_SHARED void fromEigenbasis(Line& line, uint32_t size, Factor inverseOfSize, Modulus modulus) {
  uint32_t first = line[0];
  for (uint32_t digit = 1; digit < size; ++digit) first = modulus.subtract(first, line[digit]);
  line[0] = first = modulus.multiply(first, inverseOfSize);
  for (uint32_t digit = 1; digit < size; ++digit) line[digit] = modulus.add(line[digit], first);
}

// Any GPU has this much shared memory, and any processor this much near cache.
constexpr uint32_t kMaxTileWords = 16384;
constexpr uint32_t kMaxTileAxes = 14;

struct TileAxis {
  uint32_t size;
  Factor inverseOfSize;
};

// An eigenvalue depends only on the class of its index: how many digits are not zero, among the axes of each kind.
// Classes are numbered so that those of the tile, the row and the column add up.
struct Eigenvalues {
  const Factor* ofClass;
  const uint16_t* tileClasses;
  const uint16_t* rowClasses;
  const uint16_t* columnClasses;
};

// Changes the basis of several neighbouring axes in one pass over the plane. A unit is a tile, which has a row for each
// value of the row axes. In the outer passes its columns are a run of points that differ only in faster axes. In the
// one inner pass they are the values of the fastest axes; it goes forward, applies the eigenvalues and comes back.
struct TilePass {
  uint32_t* plane;
  // If not null, the input is the selection from these, and not the plane.
  const uint32_t* counts;
  Selection selection;
  Modulus modulus;
  bool forward;
  bool backward;
  uint32_t rows;
  uint32_t columns;
  uint64_t rowStride;
  // The column axes and then the row axes, fastest first.
  TileAxis axes[kMaxTileAxes];
  uint32_t columnAxes;
  uint32_t axisCount;
  Eigenvalues eigenvalues;

  struct Tile {
    uint64_t origin;
    // Fewer than `columns` at the end of a row.
    uint32_t filledColumns;
  };

  WS_SHARED uint64_t tilesAcross() const { return (rowStride + columns - 1) / columns; }
  WS_SHARED Tile tile(uint64_t index, uint64_t across) const {
    const uint64_t column = index % across * columns;
    const uint64_t left = rowStride - column;
    return {index / across * rows * rowStride + column, left < columns ? static_cast<uint32_t>(left) : columns};
  }
};

// The entries of a plane at shifts from `lowest` to `highest` along an axis. With no plane, those of the selection.
struct Window {
  const uint32_t* plane;
  int32_t lowest;
  int32_t highest;
};

// Sums windows along one axis. A unit is a stretch of a line: its first sum is added up, and the others slide from it.
struct WindowPass {
  uint32_t* plane;
  const uint32_t* counts;
  Selection selection;
  Modulus modulus;
  const Window* windows;
  uint32_t windowCount;
  uint64_t stride;
  int32_t size;
  bool wraps;
  int32_t stretch;

  WS_SHARED uint32_t stretches() const { return (size + stretch - 1) / stretch; }

  WS_SHARED uint32_t entry(const Window& window, uint64_t line, int32_t digit) const {
    const int32_t turn = digit < 0 ? size : digit >= size ? -size : 0;
    if (turn != 0 && !wraps) return 0;
    const uint64_t point = line + (digit + turn) * stride;
    return window.plane == nullptr ? selection(counts[point]) : window.plane[point];
  }

  WS_SHARED void operator()(uint64_t unit) const {
    const uint64_t across = unit / stride;
    const uint64_t line = across / stretches() * size * stride + unit % stride;
    const auto first = static_cast<int32_t>(across % stretches()) * stretch;
    uint32_t sum = 0;
    for (const Window* window = windows; window < windows + windowCount; ++window) {
      for (int32_t shift = window->lowest; shift <= window->highest; ++shift) {
        sum = modulus.add(sum, entry(*window, line, first + shift));
      }
    }
    plane[line + first * stride] = sum;
    for (int32_t digit = first + 1; digit < first + stretch && digit < size; ++digit) {
      for (const Window* window = windows; window < windows + windowCount; ++window) {
        sum = modulus.add(sum, entry(*window, line, digit + window->highest));
        sum = modulus.subtract(sum, entry(*window, line, digit - 1 + window->lowest));
      }
      plane[line + digit * stride] = sum;
    }
  }
};

}  // namespace warpsheet::covering
