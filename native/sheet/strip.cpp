#include "native/sheet/strip.hpp"

#include "native/sheet/validation.hpp"

namespace warpsheet::sheet {
namespace {

// One cell visited by a scalar loop, in vectorised adds.
constexpr double kStepWork = 12;
// An index mostly leaves few rows to add up. In case it does not, a strip this short can afford a team for each cell.
constexpr int32_t kMostRowsOfIdleTeams = 128;

bool staysWithin(RowEdge edge, Rows own, int32_t limit) {
  return (edge.step == 0 || edge.step == 1) && edge.base > -limit && edge.base < limit && edge.at(own.first) >= 0 &&
         edge.at(own.end - 1) < limit;
}

int32_t tallest(const Range& range, Rows own) {
  return std::max(range.rowsAt(own.first).size(), range.rowsAt(own.end - 1).size());
}

double callWork(Function function) {
  switch (function) {
    case Function::Rate:
      return 3000;
    case Function::Normal:
    case Function::PaymentShare:
      return 800;
    case Function::Uniform:
      return 12;
    default:
      return function >= Function::Payment && function <= Function::PeriodCount ? 250 : 60;
  }
}

double scalarWork(Op op) {
  switch (op) {
    case Op::Power:
      return 160;
    case Op::Concatenate:
    case Op::Round:
    case Op::Ln:
      return 50;
    case Op::Exp:
      return 10;
    case Op::Divide:
    case Op::Sqrt:
    case Op::Mod:
      return 4;
    default:
      return 1;
  }
}

}  // namespace

Strip::Strip(Store& store, const StripSpec& spec) : spec(spec) {
  requireValid(Store::hasPlace(spec.sheet, spec.column) && spec.rows.first >= 0 && !spec.rows.empty() &&
                   spec.rows.end <= kMaxRows,
               "its cells are off the grid");
  output = &store.at(spec.sheet, spec.column);
  columns.reserve(spec.ranges.size());
  ranges.reserve(spec.ranges.size());
  inputs.reserve(spec.ranges.size());
  for (const RangeSpec& range : spec.ranges) bindRange(store, range);
  checkCode(spec.code, false);
  checkAids();
  measureInputs();
  estimateWork();
}

void Strip::bindRange(Store& store, const RangeSpec& range) {
  const Rows ownColumn{spec.column, spec.column + 1};
  requireValid(range.sheet >= 0 && range.sheet < Store::kMaxSheets && staysWithin(range.top, spec.rows, kMaxRows) &&
                   staysWithin(range.bottom, spec.rows, kMaxRows) && staysWithin(range.left, ownColumn, kMaxColumns) &&
                   staysWithin(range.right, ownColumn, kMaxColumns),
               "a range is off the grid");
  const auto [left, right] = std::minmax({range.left.at(spec.column), range.right.at(spec.column)});
  const Range bound{range.top, range.bottom, static_cast<int32_t>(columns.size()), right - left + 1, 0, kNoAid};
  for (int32_t column = left; column <= right; ++column) columns.push_back(&store.at(range.sheet, column));

  const Rows rows{bound.rowsAt(spec.rows.first).first, bound.rowsAt(spec.rows.end - 1).end};
  const bool indexed = range.wantsIndex != 0 && bound.width == 1 && tallest(bound, spec.rows) > kLongestUnindexed;
  ranges.push_back(bound);
  inputs.push_back({rows, indexed ? Aid::Index : Aid::None});
}

bool Strip::reads(const StripSpec& other) const {
  for (size_t i = 0; i < ranges.size(); ++i) {
    const RangeSpec& range = spec.ranges[i];
    const int32_t offset = other.column - std::min(range.left.at(spec.column), range.right.at(spec.column));
    if (range.sheet == other.sheet && offset >= 0 && offset < ranges[i].width &&
        !overlap(inputs[i].rows, other.rows).empty())
      return true;
  }
  return false;
}

bool Strip::writes(const StripSpec& other) const {
  return spec.sheet == other.sheet && spec.column == other.column && !overlap(spec.rows, other.rows).empty();
}

void Strip::measureInputs() {
  for (Range& range : ranges) {
    for (const Column* column : columnsOf(range)) range.filledEnd = std::max(range.filledEnd, column->filledEnd);
  }
}

void Strip::checkCode(std::span<const Instruction> code, bool inBody) {
  StackCheck stack;
  for (size_t at = 0; at < code.size(); at += lengthOf(code[at])) {
    const Instruction instruction = code[at];
    checkInstruction(instruction, spec.constants.size());
    checkReads(instruction, inBody);
    stack.apply(instruction);
    if (instruction.op == Op::SumProduct) {
      requireValid(at + instruction.b < code.size(), "a body runs past its end");
      const auto body = code.subspan(at + 1, instruction.b);
      checkCode(body, true);
      for (const Instruction inner : body) {
        requireValid(inner.op != Op::Element || ranges[inner.a].width == ranges[instruction.a].width,
                     "ranges differ in shape");
      }
    }
  }
  stack.finish();
}

void Strip::checkReads(Instruction instruction, bool inBody) {
  const auto [op, pops, a, b] = instruction;
  requireValid(inBody ? !readsRanges(op) : op != Op::Element, "an instruction is out of place");
  withRanges = withRanges || readsRanges(op);
  withLibrary = withLibrary || isInLibrary(op);
  const auto requireRanges = [&](size_t first, size_t count) {
    requireValid(first + count <= ranges.size(), "a range is missing");
  };

  if (op == Op::FoldRange) {
    requireRanges(b, 1);
    requireValid(upTo(a, Statistic::Any) && spec.ranges[b].wantsIndex == 0, "a statistic is unknown");
    if (tallest(ranges[b], spec.rows) > kBlockRows) inputs[b] = {inputs[b].rows, Aid::Tree, static_cast<Statistic>(a)};
  } else if (op == Op::Conditional) {
    const size_t count = pops / 2 + (b != 0 ? 1 : 0);
    requireRanges(a, count);
    for (size_t i = a; i < a + count; ++i) requireValid(ranges[i].width == ranges[a].width, "ranges differ in shape");
  } else if (op == Op::Select) {
    requireRanges(a, 1);
    requireValid(upTo(b, Selection::ExclusiveQuartile), "a selection is unknown");
    if (spec.ranges[a].wantsIndex == 0) return;
    const Range& range = ranges[a];
    const bool isFixed = spec.rows.size() == 1 || (range.from.step == 0 && range.to.step == 0);
    inputs[a].aid =
        isFixed && int64_t{inputs[a].rows.size()} * range.width > kLongestUnindexed ? Aid::Sorted : Aid::None;
  } else if (op == Op::Cell || op == Op::Element || readsRanges(op)) {
    requireRanges(a, 1);
    requireValid(op != Op::Match || upTo(b, Search::NextLarger), "a search is unknown");
  }
}

// A range has one aid, so no instruction may find another's there.
void Strip::checkAids() const {
  for (const auto [op, pops, a, b] : spec.code) {
    const int searched = op == Op::Conditional ? pops / 2 : op == Op::Match || op == Op::Select ? 1 : 0;
    const Aid usable = op == Op::Select ? Aid::Sorted : Aid::Index;
    for (int i = a; i < a + searched; ++i)
      requireValid(inputs[i].aid == Aid::None || inputs[i].aid == usable, "a range has two uses");
  }
}

double Strip::filledCells(size_t range) const {
  const Range& bound = ranges[range];
  const Rows middle = bound.rowsAt(spec.rows.first + spec.rows.size() / 2);
  return static_cast<double>(std::max(bound.filled(middle).size(), 1)) * bound.width;
}

bool Strip::maySumLong(Instruction instruction) const {
  const auto [op, pops, a, b] = instruction;
  if (op != Op::Conditional && op != Op::SumProduct && op != Op::Variance) return false;
  int32_t filled = 0;
  for (int i = a; i < a + (op == Op::Conditional ? pops / 2 + (b != 0 ? 1 : 0) : 1); ++i) {
    if (inputs[i].aid == Aid::Index && spec.rows.size() > kMostRowsOfIdleTeams) return false;
    filled = std::max(filled, op == Op::SumProduct ? kMaxRows : ranges[i].filled(inputs[i].rows).size());
  }
  return int64_t{std::min(filled, tallest(ranges[a], spec.rows))} * ranges[a].width > kGpuStepLimit;
}

void Strip::estimateWork() {
  // An index is taken to leave the square root of the rows: no count of distinct keys is at hand.
  const auto scan = [&](size_t range, bool indexed, double stepWork) {
    usualWork += (indexed ? std::sqrt(filledCells(range)) : filledCells(range)) * stepWork;
    worstWork += filledCells(range) * stepWork;
  };
  const auto fixed = [&](double work) {
    usualWork += work;
    worstWork += work;
  };

  for (size_t at = 0; at < spec.code.size(); at += lengthOf(spec.code[at])) {
    const auto [op, pops, a, b] = spec.code[at];
    wantsTeams = wantsTeams || maySumLong(spec.code[at]);
    if (op == Op::FoldRange) {
      fixed(kStepWork * (inputs[b].aid == Aid::Tree ? 16.0 * ranges[b].width : filledCells(b)));
      if (inputs[b].aid == Aid::Tree) worstWork += kStepWork * 2 * kBlockRows * ranges[b].width;
    } else if (op == Op::Match) {
      const auto search = static_cast<Search>(b);
      const bool probes = inputs[a].aid == Aid::Index || search == Search::Ascending || search == Search::Descending;
      probes ? fixed(kStepWork * 16) : scan(a, false, kStepWork);
    } else if (op == Op::Conditional) {
      const auto criteria = std::span(inputs).subspan(a, pops / 2);
      const bool indexed = std::any_of(criteria.begin(), criteria.end(), [](Input i) { return i.aid == Aid::Index; });
      scan(a, indexed, kStepWork * pops);
    } else if (op == Op::SumProduct) {
      double termWork = kStepWork * b;
      for (const Instruction inner : spec.code.subspan(at + 1, b))
        termWork += inner.op == Op::Call ? callWork(static_cast<Function>(inner.a)) : 0;
      fixed(static_cast<double>(tallest(ranges[a], spec.rows)) * ranges[a].width * termWork);
    } else if (op == Op::Select) {
      inputs[a].aid == Aid::Sorted ? fixed(kStepWork * 32) : scan(a, false, kStepWork * kSelectionPasses);
    } else if (op == Op::Variance || op == Op::Discount) {
      scan(a, false, kStepWork * 2);
    } else if (op == Op::Call) {
      fixed(callWork(static_cast<Function>(a)));
    } else {
      fixed(readsRanges(op) ? kStepWork * 4 : scalarWork(op));
    }
  }
}

}  // namespace warpsheet::sheet
