// The functions of all the numbers in one range: variance, order statistics and NPV. The twins are descriptive.ts,
// ranks.ts and interest.ts in electron/workbook/functions.
#pragma once

#include "native/sheet/semantics/decimal.hpp"
#include "native/sheet/semantics/fold.hpp"

namespace warpsheet::sheet {

// The part of a range that is filled, as one row of a strip sees it.
template <class Column>
struct Table {
  const Column* columns;
  int32_t top;
  int32_t rows;
  int32_t width;

  WS_SHARED Table(const Frame<Column>& frame, const Range& range, int32_t row)
      : columns(frame.columns + range.firstColumn),
        top(range.rowsAt(row).first),
        rows(std::max(range.filled(range.rowsAt(row)).size(), 0)),
        width(range.width) {}

  WS_SHARED int64_t size() const { return int64_t{rows} * width; }
  WS_SHARED Value at(int32_t offset, int32_t column) const { return columns[column][top + offset]; }

  // Row after row, with each cell's place in that order.
  template <class Visit>
  WS_SHARED void forEach(Visit visit) const {
    for (int32_t offset = 0; offset < rows; ++offset) {
      for (int32_t column = 0; column < width; ++column) visit(at(offset, column), int64_t{offset} * width + column);
    }
  }
};

// A first pass takes the rounding out of the mean, so that equal numbers have no spread.
template <class Column>
WS_SHARED Value variance(const Frame<Column>& frame, const Table<Column>& table, Value sum, Value count, int lost) {
  if (!isNumber(sum) || !isNumber(count)) return isNumber(sum) ? count : sum;
  const double n = numberOf(count);
  if (n <= lost) return kDivisionError;
  double mean = numberOf(sum) / n;
  for (bool squares = false;; squares = true) {
    const Value total = sumTerms(frame, table.rows, table.width, [&](int32_t offset, int32_t column) {
      const Value cell = table.at(offset, column);
      const double deviation = numberOf(cell) - mean;
      return isNumber(cell) ? fromNumber(squares ? deviation * deviation : deviation) : kZero;
    });
    if (!isNumber(total)) return total;
    if (squares) return fromNumber(numberOf(total) / (n - lost));
    mean += numberOf(total) / n;
  }
}

template <class Column>
WS_SHARED Value netPresentValue(const Frame<Column>& frame, const Table<Column>& table, Value rate) {
  rate = toNumber(rate);
  if (!isNumber(rate)) return rate;
  if (table.size() > frame.stepLimit) return kNeedsCpu;
  const double growth = 1 + numberOf(rate);
  Value failure = growth == 0 ? kDivisionError : kBlank;
  double later = 0;
  for (int32_t offset = table.rows - 1; offset >= 0; --offset) {
    for (int32_t column = table.width - 1; column >= 0; --column) {
      const Value flow = table.at(offset, column);
      if (isFailure(flow)) failure = flow;
      if (isNumber(flow)) later = numberOf(flow) + (later == 0 ? 0 : later / growth);
    }
  }
  return failure != kBlank ? failure : fromNumber(later / growth);
}

// As unsigned keys, numbers sort by value, then errors by their place in the range, and then all else.
constexpr uint64_t kSignBit = 1ULL << 63;
constexpr uint64_t kFirstErrorKey = 0xFFFULL << 52;
constexpr uint64_t kIgnoredKey = ~0ULL;

WS_SHARED uint64_t sortKeyOf(Value cell, int64_t place) {
  if (!isNumber(cell)) return isFailure(cell) ? kFirstErrorKey + place : kIgnoredKey;
  return (bitsOf(cell) & kSignBit) != 0 ? ~bitsOf(cell) : bitsOf(cell) | kSignBit;
}

WS_SHARED double numberOfKey(uint64_t key) {
  return std::bit_cast<double>((key & kSignBit) != 0 ? key ^ kSignBit : ~key);
}

// The numbers of a table in ascending order: read from its sorted keys if it has them, and else found by scanning.
template <class Column>
class Ascending {
 public:
  WS_SHARED Ascending(const Table<Column>& table, const SortedKeys* sorted) : table_(table), sorted_(sorted) {
    if (sorted == nullptr) {
      table.forEach([&](Value cell, int64_t /*place*/) {
        count_ += isNumber(cell) ? 1 : 0;
        if (isFailure(cell) && failure_ == kBlank) failure_ = cell;
      });
      return;
    }
    for (int64_t high = sorted->size; count_ < high;) {
      const int64_t middle = (count_ + high) / 2;
      sorted->keys[middle] < kFirstErrorKey ? count_ = middle + 1 : high = middle;
    }
    if (count_ == sorted->size || sorted->keys[count_] == kIgnoredKey) return;
    const auto place = static_cast<int64_t>(sorted->keys[count_] - kFirstErrorKey);
    failure_ = table.at(static_cast<int32_t>(place / table.width), static_cast<int32_t>(place % table.width));
  }

