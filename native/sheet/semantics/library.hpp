// The functions of single values that Op::Call runs. electron/workbook/fast/library-calls.ts makes worksheet functions
// of them, with the coercion of each argument as a call of its own.
#pragma once

#include "native/sheet/semantics/annuity.hpp"
#include "native/sheet/semantics/calendar.hpp"
#include "native/sheet/semantics/circular.hpp"
#include "native/sheet/semantics/normal.hpp"
#include "native/sheet/semantics/program.hpp"
#include "native/sheet/semantics/random.hpp"

namespace warpsheet::sheet {

// The comments give the operands, then the meaning of the instruction's second field.
enum class Function : uint8_t {
  Choose,            // (index, value...)
  Is,                // (value) a set of Type
  NotBoolean,        // (value)
  Positive,          // (x)
  Sign,              // (x)
  Truncate,          // (x)
  IsOdd,             // (x)
  Seconds,           // (moment)
  DatePart,          // (moment) 0 for the year, 1 for the month, 2 for the day
  IsoWeek,           // (moment)
  IfNotAvailable,    // (value, fallback)
  Moment,            // (value, epoch)
  Serial,            // (day, epoch)
  MonthsLater,       // (moment, months) 1 for the end of that month
  Weekday,           // (moment, type)
  WeekNumber,        // (moment, type)
  Logarithm,         // (x, base)
  CutDecimal,        // (x, places) Rounding
  Multiple,          // (x, step) Rounding
  SignlessMultiple,  // (x, step, mirrors) Rounding
  Day,               // (year, month, day)
  Time,              // (hours, minutes, seconds)
  Days360,           // (moment, moment, European)
  YearFraction,      // (moment, moment, basis)
  WholeBetween,      // (bottom, top, share)
  NormalInverse,     // (chance, mean, deviation)
  LogNormal,         // (score, mean, deviation)
  Normal,            // (x, mean, deviation, cumulative)
  Uniform,           // (edition, stream, row, draw)
  Payment,           // (rate, periods, present, future, due)
  FutureValue,       // (rate, periods, payment, present, due)
  PresentValue,      // (rate, periods, payment, future, due)
  PeriodCount,       // (rate, payment, present, future, due)
  PaymentShare,      // (rate, period, periods, present, future, due) Share
  Rate,              // (periods, payment, present, future, due, guess)
  Sine,              // (angle) the quarter turns to add
  AngleOfSide,       // (side) 1 if it is the adjacent one
  Angle,             // (x, y)
};

constexpr int kMostNumbers = 6;

// One bit each.
enum class Type : uint8_t { Number = 1, Blank = 2, Boolean = 4, OtherError = 8, NotAvailable = 16, Text = 32 };

WS_SHARED Type typeOf(Value value) {
  if (value == kNotAvailable) return Type::NotAvailable;
  return isText(value) ? Type::Text : static_cast<Type>(1 << static_cast<int>(kindOf(value)));
}

// Exact at whole powers of the base, where a quotient of logarithms can fall just short.
WS_SHARED Value logarithmTo(double x, double base) {
  if (x <= 0 || base <= 0) return kNumberError;
  if (base == 1) return kDivisionError;
  const double exponent = realLog(x) / realLog(base);
  return fromNumber(realPower(base, roundHalfUp(exponent)) == x ? roundHalfUp(exponent) : exponent);
}

WS_SHARED Value applyCalendar(Function function, uint8_t variant, double x, double y, double z) {
  switch (function) {
    case Function::Moment:
      return isMoment(x + y, y) ? fromNumber(x + y) : kNumberError;
    case Function::Serial:
      return isMoment(x, y) ? fromNumber(x - y) : kNumberError;
    case Function::Seconds:
      return fromNumber(secondsOf(x));
    case Function::DatePart: {
      const Date date = dateOf(clockDayOf(x));
      return fromNumber(variant == 0 ? date.year : variant == 1 ? date.month : date.day);
    }
    case Function::IsoWeek:
      return fromNumber(isoWeek(clockDayOf(x)));
    case Function::MonthsLater:
      return monthsLater(dayOf(x), y, variant != 0);
    case Function::Weekday:
      return weekday(clockDayOf(x), std::trunc(y));
    case Function::WeekNumber:
      return weekNumber(dayOf(x), std::trunc(y));
    case Function::Day:
      return makeDay(x, y, z);
    case Function::Time:
      return makeTime(x, y, z);
    case Function::Days360:
      return fromNumber(
          days360(dateOf(clockDayOf(x)), dateOf(clockDayOf(y)), z != 0 ? Convention::European : Convention::American));
    default:
      return yearFraction(dayOf(std::fmin(x, y)), dayOf(std::fmax(x, y)), z);
  }
}

WS_SHARED Value applyInterest(Function function, uint8_t variant, const double* x) {
  if (function == Function::Rate) return solveRate(x[0], x[1], x[2], x[3], x[4] != 0, x[5]);
  const Interest interest{x[0], x[function == Function::PaymentShare ? 5 : 4] != 0};
  if (function == Function::PeriodCount) return interest.periodCount(x[1], x[2], x[3]);
  if (interest.rate <= -1) return kNeedsReference;
  if (function == Function::PaymentShare)
    return paymentShare(static_cast<Share>(variant), interest, x[1], x[2], x[3], x[4]);
  const Compounding compounding = interest.over(x[1]);
  if (function == Function::PresentValue) return presentValue(compounding, x[2], x[3]);
  return fromNumber(function == Function::Payment ? compounding.levelPayment(x[2], x[3])
                                                  : compounding.futureValue(x[2], x[3]));
}

WS_SHARED Value applyToNumbers(Function function, uint8_t variant, const double* x) {
  const auto rounding = static_cast<Rounding>(variant);
  switch (function) {
    case Function::Positive:
      return x[0] > 0 ? fromNumber(x[0]) : kNumberError;
    case Function::Sign:
      return fromNumber(signOf(x[0]));
    case Function::Truncate:
      return fromNumber(std::trunc(x[0]));
    case Function::IsOdd:
      return fromBoolean(isOdd(std::trunc(x[0])));
    case Function::Logarithm:
      return logarithmTo(x[0], x[1]);
    case Function::CutDecimal:
      return fromNumber(cutDecimal(x[0], x[1], rounding));
    case Function::Multiple:
      return signedMultiple(x[0], x[1], rounding);
    case Function::SignlessMultiple:
      return signlessMultiple(x[0], x[1], x[2] != 0, rounding);
    case Function::WholeBetween:
      return wholeBetween(x[0], x[1], x[2]);
    case Function::NormalInverse:
      return x[2] > 0 ? fromNumber(x[1] + x[2] * normalQuantile(x[0])) : kNumberError;
    case Function::LogNormal:
      return x[2] > 0 ? fromNumber(realExp(x[1] + x[2] * x[0])) : kNumberError;
    case Function::Normal: {
      const double score = (x[0] - x[1]) / x[2];
      return x[3] != 0 ? normalBelow(score) : fromNumber(normalDensity(score) / x[2]);
    }
    case Function::Sine:
      return fromNumber(turnedSine(x[0], variant));
    case Function::AngleOfSide:
      return angleOfSide(x[0], variant != 0);
    case Function::Angle:
      return angleOf(x[0], x[1]);
    case Function::Uniform:
      return fromNumber(uniform(x[0], x[1], x[2], x[3]));
    default:
      return function >= Function::Payment ? applyInterest(function, variant, x)
                                           : applyCalendar(function, variant, x[0], x[1], x[2]);
  }
}

WS_SHARED Value pickOperand(const Value* operands, int count) {
  const Value index = toNumber(operands[0]);
  if (!isNumber(index)) return index;
  return numberOf(index) >= 1 && numberOf(index) < count ? operands[static_cast<int>(numberOf(index))] : kValueError;
}

WS_SHARED_APART Value applyCall(Instruction instruction, const Value* operands) {
  const auto function = static_cast<Function>(instruction.a);
  const Value first = operands[0];
  if (isDeferred(first)) return first;
  if (function == Function::Choose) return pickOperand(operands, instruction.pops);
  if (function == Function::Is) return fromBoolean((static_cast<uint8_t>(typeOf(first)) & instruction.b) != 0);
  if (function == Function::NotBoolean) return kindOf(first) == Kind::Boolean ? kValueError : first;
  if (function == Function::IfNotAvailable) return first == kNotAvailable ? operands[1] : first;
  // More texts read as dates than as numbers.
  if (function == Function::Moment && isText(first) && first != kEmptyText) return kNeedsReference;

  double numbers[kMostNumbers]{};
  Value failure = kBlank;
  WS_UNROLL
  for (int i = 0; i < kMostNumbers; ++i) {
    const Value number = i < instruction.pops ? toNumber(operands[i]) : kZero;
    if (!isNumber(number) && (failure == kBlank || isDeferred(number))) failure = number;
    numbers[i] = numberOf(number);
  }
  return failure != kBlank ? failure : applyToNumbers(function, instruction.b, numbers);
}

}  // namespace warpsheet::sheet
