// The standard normal distribution. The twin is electron/workbook/numeric/normal.ts, with the parts of probability.ts
// and gamma.ts that it uses, for the one shape of 1/2.
#pragma once

#include "native/sheet/semantics/elementary.hpp"

namespace warpsheet::sheet {

constexpr double kRootTwoPi = 2.5066282746310002;
constexpr double kRootPi = 1.7724538509055159;
constexpr double kRootHalf = 0.7071067811865476;
// The logarithm of (1/2)! over Stirling's approximation to it, as the reference rounds it.
constexpr double kStirlingErrorAtHalf = 0.15342640972002733;
// Under this erf is a straight line, and the square might underflow.
constexpr double kLinearBelow = 1e-9;
// Twice as many as the continued fraction needs anywhere.
constexpr int kMostNormalTerms = 200;

// The chances below and above a point.
struct Tails {
  double lower;
  double upper;
};

// sqrt(mean) exp(-mean) / (1/2)!
WS_SHARED double poissonTermAtHalf(double mean) {
  const double v = (0.5 - mean) / (0.5 + mean);
  double series = 0;
  WS_UNROLL
  for (int odd = 19; odd >= 3; odd -= 2) series = (series + 1.0 / odd) * v * v;
  const double deviance = std::fabs(v) > 0.1 ? 0.5 * realLog(0.5 / mean) + mean - 0.5 : (0.5 - mean) * v + v * series;
  return realExp(-kStirlingErrorAtHalf - deviance) / kRootPi;
}

// erf and erfc of the root of x, which is positive.
WS_SHARED Tails gammaTailsAtHalf(double x) {
  const double front = x < kInfinity ? poissonTermAtHalf(x) : 0;
  if (front == 0) return {1, 0};
  if (x < 1.5) {
    double sum = 1;
    for (double n = 1, term = x / 1.5; sum + term != sum; term *= x / (0.5 + ++n)) sum += term;
    const double lower = std::fmin(front * sum, 1.0);
    return {lower, 1 - lower};
  }
  // Lentz's method.
  const double first = x - 0.5 + 1;
  double fraction = first;
  double c = first;
  double d = 0;
  for (int n = 1; n < kMostNormalTerms; ++n) {
    const double numerator = n * (0.5 - n);
    const double denominator = first + 2 * n;
    c = denominator + numerator / c;
    d = 1 / (denominator + numerator * d);
    fraction *= c * d;
    if (std::fabs(c * d - 1) > 0x1p-52) continue;
    const double upper = 0.5 * front / fraction;
    return {1 - upper, upper};
  }
  return {kNotANumber, kNotANumber};
}

WS_SHARED Value normalBelow(double z) {
  const double x = -z * kRootHalf;
  if (std::fabs(x) < kLinearBelow) return fromNumber((1 - 2 * x / kRootPi) / 2);
  const Tails tails = gammaTailsAtHalf(x * x);
  const Value chance = fromNumber((x < 0 ? 1 + tails.lower : tails.upper) / 2);
  return isNumber(chance) ? chance : kNeedsReference;
}

WS_SHARED double normalDensity(double z) { return realExp(-z * z / 2) / kRootTwoPi; }

// The coefficients begin with the constant.
template <class... Higher>
WS_SHARED double polynomial(double x, double constant, Higher... higher) {
  if constexpr (sizeof...(higher) == 0) {
    return constant;
  } else {
    return polynomial(x, higher...) * x + constant;
  }
}

// The coefficients here and below are those of Michael Wichura's algorithm AS 241 (1988).
WS_SHARED double centralQuantile(double offset) {
  const double x = 0.180625 - offset * offset;
  return offset * (polynomial(x, 3.3871328727963665, 133.14166789178438, 1971.5909503065513, 13731.69376550946,
                              45921.95393154987, 67265.7709270087, 33430.57558358813, 2509.0809287301227) /
                   polynomial(x, 1, 42.31333070160091, 687.1870074920579, 5394.196021424751, 21213.794301586597,
                              39307.89580009271, 28729.085735721943, 5226.495278852854));
}

WS_SHARED double nearTailQuantile(double x) {
  return polynomial(x, 1.4234371107496835, 4.630337846156546, 5.769497221460691, 3.6478483247632045, 1.2704582524523684,
                    0.2417807251774506, 0.022723844989269184, 0.0007745450142783414) /
         polynomial(x, 1, 2.053191626637759, 1.6763848301838038, 0.6897673349851, 0.14810397642748008,
                    0.015198666563616457, 0.0005475938084995345, 1.0507500716444169e-9);
}

WS_SHARED double farTailQuantile(double x) {
  return polynomial(x, 6.657904643501103, 5.463784911164114, 1.7848265399172913, 0.29656057182850487,
                    0.026532189526576124, 0.0012426609473880784, 2.7115555687434876e-5, 2.0103343992922881e-7) /
         polynomial(x, 1, 0.599832206555888, 0.1369298809227358, 0.014875361290850615, 0.0007868691311456133,
                    1.8463183175100548e-5, 1.421511758316446e-7, 2.0442631033899397e-15);
}

constexpr double kCentralOffset = 0.425;

// NaN unless p is strictly between 0 and 1.
WS_SHARED double normalQuantile(double p) {
  const double offset = p - 0.5;
  if (std::fabs(offset) <= kCentralOffset) return centralQuantile(offset);
  const double depth = std::sqrt(-realLog(std::fmin(p, 1 - p)));
  return std::copysign(depth <= 5 ? nearTailQuantile(depth - 1.6) : farTailQuantile(depth - 5), offset);
}

}  // namespace warpsheet::sheet
