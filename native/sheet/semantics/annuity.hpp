// The time value of money. The twins are electron/workbook/functions/interest.ts and numeric/near-one.ts.
#pragma once

#include "native/sheet/semantics/elementary.hpp"

namespace warpsheet::sheet {

// Under this, adding one to a rate loses digits that matter.
constexpr double kSmallRate = 1e-3;

WS_SHARED double logOfOnePlus(double x) {
  const double rounded = 1 + x;
  return rounded == 1 ? x : realLog(rounded) * (x / (rounded - 1));
}

WS_SHARED double expLessOne(double x) {
  const double rounded = realExp(x);
  if (std::fabs(x) > 1) return rounded - 1;
  return rounded == 1 ? x : (rounded - 1) * (x / realLog(rounded));
}

// What one at the start, and one each period, have grown to at the end.
struct Compounding {
  double growth;
  double annuity;

  WS_SHARED double futureValue(double payment, double present) const { return -(present * growth + payment * annuity); }
  WS_SHARED double levelPayment(double present, double future) const { return -(future + present * growth) / annuity; }
};

// A rate above -1, and when in each period payments fall.
struct Interest {
  double rate;
  bool due;

  WS_SHARED double lead() const { return due ? 1 + rate : 1; }

  WS_SHARED_APART Compounding over(double periods) const {
    const double growth = realPower(1 + rate, periods);
    if (rate == 0) return {growth, periods};
    const double gain = std::fabs(rate) < kSmallRate ? expLessOne(periods * logOfOnePlus(rate)) : growth - 1;
    return {growth, lead() * gain / rate};
  }

  WS_SHARED Value periodCount(double payment, double present, double future) const {
    if (rate == 0) return payment == 0 ? kDivisionError : fromNumber(-(present + future) / payment);
    const double perpetuity = payment * lead() / rate;
    return fromNumber(realLog((perpetuity - future) / (perpetuity + present)) / logOfOnePlus(rate));
  }
};

WS_SHARED Value presentValue(Compounding compounding, double payment, double future) {
  if (compounding.growth == 0) return kDivisionError;
  return fromNumber(-(future + payment * compounding.annuity) / compounding.growth);
}

// One period's payment, or a part of it.
enum class Share : uint8_t { Interest, Principal };

WS_SHARED Value paymentShare(Share share, Interest interest, double period, double periods, double present,
                             double future) {
  if (period < 1 || period >= periods + 1) return kNumberError;
  const double payment = interest.over(periods).levelPayment(present, future);
  const double owed = interest.over(period - 1).futureValue(payment, present);
  const double charged = interest.due && period == 1 ? 0 : owed * interest.rate / interest.lead();
  return fromNumber(share == Share::Interest ? charged : payment - charged);
}

// By the secant method.
WS_SHARED Value solveRate(double periods, double payment, double present, double future, bool due, double guess) {
  constexpr int kMaxSteps = 100;
  if (periods <= 0) return kNumberError;
  if (guess <= -1) return kValueError;
  const auto balance = [&](double rate) {
    return rate <= -1 ? kNotANumber : payment - Interest{rate, due}.over(periods).levelPayment(present, future);
  };
  double before = guess + 1e-6 * (1 + guess);
  double balanceBefore = balance(before);
  double rate = guess;
  for (int step = 0; step < kMaxSteps; ++step) {
    const double current = balance(rate);
    if (current == 0) return fromNumber(rate);
    const double change = current * (rate - before) / (current - balanceBefore);
    if (!isNumber(fromNumber(change))) break;
    if (std::fabs(change) <= 1e-13 * (1 + rate)) return fromNumber(rate - change);
    before = rate;
    balanceBefore = current;
    rate = rate - change > -1 ? rate - change : (rate - 1) / 2;
  }
  return std::fabs(rate - before) <= 1e-7 * (1 + rate) ? fromNumber(rate) : kNumberError;
}

}  // namespace warpsheet::sheet
