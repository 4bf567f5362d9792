// Sine, cosine and arctangent from IEEE arithmetic alone. The twin is electron/workbook/numeric/circular.ts.
#pragma once

#include <numbers>

#include "native/sheet/semantics/rounding.hpp"

namespace warpsheet::sheet {

constexpr double kPi = std::numbers::pi;
// Excel refuses angles from this on.
constexpr double kAngleLimit = 0x1p27;

// The sine of x plus some quarter turns, or NaN past the limit. Branch-free, so that it vectorises.
WS_SHARED double turnedSine(double x, double quarterTurns) {
  const double nearest = roundHalfUp(x / (kPi / 2));
  // Pi/2 in pieces of 24 bits, whose products with `nearest` are exact.
  const double rest = x - nearest * 1.570796251296997 - nearest * 7.549789415861596e-8 -
                      nearest * 5.390302529957765e-15 - nearest * 3.282003415807913e-22 -
                      nearest * 1.270655753080676e-29;
  const double turns = nearest + quarterTurns;
  const double odd = turns - 2 * std::floor(turns / 2);
  double tail = 0;
  WS_UNROLL
  for (int k = 20; k >= 2; k -= 2) tail = -(rest * rest) / ((k - odd) * (k - odd + 1)) * (1 + tail);
  const double lead = odd == 0 ? rest : 1;
  const double size = lead + lead * tail;
  const double sine = turns - 4 * std::floor(turns / 4) < 2 ? size : -size;
  return std::fabs(x) < kAngleLimit ? sine : kNotANumber;
}

WS_SHARED double arctangent(double x) {
  const double size = std::fabs(x) > 1 ? 1 / std::fabs(x) : std::fabs(x);
  const bool folds = size > std::numbers::sqrt2 - 1;
  const double small = folds ? (size - 1) / (size + 1) : size;
  double tail = 0;
  WS_UNROLL
  for (int odd = 45; odd >= 3; odd -= 2) tail = -small * small * (1.0 / odd + tail);
  const double angle = (folds ? kPi / 4 : 0) + (small + small * tail);
  return std::copysign(std::fabs(x) > 1 ? kPi / 2 - angle : angle, x);
}

// Of a point, above -pi and up to pi.
WS_SHARED Value angleOf(double x, double y) {
  if (x == 0) return y == 0 ? kDivisionError : fromNumber(signOf(y) * kPi / 2);
  return fromNumber(arctangent(y / x) + (x > 0 ? 0 : y < 0 ? -kPi : kPi));
}

WS_SHARED Value angleOfSide(double side, bool adjacent) {
  if (std::fabs(side) > 1) return kNumberError;
  const double other = std::sqrt((1 - side) * (1 + side));
  return angleOf(adjacent ? side : other, adjacent ? other : side);
}

}  // namespace warpsheet::sheet
