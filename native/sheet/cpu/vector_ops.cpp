// Every value but a number is a NaN, and NaNs spread. So these loops compute on the raw doubles with no type checks,
// and a result that is not finite sends its lane to the scalar interpreter.
#include "native/sheet/cpu/vector_ops.hpp"

#include "native/sheet/semantics/library.hpp"

namespace warpsheet::sheet {
namespace {

constexpr double kLargest = std::numeric_limits<double>::max();

// The compiler vectorises loops over plain integers, but not over enums.
using Bits = uint64_t __attribute__((may_alias));

double real(uint64_t bits) { return std::bit_cast<double>(bits); }
uint64_t settled(double x) { return std::fabs(x) <= kLargest ? std::bit_cast<uint64_t>(x + 0.0) : bitsOf(kUnsettled); }

class Lanes {
 public:
  Lanes(const Value* const* operands, Value* out, int32_t count) : operands_(operands), out_(out), count_(count) {}

  template <class Operation>
  [[nodiscard]] bool map(Operation function) const {
    Bits* __restrict out = reinterpret_cast<Bits*>(out_);
    const int32_t count = count_;
    uint64_t unsettled = 0;
    for (int32_t lane = 0; lane < count; ++lane) {
      const uint64_t result = function(lane);
      out[lane] = result;
      unsettled |= result == bitsOf(kUnsettled) ? 1 : 0;
    }
    return unsettled != 0;
  }

  [[nodiscard]] bool leaveUnsettled() const {
    return map([](int32_t) { return bitsOf(kUnsettled); });
  }

  // Of the first so many operands.
  template <int kCount, class Operation, class... Earlier>
  [[nodiscard]] bool numbers(Operation function, Earlier... earlier) const {
    if constexpr (kCount == 0) {
      return map([=](int32_t lane) { return settled(function(real(earlier[lane])...)); });
    } else {
      return numbers<kCount - 1>(function, earlier..., operand(sizeof...(earlier)));
    }
  }

  template <class Operation>
  [[nodiscard]] bool unary(Operation function) const {
    return numbers<1>(function);
  }

  template <class Operation>
  [[nodiscard]] bool binary(Operation function) const {
    return numbers<2>(function);
  }

  template <class Operation>
  [[nodiscard]] bool pairs(Operation function) const {
    return map([=, x = operand(0), y = operand(1)](int32_t lane) { return function(x[lane], y[lane]); });
  }

  [[nodiscard]] const Bits* operand(int index) const { return reinterpret_cast<const Bits*>(operands_[index]); }

