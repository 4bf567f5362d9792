#include "native/sheet/cpu/tile_evaluator.hpp"

#include <algorithm>

#include "native/sheet/cpu/lookup_ops.hpp"
#include "native/sheet/cpu/vector_ops.hpp"
#include "native/sheet/semantics/interpreter.hpp"

namespace warpsheet::sheet {
namespace {

struct alignas(64) Tile {
  std::array<Value, kBlockRows> values;
};

class TileEvaluator {
 public:
  TileEvaluator(const HostFrame& frame, size_t rangeCount) : frame_(frame), memos_(rangeCount) {}

  // `rows` lie in one page.
  void evaluate(Rows rows, Value* out) {
    int depth = 0;
    const Instruction* const end = frame_.code + frame_.length;
    for (const Instruction* at = frame_.code; at < end; at += lengthOf(*at), ++depth) {
      depth -= at->pops;
      Value* result = at + lengthOf(*at) == end ? out : spareTile(depth);
      stack_[depth] = at->op <= Op::Cell ? load(*at, rows, result) : apply(at, &stack_[depth], rows, result);
    }
    if (stack_[0] != out) std::copy_n(stack_[0], rows.size(), out);
  }

 private:
  // Each stack slot has two tiles, so that a result never overwrites the operand it replaces.
  Value* spareTile(int slot) {
    Value* first = tiles_[slot][0].values.data();
    return stack_[slot] == first ? tiles_[slot][1].values.data() : first;
  }

  // Cells that lie in one page are read where they are.
  const Value* load(Instruction instruction, Rows rows, Value* spare) const {
    if (instruction.op == Op::Constant || frame_.ranges[instruction.a].from.step == 0) {
      std::fill_n(spare, rows.size(), applyScalar(frame_, instruction, nullptr, rows.first));
      return spare;
    }
    const Range& range = frame_.ranges[instruction.a];
    const Pages& pages = *frame_.columns[range.firstColumn].pages;
    const int32_t first = range.from.at(rows.first);
    const Value* page = pages.find(first);
    if (page != nullptr && first % kBlockRows + rows.size() <= kBlockRows) return page;
    pages.read({first, first + rows.size()}, spare);
    return spare;
  }

  const Value* apply(const Instruction* at, const Value* const* operands, Rows rows, Value* result) {
    if (at->op == Op::Row) {
      for (int32_t lane = 0; lane < rows.size(); ++lane) result[lane] = fromNumber(rows.first + lane);
      return result;
    }
    const bool looksUp = at->op == Op::Match || at->op == Op::Lookup;
    const bool unsettled = looksUp ? applyLookup(frame_, *at, operands, result, rows.size())
                                   : applyVector(*at, operands, result, rows.size());
    if (!unsettled) return result;
    std::array<Value, kMaxStack> scalars{};
    for (int32_t lane = 0; lane < rows.size(); ++lane) {
      if (result[lane] != kUnsettled) continue;
      for (int i = 0; i < at->pops; ++i) scalars[i] = operands[i][lane];
      result[lane] = applyInstruction<true>(frame_, at, scalars.data(), rows.first + lane, memos_.data());
    }
    return result;
  }

  const HostFrame& frame_;
  std::vector<FoldMemo> memos_;
  std::array<const Value*, kMaxStack> stack_{};
  std::array<std::array<Tile, 2>, kMaxStack> tiles_;
};

}  // namespace

bool evaluateTiles(const HostFrame& frame, size_t rangeCount, Rows rows, const Pages& output) {
  TileEvaluator evaluator(frame, rangeCount);
  bool deferred = false;
  forEachPage(rows, [&](Rows part) {
    Value* out = output.find(part.first);
    evaluator.evaluate(part, out);
    deferred = deferred || anyDeferred(out, part.size());
  });
  return deferred;
}

}  // namespace warpsheet::sheet
