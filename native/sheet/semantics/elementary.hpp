// exp, log and power from IEEE adds, multiplies and divides alone, because no two maths libraries round alike.
// The twin is electron/workbook/numeric/elementary.ts.
#pragma once

#include <cmath>
#include <limits>

#include "native/sheet/semantics/value.hpp"

namespace warpsheet::sheet {

// The unevaluated sum high + low.
struct Wide {
  double high;
  double low;
};

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr double kNotANumber = std::numeric_limits<double>::quiet_NaN();
constexpr double kLog2E = 1.4426950408889634;
// kLn2High ends in 21 zero bits, so its product with any binary exponent is exact.
constexpr double kLn2High = 0.6931471803691238;
constexpr double kLn2Low = 1.9082149292705877e-10;
// Adding 1.5 * 2^52 rounds to an integer and leaves it in the low bits.
constexpr double kRounder = 6755399441055744.0;
// Past these, exp overflows or is subnormal, which Excel shows as zero.
constexpr double kExpLimit = 710;
constexpr double kExpFloor = -708.39;

WS_SHARED double twoTo(int64_t exponent) { return std::bit_cast<double>(static_cast<uint64_t>(exponent + 1023) << 52); }
WS_SHARED int32_t binaryExponent(double x) {
  return static_cast<int32_t>(std::bit_cast<uint64_t>(x) >> 52 & 0x7FF) - 1023;
}

WS_SHARED Wide wideAdd(Wide a, Wide b) {
  const double sum = a.high + b.high;
  const double fromB = sum - a.high;
  const double error = (a.high - (sum - fromB)) + (b.high - fromB) + (a.low + b.low);
  const double high = sum + error;
  return {high, error - (high - sum)};
}

// Dekker's product: halves of 26 bits multiply exactly.
WS_SHARED Wide wideMultiply(Wide a, Wide b) {
  const double aSpread = a.high * 134217729.0;
  const double bSpread = b.high * 134217729.0;
  const double a1 = aSpread - (aSpread - a.high);
  const double b1 = bSpread - (bSpread - b.high);
  const double a2 = a.high - a1;
  const double b2 = b.high - b1;
  const double product = a.high * b.high;
  const double error = a1 * b1 - product + a1 * b2 + a2 * b1 + a2 * b2;
  return {product, error + (a.high * b.low + a.low * b.high)};
}

// exp(x) = fraction * 2^exponent.
struct Scaled {
  double fraction;
  int64_t exponent;
};

// Branch-free, so that it vectorises. |r| <= ln(2)/2, where the Taylor terms past r^13 are under 2^-57.
WS_SHARED Scaled reducedExp(Wide x) {
  const double shifted = x.high * kLog2E + kRounder;
  const double k = shifted - kRounder;
  const double a = x.high - k * kLn2High;
  const double b = x.low - k * kLn2Low;
  const double r = a + b;
  double series = 1.0 / 6227020800;
  series = series * r + 1.0 / 479001600;
  series = series * r + 1.0 / 39916800;
  series = series * r + 1.0 / 3628800;
  series = series * r + 1.0 / 362880;
  series = series * r + 1.0 / 40320;
  series = series * r + 1.0 / 5040;
  series = series * r + 1.0 / 720;
  series = series * r + 1.0 / 120;
  series = series * r + 1.0 / 24;
  series = series * r + 1.0 / 6;
  series = series * r + 1.0 / 2;
  const double head = 1 + r;
  const double tail = (1 - head + r) + (r * r * series + (a - r + b) * head);
  return {head + tail, static_cast<int64_t>(std::bit_cast<uint64_t>(shifted) - std::bit_cast<uint64_t>(kRounder))};
}

WS_SHARED Value exponential(Wide x) {
  if (x.high > kExpLimit) return kNumberError;
  if (x.high < kExpFloor) return kZero;
  const Scaled scaled = reducedExp(x);
  const int64_t half = scaled.exponent >> 1;  // 2^1024 itself is no double.
  return fromNumber(scaled.fraction * twoTo(half) * twoTo(scaled.exponent - half));
}

// For x > 0, good to about 66 bits. With x = m * 2^k and s = (m - 1) / (m + 1), log m = 2s + 2s^3/3 + 2s^5/5 + ...
WS_SHARED Wide wideLog(double x) {
  const bool tiny = x < 1e-300;
  const double normal = tiny ? x * 0x1p54 : x;
  const int32_t below = binaryExponent(normal);
  const auto mantissa = std::bit_cast<double>((std::bit_cast<uint64_t>(normal) & ~(0xFFFULL << 52)) | 1023ULL << 52);
  const bool upper = mantissa > 1.4142135623730951;
  const double f = (upper ? mantissa / 2 : mantissa) - 1;
  const double k = below + (upper ? 1.0 : 0.0) - (tiny ? 54.0 : 0.0);

  const double divisor = 2 + f;
  const double quotient = f / divisor;
  const Wide back = wideMultiply({quotient, 0}, {divisor, 2 - divisor + f});
  const Wide s{quotient, (f - back.high - back.low) / divisor};
  const Wide z = wideMultiply(s, s);
  double series = 0;
  WS_UNROLL
  for (int odd = 27; odd >= 5; odd -= 2) series = (series + 2.0 / odd) * z.high;
  const Wide third = wideAdd({2.0 / 3, 3.700743415417188e-17}, {series, 0});
  return wideAdd({k * kLn2High, k * kLn2Low}, wideMultiply(s, wideAdd({2, 0}, wideMultiply(z, third))));
}

WS_SHARED Value logarithm(double x) { return x > 0 ? fromNumber(wideLog(x).high) : kNumberError; }

// For the middle of a calculation, where what is out of range must be the Infinity or NaN that it is in the reference.
WS_SHARED double orInfinity(Value positive) { return isNumber(positive) ? numberOf(positive) : kInfinity; }
WS_SHARED_APART double realExp(double x) { return orInfinity(exponential({x, 0})); }
WS_SHARED_APART double realLog(double x) { return x > 0 && x < kInfinity ? wideLog(x).high : kNotANumber; }

WS_SHARED bool isOdd(double x) { return x - 2 * std::floor(x / 2) == 1; }

WS_SHARED Value positivePower(double x, double y) {
  if (x == 1) return fromNumber(1);
  if (y == 0.5) return fromNumber(std::sqrt(x));
  const Wide log = wideLog(x);
  // Splitting a huge y would overflow, and the result is out of range anyway.
  if (std::fabs(y * log.high) > kExpLimit) return exponential({y * log.high, 0});
  return exponential(wideMultiply({y, 0}, log));
}

WS_SHARED Value power(double x, double y) {
  if (y == 2) return fromNumber(x * x);
  if (x > 0) return positivePower(x, y);
  if (x == 0) return y > 0 ? kZero : y == 0 ? kNumberError : kDivisionError;
  // A negative base takes whole powers and odd roots.
  const bool whole = y == std::floor(y);
  if (!whole && !isOdd(1 / y)) return kNumberError;
  const Value magnitude = positivePower(-x, y);
  return isNumber(magnitude) && (!whole || isOdd(y)) ? fromNumber(-numberOf(magnitude)) : magnitude;
}

// Of a positive x.
WS_SHARED_APART double realPower(double x, double y) {
  return orInfinity(y == 2 ? fromNumber(x * x) : positivePower(x, y));
}

}  // namespace warpsheet::sheet
