// SUM, COUNT, MIN, MAX, AND and OR as folds, in the one order that every evaluator uses.
//
// A range of up to kBlockRows rows continues the running summary cell by cell, as Excel does. A longer one is cut at
// the multiples of kBlockRows; each block is folded in sequence, and the blocks are joined by a fixed binary tree.
// Missing blocks change nothing, so one cached tree serves every range of its columns.
#pragma once

#include "native/sheet/semantics/program.hpp"

namespace warpsheet::sheet {

WS_SHARED Value emptySummary(Statistic statistic) { return statistic <= Statistic::Count ? kZero : kBlank; }

// The first failure wins.
WS_SHARED Value join(Statistic statistic, Value a, Value b) {
  if (isNumber(a) && isNumber(b)) {
    if (statistic <= Statistic::Count) return fromNumber(numberOf(a) + numberOf(b));
    return (numberOf(b) < numberOf(a)) == (statistic == Statistic::Min) ? b : a;
  }
  if (isFailure(a) || b == kBlank) return a;
  if (isFailure(b) || a == kBlank) return b;
  return (b == kFalse) == (statistic == Statistic::All) ? b : a;
}

WS_SHARED Value summaryOfCell(Statistic statistic, Value cell) {
  if (statistic == Statistic::Count) return isDeferred(cell) ? cell : fromNumber(isNumber(cell) ? 1 : 0);
  if (statistic >= Statistic::All) return isText(cell) || cell == kBlank ? kBlank : toBoolean(cell);
  return isNumber(cell) || isFailure(cell) ? cell : emptySummary(statistic);
}

WS_SHARED Value summaryOf(Statistic statistic, Operand operand, Value value) {
  if (operand == Operand::Cell || isNumber(value) || isFailure(value)) return summaryOfCell(statistic, value);
  if (kindOf(value) != Kind::Boolean) return kNeedsReference;
  if (statistic >= Statistic::All) return value;
  return operand == Operand::Either ? kNeedsReference : summaryOfCell(statistic, toNumber(value));
}

template <class Column>
WS_SHARED Value foldInSequence(Statistic statistic, Value summary, const Column* columns, int32_t width, Rows rows) {
  for (int32_t row = rows.first; row < rows.end; ++row) {
    for (int32_t column = 0; column < width; ++column) {
      summary = join(statistic, summary, summaryOfCell(statistic, columns[column][row]));
    }
  }
  return summary;
}

// The last partial block folded, so that a thread which takes the rows of a running total in order only extends it.
struct PartialFold {
  Rows rows{-1, -1};
  Value summary{};
};

struct FoldMemo {
  PartialFold head;
  PartialFold tail;
};

template <class Column>
WS_SHARED Value foldPartial(Statistic statistic, const Column* columns, int32_t width, Rows rows, PartialFold* memo) {
  if (memo == nullptr) return foldInSequence(statistic, emptySummary(statistic), columns, width, rows);
  if (memo->rows.first != rows.first || memo->rows.end > rows.end) {
    *memo = {{rows.first, rows.first}, emptySummary(statistic)};
  }
  *memo = {rows, foldInSequence(statistic, memo->summary, columns, width, {memo->rows.end, rows.end})};
  return memo->summary;
}

WS_SHARED int32_t blocksOver(int32_t rows) { return (rows + kBlockRows - 1) / kBlockRows; }

template <class Column>
WS_SHARED Value foldRange(const Frame<Column>& frame, Statistic statistic, Value summary, const Range& range,
                          int32_t row, FoldMemo* memo) {
  const Column* columns = frame.columns + range.firstColumn;
  Rows rows = range.rowsAt(row);
  if (rows.size() <= kBlockRows) return foldInSequence(statistic, summary, columns, range.width, range.filled(rows));

  const int32_t filledBlocksEnd = blocksOver(range.filledEnd) * kBlockRows;
  if (rows.end > filledBlocksEnd) rows.end = filledBlocksEnd;
  if (rows.empty()) return summary;

  const FoldTree tree = frame.trees[range.aid];
  const auto block = [&](int32_t index, PartialFold* partial) {
    const int32_t start = index * kBlockRows;
    const Rows part{start > rows.first ? start : rows.first,
                    start + kBlockRows < rows.end ? start + kBlockRows : rows.end};
    if (part.size() == kBlockRows) return tree.nodes[tree.leaves + index];
    return foldPartial(statistic, columns, range.width, part, partial);
  };

  int32_t left = rows.first / kBlockRows;
  int32_t right = (rows.end - 1) / kBlockRows;
  Value head = block(left, memo != nullptr ? &memo->head : nullptr);
  if (left == right) return join(statistic, summary, head);
  Value tail = block(right, memo != nullptr ? &memo->tail : nullptr);
  // Climb from both ends until they are siblings, taking in the whole subtrees between them.
  for (left += tree.leaves, right += tree.leaves; (left ^ right) != 1; left /= 2, right /= 2) {
    if (left % 2 == 0) head = join(statistic, head, tree.nodes[left + 1]);
    if (right % 2 == 1) tail = join(statistic, tree.nodes[right - 1], tail);
  }
  return join(statistic, summary, join(statistic, head, tail));
}

// The same order for terms that are worked out one at a time, with rows that never decrease and may have gaps.
class BlockSum {
 public:
  WS_SHARED void add(int32_t row, Value term) {
    const int32_t block = row / kBlockRows;
    if (block != block_) {
      // Join the subtrees that close before the new block's opens.
      while (depth_ > 0 && (blocks_[depth_ - 1] ^ block_) < (block ^ block_)) joinTop();
      blocks_[depth_] = block_;
      sums_[depth_++] = sum_;
      block_ = block;
      sum_ = kZero;
    }
    sum_ = join(Statistic::Sum, sum_, term);
  }

  WS_SHARED Value total() {
    while (depth_ > 0) joinTop();
    return sum_;
  }

 private:
  static constexpr int kMaxDepth = 16;  // log2(kMaxRows / kBlockRows)

  WS_SHARED void joinTop() { sum_ = join(Statistic::Sum, sums_[--depth_], sum_); }

  Value sums_[kMaxDepth];
  int32_t blocks_[kMaxDepth];
  int depth_ = 0;
  int32_t block_ = 0;
  Value sum_ = kZero;
};

// Of `term(offset, column)`, over rows that start a subtree.
template <class Term>
WS_SHARED Value sumRows(Rows offsets, int32_t width, Term term) {
  BlockSum sum;
  for (int32_t first = offsets.first; first < offsets.end; first += kBlockRows) {
    Value block = kZero;
    for (int32_t offset = first; offset < offsets.end && offset < first + kBlockRows; ++offset) {
      for (int32_t column = 0; column < width; ++column) block = join(Statistic::Sum, block, term(offset, column));
    }
    sum.add(first - offsets.first, block);
  }
  return sum.total();
}

// A kernel that shares this loop among threads overloads it for its own type of column.
template <class Column, class Term>
WS_SHARED Value sumTerms(const Frame<Column>& frame, int32_t rows, int32_t width, Term term) {
  return int64_t{rows} * width > frame.stepLimit ? kNeedsCpu : sumRows({0, rows}, width, term);
}

}  // namespace warpsheet::sheet
