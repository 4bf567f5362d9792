// The meaning of every instruction for one cell. The GPU and serial CPU sweeps run `evaluateCell` or `evaluateScalars`;
// the CPU's vector evaluator calls `applyInstruction` for whatever its vector loops do not settle.
#pragma once

#include <type_traits>

#include "native/sheet/semantics/conditional.hpp"
#include "native/sheet/semantics/library.hpp"
#include "native/sheet/semantics/statistics.hpp"

namespace warpsheet::sheet {

WS_SHARED constexpr int scalarPops(Op op) { return op <= Op::Element ? 0 : op <= Op::Not ? 1 : op == Op::If ? 3 : 2; }

// The instructions that read only the stack.
WS_SHARED Value applyOperator(Instruction instruction, const Value* operands, const Texts& texts) {
  switch (instruction.op) {
    case Op::Not:
      return choose(operands[0], kFalse, kTrue);
    case Op::Concatenate:
      return concatenate(operands[0], operands[1], texts);
    case Op::Compare:
      return compare(static_cast<Relation>(instruction.a), operands[0], operands[1], texts);
    case Op::If:
      return choose(operands[0], operands[1], operands[2]);
    case Op::IfError:
      return kindOf(operands[0]) == Kind::Error ? operands[1] : operands[0];
    case Op::IfBlank:
      return operands[0] == kBlank ? operands[1] : operands[0];
    case Op::Fold: {
      const auto statistic = static_cast<Statistic>(instruction.a);
      return join(statistic, operands[0], summaryOf(statistic, static_cast<Operand>(instruction.b), operands[1]));
    }
    default:
      if (instruction.pops == 1) return applyUnary(instruction.op, operands[0]);
      return applyBinary(instruction.op, instruction.b != 0, operands[0], operands[1]);
  }
}

// Those, and the instructions that read constants and single cells.
template <class Column>
WS_SHARED Value applyScalar(const Frame<Column>& frame, Instruction instruction, const Value* operands, int32_t row) {
  if (instruction.op == Op::Constant) return frame.constants[instruction.a];
  if (instruction.op != Op::Cell) return applyOperator(instruction, operands, frame.texts);
  const Range& range = frame.ranges[instruction.a];
  return frame.cell(range, range.from.at(row), 0);
}

WS_SHARED bool readsRanges(Op op) { return op >= Op::FoldRange && op < Op::Call; }
WS_SHARED bool isInLibrary(Op op) { return op > Op::SumProduct; }

// Here and below, `kLibrary` says whether the program may use the library.
template <bool kLibrary, class Column>
WS_SHARED Value applyOverCells(const Frame<Column>& frame, Instruction instruction, const Value* operands,
                               int32_t row) {
  if constexpr (kLibrary) {
    if (instruction.op == Op::Call) return applyCall(instruction, operands);
    if (instruction.op == Op::Row) return fromNumber(row);
  }
  return applyScalar(frame, instruction, operands, row);
}

template <bool kLibrary, class Column>
WS_SHARED Value sumProduct(const Frame<Column>& frame, const Instruction* header, int32_t row) {
  const Range& shape = frame.ranges[header->a];
  Value stack[kMaxStack];
  return sumTerms(frame, shape.rowsAt(row).size(), shape.width, [&](int32_t offset, int32_t column) {
    Value* top = stack;
    for (const Instruction* at = header + 1; at <= header + header->b; ++at, ++top) {
      top -= at->pops;
      if (at->op == Op::Element) {
        const Range& range = frame.ranges[at->a];
        *top = frame.cell(range, range.rowsAt(row).first + offset, column);
      } else {
        *top = applyOverCells<kLibrary>(frame, *at, top, row);
      }
    }
    return top[-1];
  });
}

template <class Column>
WS_SHARED Value applyStatistic(const Frame<Column>& frame, Instruction instruction, const Value* operands,
                               int32_t row) {
  const Range& range = frame.ranges[instruction.a];
  if (instruction.op == Op::Select)
    return select(frame, range, row, static_cast<Selection>(instruction.b), operands[0]);
  const Table<Column> table(frame, range, row);
  return instruction.op == Op::Variance ? variance(frame, table, operands[0], operands[1], instruction.b)
                                        : netPresentValue(frame, table, operands[0]);
}

WS_SHARED int32_t lengthOf(Instruction instruction) { return instruction.op == Op::SumProduct ? 1 + instruction.b : 1; }

// `memos` has one entry for each range, or is null.
template <bool kLibrary, class Column>
WS_SHARED Value applyOverRanges(const Frame<Column>& frame, const Instruction* at, const Value* operands, int32_t row,
                                FoldMemo* memos) {
  switch (at->op) {
    case Op::FoldRange:
      return foldRange(frame, static_cast<Statistic>(at->a), operands[0], frame.ranges[at->b], row,
                       memos != nullptr ? memos + at->b : nullptr);
    case Op::Match:
      return match(frame, frame.ranges[at->a], static_cast<Search>(at->b), operands[0], row);
    case Op::Lookup:
      return operands[0] == kBlank ? operands[1] : pickAlong(frame, frame.ranges[at->a], row, operands[0]);
    case Op::TableLookup:
      return pickInTable(frame, frame.ranges[at->a], row, operands[0], operands[1]);
    case Op::Index:
      if (at->pops == 1) return pickAlong(frame, frame.ranges[at->a], row, operands[0]);
      return pick(frame, frame.ranges[at->a], row, operands[0], operands[1]);
    case Op::Conditional:
      return Conditional<Column>(frame, frame.ranges + at->a, at->pops / 2, at->b != 0, row).evaluate(operands);
    default:
      if constexpr (kLibrary) {
        if (at->op != Op::SumProduct) return applyStatistic(frame, *at, operands, row);
      }
      return sumProduct<kLibrary>(frame, at, row);
  }
}

template <bool kLibrary, class Column>
WS_SHARED Value applyInstruction(const Frame<Column>& frame, const Instruction* at, const Value* operands, int32_t row,
                                 FoldMemo* memos) {
  return readsRanges(at->op) ? applyOverRanges<kLibrary>(frame, at, operands, row, memos)
                             : applyOverCells<kLibrary>(frame, *at, operands, row);
}

template <bool kLibrary, class Column>
WS_SHARED Value evaluateCell(const Frame<Column>& frame, int32_t row, FoldMemo* memos) {
  Value stack[kMaxStack];
  Value* top = stack;
  for (const Instruction* at = frame.code; at < frame.code + frame.length; at += lengthOf(*at), ++top) {
    top -= at->pops;
    *top = applyInstruction<kLibrary>(frame, at, top, row, memos);
  }
  return top[-1];
}

// Calls `visit` with the op as a compile-time constant, which folds away the switches in applyScalar.
template <Op kFirst, Op kLast, class Visit>
WS_SHARED void withKnownOp(Op op, Visit visit) {
  if constexpr (kFirst == kLast) {
    visit(std::integral_constant<Op, kFirst>{});
  } else {
    constexpr int middle = (static_cast<int>(kFirst) + static_cast<int>(kLast)) / 2;
    if (static_cast<int>(op) <= middle) {
      withKnownOp<kFirst, static_cast<Op>(middle)>(op, visit);
    } else {
      withKnownOp<static_cast<Op>(middle + 1), kLast>(op, visit);
    }
  }
}

// For a program that reads no ranges and does without the library. It decodes each instruction once for several rows,
// and keeps the top of the stack in `top`, which is to say in registers.
template <int kRows, class Column>
WS_SHARED void evaluateScalars(const Frame<Column>& frame, const int32_t (&rows)[kRows], Value (&top)[kRows]) {
  Value below[kMaxStack][kRows];
  int depth = -1;
  for (int32_t at = 0; at < frame.length; ++at) {
    const Instruction instruction = frame.code[at];
    withKnownOp<Op::Constant, Op::Fold>(instruction.op, [&](auto known) {
      constexpr Op op = decltype(known)::value;
      constexpr int pops = scalarPops(op);
      WS_UNROLL
      for (int i = 0; i < kRows; ++i) {
        Value operands[3]{};
        if constexpr (pops == 0) {
          if (depth >= 0) below[depth][i] = top[i];
        } else {
          for (int operand = 0; operand < pops - 1; ++operand) operands[operand] = below[depth - pops + 1 + operand][i];
          operands[pops - 1] = top[i];
        }
        top[i] = applyScalar(frame, {op, pops, instruction.a, instruction.b}, operands, rows[i]);
      }
      depth += 1 - pops;
    });
  }
}

}  // namespace warpsheet::sheet
