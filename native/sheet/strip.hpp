// The unit of native work: one program, evaluated for a run of rows in one column.
#pragma once

#include <span>
#include <vector>

#include "native/sheet/store.hpp"

namespace warpsheet::sheet {

// A range as the compiler gives it. Like rows, columns are a base plus a step of 0 or 1 times the formula's own.
struct RangeSpec {
  int32_t sheet;
  int32_t wantsIndex;
  RowEdge top;
  RowEdge bottom;
  RowEdge left;
  RowEdge right;
};

// The spans are borrowed from the caller for the length of one run.
struct StripSpec {
  int32_t sheet;
  int32_t column;
  Rows rows;
  std::span<const Instruction> code;
  std::span<const Value> constants;
  std::span<const RangeSpec> ranges;
};

enum class Aid : uint8_t { None, Tree, Index };

// What a whole strip reads through one range.
struct Input {
  Rows rows;
  Aid aid = Aid::None;
  Statistic statistic = Statistic::Sum;  // Of the tree.
};

// A checked program with its columns looked up. Bind it just before it runs, as earlier strips fill its inputs.
class Strip {
 public:
  // Throws std::invalid_argument for a program that could misbehave.
  Strip(Store& store, const StripSpec& spec);

  [[nodiscard]] std::span<Column* const> columnsOf(const Range& range) const {
    return std::span(columns).subspan(range.firstColumn, range.width);
  }

  // Calls `visit(column, rows)` for all that the strip reads.
  template <class Visit>
  void forEachInput(Visit visit) const {
    for (size_t i = 0; i < ranges.size(); ++i) {
      for (Column* column : columnsOf(ranges[i])) visit(*column, column->filled(inputs[i].rows));
    }
  }

  // Call again after the inputs have grown.
  void measureInputs();

  StripSpec spec;
  Column* output;
  std::vector<Column*> columns;
  std::vector<Range> ranges;
  std::vector<Input> inputs;  // One for each range.
  bool withRanges = false;    // Whether any instruction reads more than single cells.
  // For one row, in units of a vectorised add.
  double usualWork = 0;
  double worstWork = 0;

 private:
  void bindRange(Store& store, const RangeSpec& range);
  void checkCode(std::span<const Instruction> code, bool inBody);
  void checkInstruction(Instruction instruction, bool inBody);
  void checkAids() const;
  [[nodiscard]] double filledCells(size_t range) const;
  void estimateWork();
};

}  // namespace warpsheet::sheet