 private:
  const Value* const* operands_;
  Value* out_;
  int32_t count_;
};

bool compareLanes(const Lanes& lanes, uint8_t relation) {
  const auto outcome = [&](Relation order) {
    return bitsOf(fromBoolean((relation & static_cast<uint8_t>(order)) != 0));
  };
  const uint64_t less = outcome(Relation::Less);
  const uint64_t equal = outcome(Relation::Equal);
  const uint64_t greater = outcome(Relation::Greater);
  return lanes.pairs([=](uint64_t left, uint64_t right) {
    const double x = real(left);
    const double y = real(right);
    const uint64_t order = x < y ? less : greater;
    const uint64_t apart = std::fabs(x - y) > (std::fabs(x) + std::fabs(y)) * kNear ? order : bitsOf(kUnsettled);
    return x == y ? equal : apart;
  });
}

bool chooseLanes(const Lanes& lanes) {
  return lanes.map([test = lanes.operand(0), then = lanes.operand(1), otherwise = lanes.operand(2)](int32_t lane) {
    const uint64_t ifTrue = then[lane];
    const uint64_t ifFalse = otherwise[lane];
    const uint64_t notTrue = test[lane] == bitsOf(kFalse) ? ifFalse : bitsOf(kUnsettled);
    return test[lane] == bitsOf(kTrue) ? ifTrue : notTrue;
  });
}

// A summary that is still blank takes the value as it is.
template <class Pick>
bool foldExtremes(const Lanes& lanes, Pick pick) {
  return lanes.pairs([=](uint64_t summary, uint64_t value) {
    const double y = real(value);
    const double x = summary == bitsOf(kBlank) ? y : real(summary);
    return settled(pick(x, y) + (x - x) + (y - y));
  });
}

bool foldTruths(const Lanes& lanes, uint64_t decisive) {
  return lanes.pairs([=](uint64_t summary, uint64_t value) {
    const uint64_t before = summary == bitsOf(kBlank) ? value : summary;
    const uint64_t result = before == decisive ? before : value;
    return (((before ^ bitsOf(kFalse)) | (value ^ bitsOf(kFalse))) >> 1) == 0 ? result : bitsOf(kUnsettled);
  });
}

bool foldLanes(const Lanes& lanes, Statistic statistic) {
  switch (statistic) {
    case Statistic::Sum:
      return lanes.binary([](double x, double y) { return x + y; });
    case Statistic::Count:
      return lanes.binary([](double x, double y) { return x + 1 + (y - y); });
    case Statistic::Min:
      return foldExtremes(lanes, [](double x, double y) { return y < x ? y : x; });
    case Statistic::Max:
      return foldExtremes(lanes, [](double x, double y) { return y < x ? x : y; });
    default:
      return foldTruths(lanes, bitsOf(statistic == Statistic::All ? kFalse : kTrue));
  }
}

double usualExp(Wide x) {
  const Scaled scaled = reducedExp(x);
  const double result = scaled.fraction * twoTo(scaled.exponent);
  return std::fabs(x.high) <= 700 ? result : kNotANumber;
}

double usualLog(double x) {
  const double result = wideLog(x).high;
  return x > 0 ? result : kNotANumber;
}

// A NaN has an exponent and a mantissa like any number, so it must be caught before the logarithm loses it.
double usualPower(double x, double y) {
  const double general = usualExp(wideMultiply({y, 0}, wideLog(x)));
  const double ifPositive = y == 0.5 ? std::sqrt(x) : general;
  const double unlessSquare = x > 0 ? ifPositive : kNotANumber;
  return y == 2 ? x * x : unlessSquare;
}

bool raiseLanes(const Lanes& lanes) {
  // Squares are by far the commonest, and cost next to nothing.
  return lanes.binary([](double x, double y) { return y == 2 ? x * x : kNotANumber; }) &&
         lanes.binary([](double x, double y) { return usualPower(x, y); });
}

// Both pieces are worked out for every lane, which costs less than leaving a seventh of them to the interpreter.
double usualQuantile(double p) {
  const double offset = p - 0.5;
  const double central = centralQuantile(offset);
  const double depth = std::sqrt(-usualLog(p < 1 - p ? p : 1 - p));
  const double tail = std::copysign(nearTailQuantile(depth - 1.6), offset);
  const double unlessFar = depth <= 5 ? tail : kNotANumber;
  return std::fabs(offset) <= kCentralOffset ? central : unlessFar;
}

double usualPayment(double rate, double periods, double present, double future, double due) {
  const double growth = usualPower(1 + rate, periods);
  const double lead = (due != 0 ? 1 + rate : 1) + (due - due);
  const double payment = Compounding{growth, lead * (growth - 1) / rate}.levelPayment(present, future);
  const double unlessSmall = std::fabs(rate) >= kSmallRate ? payment : kNotANumber;
  return rate > -1 ? unlessSmall : kNotANumber;
}

// The scalar function in a loop of its own, which spares it the interpreter and lets the simple ones vectorise.
template <Function kFunction, int kCount>
bool callInline(const Lanes& lanes, uint8_t variant) {
  return lanes.numbers<kCount>([=](auto... operands) {
    const double numbers[kMostNumbers]{operands...};
    return ((operands * 0) + ...) == 0 ? numberOf(applyToNumbers(kFunction, variant, numbers)) : kNotANumber;
  });
}

bool callLanes(const Lanes& lanes, Function function, uint8_t variant) {
  switch (function) {
    case Function::NotBoolean:
      return lanes.unary([](double x) { return x; });
    case Function::DatePart:
      return callInline<Function::DatePart, 1>(lanes, variant);
    case Function::Moment:
      return callInline<Function::Moment, 2>(lanes, variant);
    case Function::Serial:
      return callInline<Function::Serial, 2>(lanes, variant);
    case Function::MonthsLater:
      return callInline<Function::MonthsLater, 2>(lanes, variant);
    case Function::Weekday:
      return callInline<Function::Weekday, 2>(lanes, variant);
    case Function::WholeBetween:
      return callInline<Function::WholeBetween, 3>(lanes, variant);
    case Function::Sine:
      return lanes.unary([=](double x) { return turnedSine(x, variant); });
    case Function::Uniform:
      return lanes.numbers<4>([](auto... counters) { return uniform(counters...); });
    case Function::NormalInverse:
      return lanes.numbers<3>([](double p, double mean, double unit) {
        const double x = mean + unit * usualQuantile(p);
        return unit > 0 ? x : kNotANumber;
      });
    case Function::Payment:
      return lanes.numbers<5>([](auto... terms) { return usualPayment(terms...); });
    default:
      return lanes.leaveUnsettled();
  }
}

double wholeModulo(double x, double y) {
  const double result = x - y * std::floor(x / y);
  const double fractions = (x - std::floor(x)) + (y - std::floor(y));
  const double ifWhole = fractions == 0 ? result : kNotANumber;
  return std::fabs(x) + std::fabs(y) < 0x1p51 ? ifWhole : kNotANumber;
}

}  // namespace

WS_EVERY_VECTOR_WIDTH bool applyVector(Instruction instruction, const Value* const* operands, Value* out,
                                       int32_t count) {
  const Lanes lanes(operands, out, count);
  const bool snap = instruction.b != 0;
  switch (instruction.op) {
    case Op::Negate:
      return lanes.unary([](double x) { return -x; });
    case Op::Percent:
      return lanes.unary([](double x) { return x / 100; });
    case Op::Abs:
      return lanes.unary([](double x) { return std::fabs(x); });
    case Op::Sqrt:
      return lanes.unary([](double x) { return std::sqrt(x); });
    case Op::Exp:
      return lanes.unary([](double x) { return usualExp({x, 0}); });
    case Op::Ln:
      return lanes.unary([](double x) { return usualLog(x); });
    case Op::Int:
      return lanes.unary([](double x) { return std::floor(x); });
    case Op::Add:
      if (snap) return lanes.binary([](double x, double y) { return snapToZero(x + y, x); });
      return lanes.binary([](double x, double y) { return x + y; });
    case Op::Subtract:
      if (snap) return lanes.binary([](double x, double y) { return snapToZero(x - y, x); });
      return lanes.binary([](double x, double y) { return x - y; });
    case Op::Multiply:
      return lanes.binary([](double x, double y) { return x * y; });
    case Op::Divide:
      return lanes.binary([](double x, double y) { return x / y; });
    case Op::Power:
      return raiseLanes(lanes);
    case Op::Mod:
      return lanes.binary([](double x, double y) { return wholeModulo(x, y); });
    case Op::Compare:
      return compareLanes(lanes, instruction.a);
    case Op::If:
      return chooseLanes(lanes);
    case Op::IfError:
      return lanes.pairs([](uint64_t x, uint64_t y) { return x >> 48 == bitsOf(kValueError) >> 48 ? y : x; });
    case Op::IfBlank:
      return lanes.pairs([](uint64_t x, uint64_t y) { return x == bitsOf(kBlank) ? y : x; });
    case Op::Fold:
      return foldLanes(lanes, static_cast<Statistic>(instruction.a));
    case Op::Call:
      return callLanes(lanes, static_cast<Function>(instruction.a), instruction.b);
    default:
      return lanes.leaveUnsettled();
  }
}

WS_EVERY_VECTOR_WIDTH void replaceWhereEqual(const Value* keys, Value match, Value replacement, Value* out,
                                             int32_t lanes) {
  const Bits* __restrict from = reinterpret_cast<const Bits*>(keys);
  Bits* __restrict to = reinterpret_cast<Bits*>(out);
  for (int32_t lane = 0; lane < lanes; ++lane) {
    const uint64_t kept = to[lane];
    to[lane] = from[lane] == bitsOf(match) ? bitsOf(replacement) : kept;
  }
}

WS_EVERY_VECTOR_WIDTH bool anyDeferred(const Value* values, int32_t lanes) {
  uint64_t found = 0;
  for (int32_t lane = 0; lane < lanes; ++lane) found |= isDeferred(values[lane]) ? 1 : 0;
  return found != 0;
}

}  // namespace warpsheet::sheet
