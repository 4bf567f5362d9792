// MATCH, and the second halves of VLOOKUP, XLOOKUP and INDEX.
#pragma once

#include "native/sheet/semantics/operators.hpp"

namespace warpsheet::sheet {

// Equal hashes mean equal keys.
WS_SHARED uint64_t hashOf(Value value) { return scramble(bitsOf(keyOf(value))); }

WS_SHARED int32_t bucketOf(uint64_t hash, int32_t bucketBits) {
  return static_cast<int32_t>(hash >> (64 - bucketBits));
}

// About one key a bucket.
WS_SHARED int32_t bucketBitsFor(int32_t keys) {
  int32_t bits = 1;
  while (1 << bits < keys) ++bits;
  return bits;
}

// The places in index.rows of the cells among `rows` that hold the key.
WS_SHARED Rows findPostings(const KeyIndex& index, Value key, Rows rows) {
  const uint64_t hash = hashOf(key);
  const int32_t bucket = bucketOf(hash, index.bucketBits);
  const int32_t bucketEnd = index.buckets[bucket + 1];
  const auto firstAtOrAfter = [&](int32_t low, int32_t row) {
    for (int32_t high = bucketEnd; low < high;) {
      const int32_t middle = (low + high) / 2;
      const uint64_t found = index.hashes[middle];
      if (found < hash || (found == hash && index.rows[middle] < row)) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  };
  const int32_t first = firstAtOrAfter(index.buckets[bucket], rows.first);
  return {first, firstAtOrAfter(first, rows.end)};
}

// A range of one row or one column.
template <class Column>
struct Line {
  const Column* columns;
  int32_t top;
  bool across;
  int32_t length;
  int32_t filled;  // Blank from here on.

  WS_SHARED Line(const Frame<Column>& frame, const Range& range, int32_t row)
      : columns(frame.columns + range.firstColumn),
        top(range.rowsAt(row).first),
        across(range.width > 1),
        length(across ? range.width : range.rowsAt(row).size()),
        filled(across ? length : range.filled(range.rowsAt(row)).size()) {}

  WS_SHARED Value operator[](int32_t i) const { return across ? columns[i][top] : columns[0][top + i]; }
};

WS_SHARED Value positionOf(int32_t index) { return index < 0 ? kBlank : fromNumber(index + 1); }

// Excel's bisection, which also decides the answer on unsorted data: a probe slides forward over cells of other types,
// and once the key is found only the key will do.
template <class Column>
WS_SHARED Value bisect(const Frame<Column>& frame, const Line<Column>& line, Value key, Order tooFar) {
  int32_t found = -1;
  bool exact = false;
  for (int32_t low = 0, high = line.length - 1; low <= high;) {
    const int32_t middle = (low + high) / 2;
    const int32_t last = high < line.filled ? high : line.filled - 1;
    int32_t probe = middle;
    while (probe <= last && sortType(line[probe]) != sortType(key)) {
      if (++probe - middle > frame.stepLimit / 16) return kNeedsCpu;
    }
    const Order order = probe <= last ? orderAlike(line[probe], key, frame.texts) : tooFar;
    if (order == Order::Unknown) return kNeedsReference;
    if (order == tooFar || (exact && order != Order::Equal)) {
      high = middle - 1;
    } else {
      found = probe;
      exact = order == Order::Equal;
      low = probe + 1;
    }
  }
  return positionOf(found);
}

// The first cell equal to the key, or else the first of the closest on one side of it.
template <class Column>
WS_SHARED Value scanForNearest(const Frame<Column>& frame, const Line<Column>& line, Value key, Order side) {
  int32_t found = -1;
  bool mixed = false;
  for (int32_t i = 0; i < line.filled; ++i) {
    if (sortType(line[i]) != sortType(key)) {
      mixed = mixed || line[i] != kBlank;
      continue;
    }
    const Order order = orderAlike(line[i], key, frame.texts);
    if (order == Order::Unknown) return kNeedsReference;
    if (order == Order::Equal) return positionOf(i);
    if (order == side && (found < 0 || orderAlike(line[found], line[i], frame.texts) == side)) found = i;
  }
  // With none of the key's own type, one of another may be the closest.
  return found < 0 && mixed ? kNeedsReference : positionOf(found);
}

template <class Column>
WS_SHARED Value match(const Frame<Column>& frame, const Range& range, Search search, Value key, int32_t row) {
  if (isFailure(key)) return key;
  const bool sorted = search == Search::Ascending || search == Search::Descending;
  if (key == kBlank) return sorted || search == Search::Pattern ? kBlank : kNeedsReference;
  if (search == Search::Pattern && kindOf(key) == Kind::SpecialText) return kNeedsReference;

  const Line<Column> line(frame, range, row);
  if (sorted) return bisect(frame, line, key, search == Search::Ascending ? Order::Greater : Order::Less);
  if (range.aid != kNoAid && search <= Search::Pattern) {
    const KeyIndex& index = frame.indexes[range.aid];
    const Rows postings = findPostings(index, key, range.rowsAt(row));
    if (postings.empty()) return kBlank;
    return positionOf(index.rows[search == Search::Last ? postings.end - 1 : postings.first] - line.top);
  }
  if (line.filled > frame.stepLimit) return kNeedsCpu;
  if (search >= Search::NextSmaller) {
    return scanForNearest(frame, line, key, search == Search::NextSmaller ? Order::Less : Order::Greater);
  }
  for (int32_t step = 0; step < line.filled; ++step) {
    const int32_t i = search == Search::Last ? line.filled - 1 - step : step;
    if (keyOf(line[i]) == keyOf(key)) return positionOf(i);
  }
  return kBlank;
}

// The cell at a row and column that count from 1. Zero would mean a whole row or column.
template <class Column>
WS_SHARED Value pick(const Frame<Column>& frame, const Range& range, int32_t row, Value down, Value across) {
  if (isDeferred(across)) return across;
  down = toNumber(down);
  if (!isNumber(down)) return down;
  across = toNumber(across);
  if (!isNumber(across)) return across;
  const double i = std::trunc(numberOf(down));
  const double j = std::trunc(numberOf(across));
  const Rows rows = range.rowsAt(row);
  if (i < 0 || j < 0) return kValueError;
  if (i > rows.size() || j > range.width) return kReferenceError;
  if (i == 0 || j == 0) return kNeedsReference;
  return frame.cell(range, rows.first + static_cast<int32_t>(i) - 1, static_cast<int32_t>(j) - 1);
}

template <class Column>
WS_SHARED Value pickAlong(const Frame<Column>& frame, const Range& range, int32_t row, Value position) {
  if (range.width == 1) return pick(frame, range, row, position, fromNumber(1));
  return range.rowsAt(row).size() == 1 ? pick(frame, range, row, fromNumber(1), position) : kNeedsReference;
}

template <class Column>
WS_SHARED Value pickInTable(const Frame<Column>& frame, const Range& range, int32_t row, Value position, Value column) {
  if (isFailure(position) && !isDeferred(column)) return position;
  column = toNumber(column);
  if (!isNumber(column)) return column;
  if (position == kBlank) return kNotAvailable;
  return numberOf(column) < 1 ? kValueError : pick(frame, range, row, position, column);
}

}  // namespace warpsheet::sheet
