// The transforms, with every inner loop over neighbours in memory so that it vectorises.
#include <algorithm>
#include <span>
#include <vector>

#include "native/covering/cpu/loops.hpp"

namespace warpsheet::covering::cpu {
namespace {

// `toEigenbasis` on `lanes` lines that lie side by side.
void forwardLines(uint32_t* first, uint32_t lanes, uint32_t size, Modulus modulus, uint32_t* __restrict sums) {
  std::copy_n(first, lanes, sums);
  for (uint32_t digit = 1; digit < size; ++digit) {
    uint32_t* __restrict row = first + digit * lanes;
    for (size_t lane = 0; lane < lanes; ++lane) {
      sums[lane] = modulus.add(sums[lane], row[lane]);
      row[lane] = modulus.subtract(row[lane], first[lane]);
    }
  }
  std::copy_n(sums, lanes, first);
}

void backwardLines(uint32_t* first, uint32_t lanes, TileAxis axis, Modulus modulus) {
  for (uint32_t digit = 1; digit < axis.size; ++digit) {
    const uint32_t* __restrict row = first + digit * lanes;
    for (size_t lane = 0; lane < lanes; ++lane) first[lane] = modulus.subtract(first[lane], row[lane]);
  }
  for (size_t lane = 0; lane < lanes; ++lane) first[lane] = modulus.multiply(first[lane], axis.inverseOfSize);
  for (uint32_t digit = 1; digit < axis.size; ++digit) {
    uint32_t* __restrict row = first + digit * lanes;
    for (size_t lane = 0; lane < lanes; ++lane) row[lane] = modulus.add(row[lane], first[lane]);
  }
}

struct Matrix {
  uint32_t* words;
  uint32_t rows;
  uint32_t columns;
};

// Changes the basis of the axes that number the rows.
void changeBasis(Matrix matrix, std::span<const TileAxis> axes, bool forward, Modulus modulus, uint32_t* spare) {
  uint32_t lanes = matrix.columns;
  for (const TileAxis& axis : axes) {
    for (uint32_t first = 0; first < matrix.rows * matrix.columns; first += lanes * axis.size) {
      if (forward) {
        forwardLines(matrix.words + first, lanes, axis.size, modulus, spare);
      } else {
        backwardLines(matrix.words + first, lanes, axis, modulus);
      }
    }
    lanes *= axis.size;
  }
}

void transpose(Matrix from, Matrix to) {
  for (size_t row = 0; row < to.rows; ++row) {
    for (size_t column = 0; column < to.columns; ++column) {
      to.words[row * to.columns + column] = from.words[column * from.columns + row];
    }
  }
}

// The column axes are worked on in a transposed copy, where they number the rows.
void applyEigenvalues(const TilePass& pass, uint64_t index, Matrix tile, uint32_t* spare) {
  const Matrix turned{spare, tile.columns, tile.rows};
  const std::span axes(pass.axes, pass.columnAxes);
  const Modulus modulus = pass.modulus;
  const auto [ofClass, tileClasses, rowClasses, columnClasses] = pass.eigenvalues;
  transpose(tile, turned);
  changeBasis(turned, axes, true, modulus, tile.words);
  for (size_t column = 0; column < tile.columns; ++column) {
    const Factor* factors = ofClass + tileClasses[index] + columnClasses[column];
    uint32_t* words = turned.words + column * tile.rows;
    for (size_t row = 0; row < tile.rows; ++row) words[row] = modulus.multiply(words[row], factors[rowClasses[row]]);
  }
  changeBasis(turned, axes, false, modulus, tile.words);
  transpose(turned, tile);
}

// The rows of a tile lie too far apart in the plane for the processor to see them coming.
void copyRows(const uint32_t* from, size_t fromStride, uint32_t* to, size_t toStride, Matrix shape) {
  constexpr size_t kRowsAhead = 8;
  for (size_t row = 0; row < shape.rows; ++row) {
    if (row + kRowsAhead < shape.rows) {
      __builtin_prefetch(from + (row + kRowsAhead) * fromStride);
      __builtin_prefetch(to + (row + kRowsAhead) * toStride);
    }
    std::copy_n(from + row * fromStride, shape.columns, to + row * toStride);
  }
}

WS_EVERY_VECTOR_WIDTH void transformTile(const TilePass& pass, uint64_t index, uint32_t* words, uint32_t* spare) {
  const auto [origin, columns] = pass.tile(index, pass.tilesAcross());
  const Matrix tile{words, pass.rows, columns};
  const uint32_t* input = (pass.counts != nullptr ? pass.counts : pass.plane) + origin;
  copyRows(input, pass.rowStride, words, columns, tile);
  if (pass.counts != nullptr) std::transform(words, words + tile.rows * columns, words, pass.selection);

  const std::span rowAxes(pass.axes + pass.columnAxes, pass.axes + pass.axisCount);
  if (pass.forward) changeBasis(tile, rowAxes, true, pass.modulus, spare);
  if (pass.columnAxes > 0) applyEigenvalues(pass, index, tile, spare);
  if (pass.backward) changeBasis(tile, rowAxes, false, pass.modulus, spare);
  copyRows(words, columns, pass.plane + origin, pass.rowStride, tile);
}

// Adds to each point of a range the entry that lies `offset` from it.
void addShifted(const WindowPass& pass, const Window& window, int64_t begin, int64_t end, int64_t offset) {
  uint32_t* __restrict sums = pass.plane;
  const Modulus modulus = pass.modulus;
  const Selection selection = pass.selection;
  if (window.plane == nullptr) {
    const uint32_t* counts = pass.counts;
    for (int64_t point = begin; point < end; ++point)
      sums[point] = modulus.add(sums[point], selection(counts[point + offset]));
  } else {
    const uint32_t* entries = window.plane;
    for (int64_t point = begin; point < end; ++point) sums[point] = modulus.add(sums[point], entries[point + offset]);
  }
}

// The points that share their slower digits are a slab, and a shift along the axis moves a slab as a whole.
WS_EVERY_VECTOR_WIDTH void sumShortWindows(const WindowPass& pass, int64_t begin, int64_t end) {
  const auto stride = static_cast<int64_t>(pass.stride);
  const int64_t length = pass.size * stride;
  std::fill(pass.plane + begin, pass.plane + end, 0);
  for (const Window& window : std::span(pass.windows, pass.windowCount)) {
    for (int64_t offset = window.lowest * stride; offset <= window.highest * stride; offset += stride) {
      const int64_t wrapped = offset < 0 ? offset + length : offset - length;
      for (int64_t slab = begin - begin % length; slab < end; slab += length) {
        const auto addWithin = [&](int64_t by) {
          addShifted(pass, window, std::max({begin, slab, slab - by}),
                     std::min({end, slab + length, slab + length - by}), by);
        };
        addWithin(offset);
        if (pass.wraps) addWithin(wrapped);
      }
    }
  }
}

}  // namespace

void run(const TilePass& pass, Range tiles) {
  thread_local std::vector<uint32_t> buffers(2 * kMaxTileWords);
  for (uint64_t index = tiles.begin; index < tiles.end; ++index) {
    transformTile(pass, index, buffers.data(), buffers.data() + kMaxTileWords);
  }
}

void run(const WindowPass& pass, Range units) {
  if (pass.stretch > 1) return run<WindowPass>(pass, units);
  // The sums stay in the nearest cache while every window is added to them.
  constexpr uint64_t kRun = 4096;
  for (uint64_t begin = units.begin; begin < units.end; begin += kRun) {
    sumShortWindows(pass, begin, std::min(begin + kRun, units.end));
  }
}

}  // namespace warpsheet::covering::cpu
