// Operators and the functions of one or two numbers.
#pragma once

#include "native/sheet/semantics/decimal.hpp"
#include "native/sheet/semantics/program.hpp"

namespace warpsheet::sheet {

WS_SHARED Value applyUnary(Op op, Value operand) {
  const Value number = toNumber(operand);
  if (!isNumber(number)) return number;
  const double x = numberOf(number);
  switch (op) {
    case Op::Negate:
      return fromNumber(-x);
    case Op::Percent:
      return fromNumber(x / 100);
    case Op::Abs:
      return fromNumber(std::fabs(x));
    case Op::Sqrt:
      return fromNumber(std::sqrt(x));
    case Op::Exp:
      return exponential({x, 0});
    case Op::Ln:
      return logarithm(x);
    default:
      return fromNumber(std::floor(x));
  }
}

// Here and elsewhere a deferred operand outranks an error beside it, since it may turn out to be an array.
WS_SHARED Value applyBinary(Op op, bool snap, Value left, Value right) {
  if (isDeferred(right)) return right;
  left = toNumber(left);
  if (!isNumber(left)) return left;
  right = toNumber(right);
  if (!isNumber(right)) return right;
  const double x = numberOf(left);
  const double y = numberOf(right);
  switch (op) {
    case Op::Add:
      return fromNumber(snap ? snapToZero(x + y, x) : x + y);
    case Op::Subtract:
      return fromNumber(snap ? snapToZero(x - y, x) : x - y);
    case Op::Multiply:
      return fromNumber(x * y);
    case Op::Divide:
      return y == 0 ? kDivisionError : fromNumber(x / y);
    case Op::Power:
      return power(x, y);
    case Op::Mod:
      return modulo(x, y);
    default:
      return fromNumber(roundDecimal(x, y));
  }
}

// The bits are those of Relation.
enum class Order : uint8_t { Unknown = 0, Less = 1, Equal = 2, Greater = 4 };

template <class T>
WS_SHARED Order orderOf(T a, T b) {
  return a < b ? Order::Less : a == b ? Order::Equal : Order::Greater;
}

WS_SHARED Value holds(Relation relation, Order order) {
  if (order == Order::Unknown) return kNeedsReference;
  return fromBoolean((static_cast<uint8_t>(relation) & static_cast<uint8_t>(order)) != 0);
}

// Numbers sort before texts, and texts before booleans. Anything else is of no type that sorts.
WS_SHARED int sortType(Value value) {
  return isNumber(value) ? 0 : isText(value) ? 1 : kindOf(value) == Kind::Boolean ? 2 : -1;
}

// The exact order of two values of one sort type.
WS_SHARED Order orderAlike(Value a, Value b, Texts texts) {
  if (isNumber(a)) return orderOf(numberOf(a), numberOf(b));
  if (!isText(a) || idOf(a) == idOf(b)) return orderOf(idOf(a), idOf(b));
  if (idOf(a) >= texts.rankCount || idOf(b) >= texts.rankCount) return Order::Unknown;
  const uint32_t rankA = texts.ranks[idOf(a)];
  const uint32_t rankB = texts.ranks[idOf(b)];
  return rankA == 0 || rankB == 0 ? Order::Unknown : orderOf(rankA, rankB);
}

WS_SHARED Value blankBeside(Value other) {
  return isText(other) ? kEmptyText : kindOf(other) == Kind::Boolean ? kFalse : kZero;
}

WS_SHARED Value compare(Relation relation, Value a, Value b, Texts texts) {
  if (isFailure(a) && !isDeferred(b)) return a;
  if (isFailure(b)) return b;
  if (a == kBlank) a = blankBeside(b);
  if (b == kBlank) b = blankBeside(a);
  if (sortType(a) != sortType(b)) return holds(relation, orderOf(sortType(a), sortType(b)));
  if (isNumber(a)) return holds(relation, orderOf(compareNumbers(numberOf(a), numberOf(b)), 0));
  if (relation == Relation::Equal || relation == Relation::NotEqual) return holds(relation, orderOf(idOf(a), idOf(b)));
  return holds(relation, orderAlike(a, b, texts));
}

// The slot that has the pair, or the empty one where it would go.
WS_SHARED uint32_t findConcatenation(Texts texts, Value left, Value right) {
  for (auto slot = static_cast<uint32_t>(scramble(scramble(bitsOf(left)) + bitsOf(right)) >> 32);; ++slot) {
    const Concatenation& found = texts.concatenations[slot & (texts.slotCount - 1)];
    if (found.result == kNeedsReference || (found.left == left && found.right == right))
      return slot & (texts.slotCount - 1);
  }
}

// Only the reference can make a new text, so each pair goes to it once.
WS_SHARED Value concatenate(Value left, Value right, Texts texts) {
  if (isFailure(left) && !isDeferred(right)) return left;
  if (isFailure(right)) return right;
  return texts.slotCount == 0 ? kNeedsReference : texts.concatenations[findConcatenation(texts, left, right)].result;
}

WS_SHARED Value choose(Value condition, Value then, Value otherwise) {
  condition = toBoolean(condition);
  return condition == kTrue ? then : condition == kFalse ? otherwise : condition;
}

}  // namespace warpsheet::sheet