  // The first in the table, or blank.
  WS_SHARED Value failure() const { return failure_; }
  WS_SHARED double count() const { return static_cast<double>(count_); }
  // The index is whole, and counts from 0.
  WS_SHARED double operator[](double index) const {
    return sorted_ != nullptr ? numberOfKey(sorted_->keys[static_cast<int64_t>(index)]) : scanFor(index);
  }

 private:
  // Of the cells on one side of a pivot, the one whose place has the least hash: in effect, one at random.
  struct Candidate {
    double number = 0;
    uint64_t hash = ~0ULL;

    WS_SHARED void offer(double other, int64_t place) {
      const uint64_t otherHash = scramble(static_cast<uint64_t>(place) + 1);
      if (otherHash <= hash) *this = {other, otherHash};
    }
  };

  // Quickselect that moves nothing, since a GPU thread has no room for a copy: each pass narrows the bounds instead.
  WS_SHARED double scanFor(double index) const {
    double low = -kInfinity;
    double high = kInfinity;
    for (double pivot = low;;) {
      double below = 0;
      double upTo = 0;
      Candidate smaller;
      Candidate larger;
      table_.forEach([&](Value cell, int64_t place) {
        // Anything but a number is a NaN, and fails each comparison.
        const double x = numberOf(cell);
        below += x < pivot ? 1 : 0;
        upTo += x <= pivot ? 1 : 0;
        if (low < x && x < pivot) smaller.offer(x, place);
        if (pivot < x && x < high) larger.offer(x, place);
      });
      if (below <= index && index < upTo) return pivot;
      (index < below ? high : low) = pivot;
      pivot = index < below ? smaller.number : larger.number;
    }
  }

  const Table<Column>& table_;
  const SortedKeys* sorted_;
  int64_t count_ = 0;
  Value failure_ = kBlank;
};

// Drops the error of rounding from a place that should be whole.
WS_SHARED double settledPlace(double place) { return roundDecimal(place, 9); }

// Where a selection falls among `count` numbers, from 0. It is negative if it falls outside.
WS_SHARED double placeOf(Selection selection, double k, double count) {
  if (selection == Selection::Large) return k < 1 ? -1 : count - std::ceil(settledPlace(k));
  if (selection == Selection::Small) return k > count ? -1 : std::floor(settledPlace(k)) - 1;
  if (selection == Selection::Median) return (count - 1) / 2;
  const bool inQuarters = selection == Selection::Quartile || selection == Selection::ExclusiveQuartile;
  const bool inclusive = selection == Selection::Percentile || selection == Selection::Quartile;
  const double share = inQuarters ? std::trunc(k) / 4 : k;
  if ((inQuarters && k < 0) || (inclusive && (share < 0 || share > 1))) return -1;
  const double place = inclusive ? share * (count - 1) : share * (count + 1) - 1;
  return settledPlace(place) < 0 || settledPlace(place) > count - 1 ? -1 : std::fmax(place, 0.0);
}

// About as many passes as a selection makes over a table that is not sorted.
constexpr int64_t kSelectionPasses = 16;

template <class Column>
WS_SHARED Value select(const Frame<Column>& frame, const Range& range, int32_t row, Selection selection, Value k) {
  k = toNumber(k);
  if (isDeferred(k)) return k;
  const Table<Column> table(frame, range, row);
  if (range.aid == kNoAid && table.size() > frame.stepLimit / kSelectionPasses) return kNeedsCpu;
  const Ascending<Column> numbers(table, range.aid != kNoAid ? frame.sorted + range.aid : nullptr);
  if (numbers.failure() != kBlank) return numbers.failure();
  if (!isNumber(k)) return k;

  const double place = placeOf(selection, numberOf(k), numbers.count());
  if (place < 0) return kNumberError;
  const double before = std::floor(place);
  const double low = numbers[before];
  if (selection <= Selection::Small) return fromNumber(low);
  if (selection == Selection::Median) return fromNumber(low / 2 + (place > before ? numbers[before + 1] : low) / 2);
  const double high = before + 1 < numbers.count() ? numbers[before + 1] : low;
  return fromNumber(low + (place - before) * (high - low));
}

}  // namespace warpsheet::sheet
