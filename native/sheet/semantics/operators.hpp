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
WS_SHARED Order orderAlike(Value a, Value b, TextRanks texts) {
  if (isNumber(a)) return orderOf(numberOf(a), numberOf(b));
  if (!isText(a) || idOf(a) == idOf(b)) return orderOf(idOf(a), idOf(b));
  if (idOf(a) >= texts.count || idOf(b) >= texts.count) return Order::Unknown;
  return orderOf(texts.ranks[idOf(a)], texts.ranks[idOf(b)]);
}

// The text pool starts with the empty text.
constexpr Value kEmptyText = box(Kind::SpecialText, 0);

WS_SHARED Value blankBeside(Value other) {
  return isText(other) ? kEmptyText : kindOf(other) == Kind::Boolean ? kFalse : kZero;
}

WS_SHARED Value compare(Relation relation, Value a, Value b, TextRanks texts) {
  if (isFailure(a) && !isDeferred(b)) return a;
  if (isFailure(b)) return b;
  if (a == kBlank) a = blankBeside(b);
  if (b == kBlank) b = blankBeside(a);
  if (sortType(a) != sortType(b)) return holds(relation, orderOf(sortType(a), sortType(b)));
  if (isNumber(a)) return holds(relation, orderOf(compareNumbers(numberOf(a), numberOf(b)), 0));
  if (relation == Relation::Equal || relation == Relation::NotEqual) return holds(relation, orderOf(idOf(a), idOf(b)));
  return holds(relation, orderAlike(a, b, texts));
}

WS_SHARED Value choose(Value condition, Value then, Value otherwise) {
  condition = toBoolean(condition);
  return condition == kTrue ? then : condition == kFalse ? otherwise : condition;
}

}  // namespace warpsheet::sheet
