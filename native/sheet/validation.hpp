// Checks on bytecode that hold wherever it runs. Each throws std::invalid_argument.
#pragma once

#include <stdexcept>
#include <string>

#include "native/sheet/semantics/interpreter.hpp"

namespace warpsheet::sheet {

inline void requireValid(bool condition, const char* fault) {
  if (!condition) throw std::invalid_argument(std::string("The program is not valid: ") + fault + ".");
}

template <class Enum>
bool upTo(uint8_t field, Enum last) {
  return field <= static_cast<uint8_t>(last);
}

inline bool takes(Function function, int count) {
  if (function == Function::Choose) return count >= 2;
  if (function <= Function::IsoWeek || function == Function::Sine || function == Function::AngleOfSide)
    return count == 1;
  if (function <= Function::Multiple || function == Function::Angle) return count == 2;
  if (function <= Function::LogNormal) return count == 3;
  if (function <= Function::Uniform) return count == 4;
  return function <= Function::PeriodCount ? count == 5 : function <= Function::Rate && count == 6;
}

inline bool popsFit(Instruction instruction) {
  const int pops = instruction.pops;
  const Op op = instruction.op;
  if (op == Op::Call) return takes(static_cast<Function>(instruction.a), pops);
  if (op == Op::SumProduct || op == Op::Row) return pops == 0;
  if (!readsRanges(op)) return pops == scalarPops(op);
  if (op == Op::FoldRange || op == Op::Match || op == Op::Select || op == Op::Discount) return pops == 1;
  if (op == Op::Index) return pops == 1 || pops == 2;
  if (op == Op::Conditional) return pops > 0 && pops % 2 == 0 && pops / 2 <= kMaxCriteria;
  return pops == 2;
}

// All but the cells that it reads.
inline void checkInstruction(Instruction instruction, size_t constants) {
  const auto [op, pops, a, b] = instruction;
  requireValid(upTo(static_cast<uint8_t>(op), Op::Row) && popsFit(instruction), "an instruction is unknown");
  requireValid(op != Op::Constant || a < constants, "a constant is missing");
  requireValid(op != Op::Fold || (upTo(a, Statistic::Any) && upTo(b, Operand::Either)), "a statistic is unknown");
}

class StackCheck {
 public:
  void apply(Instruction instruction) {
    requireValid(instruction.pops <= depth_ && depth_ - instruction.pops < kMaxStack, "it overruns its stack");
    depth_ += 1 - instruction.pops;
  }
  void finish() const { requireValid(depth_ == 1, "it does not leave one result"); }

 private:
  int depth_ = 0;
};

}  // namespace warpsheet::sheet
