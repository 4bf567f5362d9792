// The bytecode and what it runs against. The compiler is in electron/workbook/fast.
#pragma once

#include "native/sheet/semantics/value.hpp"

namespace warpsheet::sheet {

// A stack machine with no jumps: both branches of an IF run, and one result is dropped. The comments give the stack
// operands, then the meaning of the instruction's fields.
enum class Op : uint8_t {
  Constant,  // a: constant
  Cell,      // a: range
  Element,   // a: range, inside a SumProduct body
  Negate,
  Percent,
  Abs,
  Sqrt,
  Exp,
  Ln,
  Int,
  Not,
  Add,       // b: 1 to snap a near-zero result
  Subtract,  // likewise
  Multiply,
  Divide,
  Power,
  Mod,
  Round,
  Concatenate,
  Compare,      // a: Relation
  If,           // (condition, then, else)
  IfError,      // (value, fallback)
  IfBlank,      // (value, fallback)
  Fold,         // (summary, value) a: Statistic, b: Operand
  FoldRange,    // (summary) a: Statistic, b: range
  Match,        // (key) a: range, b: Search. Gives a position from 1, or blank.
  Lookup,       // (position, fallback) a: range
  TableLookup,  // (position, column) a: range
  Index,        // (row, column) or (position) a: range
  Conditional,  // (relation, operand)... a: the first of their ranges, b: 1 if a range to sum follows those
  SumProduct,   // a: the range that gives the shape, b: the length of the body, which follows
  // The library: only some kernels have these.
  Variance,  // (sum, count) a: their range, b: the degrees of freedom lost
  Select,    // (k) a: range, b: Selection
  Discount,  // (rate) a: range
  Call,      // (operand...) a: Function, b: as that says
  Row,       // Gives the formula's own, from 0.
};

// One bit each for less, equal and greater.
enum class Relation : uint8_t { Less = 1, Equal, LessOrEqual, Greater, NotEqual, GreaterOrEqual };
enum class Statistic : uint8_t { Sum, Count, Min, Max, All, Any };
// Text and booleans count as arguments but not in cells. Either is for a result that may be a reference.
enum class Operand : uint8_t { Cell, Argument, Either };
enum class Search : uint8_t { First, Last, Pattern, Ascending, Descending, NextSmaller, NextLarger };
enum class Selection : uint8_t { Large, Small, Median, Percentile, Quartile, ExclusivePercentile, ExclusiveQuartile };

struct Instruction {
  Op op;
  uint8_t pops;
  uint8_t a;
  uint8_t b;
};

constexpr int kMaxStack = 24;
// Sums run in sequence inside blocks of this many rows. It is also the size of a page of values.
constexpr int32_t kBlockRows = 256;
// A GPU thread does not loop for longer than this, which keeps every launch short.
constexpr int64_t kGpuStepLimit = 16384;
// So a longer sum is shared by a team of this many.
constexpr int32_t kTeamThreads = 512;

// The rows from first up to, but not including, end.
struct Rows {
  int32_t first;
  int32_t end;

  WS_SHARED int32_t size() const { return end - first; }
  WS_SHARED bool empty() const { return end <= first; }
};

// A row that is fixed (step 0) or that moves with the formula's own (step 1).
struct RowEdge {
  int32_t base;
  int32_t step;

  WS_SHARED int32_t at(int32_t row) const { return base + step * row; }
};

constexpr int32_t kNoAid = -1;
// Scanning a range this short costs no more than probing an index.
constexpr int32_t kLongestUnindexed = 16;

struct Range {
  RowEdge from;
  RowEdge to;
  int32_t firstColumn;  // In Frame::columns.
  int32_t width;
  int32_t filledEnd;  // Every row from here on is blank.
  int32_t aid;        // In Frame::trees, indexes or sorted, by what the range is used for.

  WS_SHARED Rows rowsAt(int32_t row) const {
    const int32_t a = from.at(row);
    const int32_t b = to.at(row);
    return a <= b ? Rows{a, b + 1} : Rows{b, a + 1};
  }
  WS_SHARED Rows filled(Rows rows) const { return {rows.first, rows.end < filledEnd ? rows.end : filledEnd}; }
};

// A perfect binary tree over block summaries: node n joins 2n and 2n + 1, and block b is node leaves + b.
struct FoldTree {
  const Value* nodes;
  int32_t leaves;
};

// A column's rows sorted by hashed key and then by row, with a directory on the top bits of the hash.
struct KeyIndex {
  const uint64_t* hashes;
  const int32_t* rows;
  const int32_t* buckets;  // Where each starts, and then where the last one ends.
  const int32_t* hasNumericText;
  int32_t bucketBits;
};

// The cells of a range as the keys of statistics.hpp, in order. Those that are ignored may be left out.
struct SortedKeys {
  const uint64_t* keys;
  int64_t size;
};

struct Concatenation {
  Value left;
  Value right;
  Value result;  // kNeedsReference in an empty slot.
};

// What is known about texts. Whatever is not here yet is deferred to the reference.
struct Texts {
  const uint32_t* ranks;                // The sort position of each id, from 1; or zero.
  const Concatenation* concatenations;  // A hash table, probed in sequence.
  uint32_t rankCount;
  uint32_t slotCount;  // Zero or a power of two.
};

// A program bound to its data. Column is a back end's view of one column: `column[row]` is blank where unfilled.
template <class Column>
struct Frame {
  const Instruction* code;
  int32_t length;
  const Value* constants;
  const Range* ranges;
  const Column* columns;
  const FoldTree* trees;
  const KeyIndex* indexes;
  Texts texts;
  int64_t stepLimit;  // A longer loop gives kNeedsCpu.
  const SortedKeys* sorted = nullptr;

  WS_SHARED Value cell(const Range& range, int32_t row, int32_t column) const {
    return columns[range.firstColumn + column][row];
  }
};

}  // namespace warpsheet::sheet
