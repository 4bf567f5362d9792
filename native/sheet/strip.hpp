// The unit of native work: one program, evaluated for a run of rows in one column.
#pragma once

#include <bitset>
#include <chrono>
#include <span>
#include <vector>

#include "native/sheet/store.hpp"

namespace warpsheet::sheet {

// Holds the results of stages, which only the next strip of another sheet reads.
constexpr int32_t kScratchSheet = 0;

// Where a strip runs: the CPU's threads, the GPU's resident worker, or one of its streams.
using Lane = uint8_t;
constexpr Lane kCpuLane = 0;
constexpr Lane kWorkerLane = 1;
constexpr Lane kMainLane = 2;
constexpr Lane kLanes = 6;
// No more than this are in flight at once.
constexpr uint32_t kStripsInFlight = 128;

using Clock = std::chrono::steady_clock;
using Instant = Clock::time_point;

inline double secondsSince(Instant then) { return std::chrono::duration<double>(Clock::now() - then).count(); }

// Who must do the cells that a strip left undone.
enum class Shortfall : uint8_t { None, NeedsReference, NeedsCpu };

struct Outcome {
  Lane lane = kCpuLane;
  Shortfall shortfall = Shortfall::None;
  Instant started;
  Instant ended;
};

// A range as the compiler gives it. Like rows, columns are a base plus a step of 0 or 1 times the formula's own.
struct RangeSpec {
  int32_t sheet;
  int32_t wantsIndex;  // Or, for a selection, sorted keys.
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

enum class Aid : uint8_t { None, Tree, Index, Sorted };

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

  [[nodiscard]] size_t countOf(Aid aid) const {
    return std::count_if(inputs.begin(), inputs.end(), [&](Input input) { return input.aid == aid; });
  }

  // Whether it reads, or writes, any of the other's cells.
  [[nodiscard]] bool reads(const StripSpec& other) const;
  [[nodiscard]] bool writes(const StripSpec& other) const;

  // Call again after the inputs have grown.
  void measureInputs();

  StripSpec spec;
  Column* output;
  std::vector<Column*> columns;
  std::vector<Range> ranges;
  std::vector<Input> inputs;  // One for each range.
  bool withRanges = false;    // Whether any instruction reads more than single cells.
  bool withLibrary = false;
  bool wantsTeams = false;  // Whether a cell's sum may be too long for one GPU thread.
  // For one row, in units of a vectorised add.
  double usualWork = 0;
  double worstWork = 0;

  std::bitset<kLanes> waitsFor;  // The lanes of the producers that it must follow.
  Outcome outcome;               // The lane is chosen before it starts.

 private:
  void bindRange(Store& store, const RangeSpec& range);
  void checkCode(std::span<const Instruction> code, bool inBody);
  void checkReads(Instruction instruction, bool inBody);
  void checkAids() const;
  [[nodiscard]] double filledCells(size_t range) const;
  [[nodiscard]] bool maySumLong(Instruction instruction) const;
  void estimateWork();
};

}  // namespace warpsheet::sheet
