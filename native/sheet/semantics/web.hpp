// A web is many small formulas that run as one graph, cell by cell. Each cell that they fill or read has a slot.
#pragma once

#include "native/sheet/semantics/interpreter.hpp"

namespace warpsheet::sheet {

// Reads no ranges. The field of a Cell instruction counts among the node's operands.
struct WebProgram {
  uint32_t firstInstruction;
  uint32_t length;
  uint32_t firstConstant;
  uint32_t operandCount;
};

struct WebNode {
  uint32_t slot;
  uint32_t program;
  uint32_t firstOperand;
};

// A web in one back end's memory.
struct WebFrame {
  const WebProgram* programs;
  const Instruction* code;
  const Value* constants;
  const uint32_t* operands;  // Slots.
  Value* values;             // By slot.
  uint8_t* dirty;            // By slot.
  Texts texts;

  WS_SHARED bool isDirty(WebNode node) const {
    uint8_t any = dirty[node.slot];
    for (uint32_t i = 0; i < programs[node.program].operandCount; ++i) any |= dirty[operands[node.firstOperand + i]];
    return any != 0;
  }

  template <bool kLibrary>
  WS_SHARED Value evaluate(WebNode node) const {
    const WebProgram program = programs[node.program];
    Value stack[kMaxStack];
    Value* top = stack;
    Value result = kBlank;
    for (uint32_t at = 0; at < program.length; ++at, ++top) {
      const Instruction instruction = code[program.firstInstruction + at];
      top -= instruction.pops;
      *top = result = instruction.op == Op::Cell       ? values[operands[node.firstOperand + instruction.a]]
                      : instruction.op == Op::Constant ? constants[program.firstConstant + instruction.a]
                                                       : apply<kLibrary>(instruction, top);
    }
    dirty[node.slot] = 1;
    return values[node.slot] = result;
  }

  template <bool kLibrary>
  WS_SHARED Value apply(Instruction instruction, const Value* stack) const {
    if constexpr (kLibrary) {
      if (instruction.op == Op::Call) return applyCall(instruction, stack);
    }
    return applyOperator(instruction, stack, texts);
  }
};

}  // namespace warpsheet::sheet
