// Rounding in a chosen direction. The twins are numeric/decimal.ts and functions/multiples.ts in electron/workbook.
#pragma once

#include "native/sheet/semantics/decimal.hpp"

namespace warpsheet::sheet {

enum class Rounding : uint8_t { Down, Up, Nearest };

WS_SHARED double signOf(double x) { return x > 0 ? 1 : x < 0 ? -1 : 0; }

// As JavaScript's Math.round.
WS_SHARED double roundHalfUp(double x) { return x - std::floor(x) >= 0.5 ? std::floor(x) + 1 : std::floor(x); }

// Rounds the magnitude up or down, judged on the 15 digits that people see.
WS_SHARED double cutDecimal(double x, double requestedPlaces, Rounding rounding) {
  if (x == 0) return 0;
  const auto places = static_cast<int32_t>(std::clamp(requestedPlaces, -400.0, 400.0));
  const int32_t significant = significantPlaces(std::fabs(x));
  if (places > significant) return x;
  const double units = digitsAt(std::fabs(x), significant) / scaleByTen(1, std::min(significant - places, 16));
  return signOf(x) * scaleByTen(rounding == Rounding::Up ? std::ceil(units) : std::floor(units), -places);
}

// A count of steps that is whole to 15 digits is whole, so 0.3 is a multiple of 0.1.
WS_SHARED double toMultiple(double x, double step, Rounding rounding) {
  if (step == 0) return 0;
  const double steps = x / step;
  if (std::fabs(steps) == kInfinity) return steps;
  if (compareNumbers(steps, roundHalfUp(steps)) == 0) return step * roundHalfUp(steps);
  if (rounding == Rounding::Nearest) return step * roundDecimal(steps, 0);
  return step * (rounding == Rounding::Up ? std::ceil(steps) : std::floor(steps));
}

// FLOOR, CEILING and MROUND.
WS_SHARED Value signedMultiple(double x, double step, Rounding rounding) {
  if (rounding == Rounding::Down && step == 0 && x != 0) return kDivisionError;
  if ((x > 0 && step < 0) || (rounding == Rounding::Nearest && x < 0 && step > 0)) return kNumberError;
  return fromNumber(toMultiple(x, step, rounding));
}

// FLOOR.MATH and its kind.
WS_SHARED Value signlessMultiple(double x, double step, bool mirrors, Rounding rounding) {
  const double sign = x < 0 && mirrors ? -1 : 1;
  return fromNumber(sign * toMultiple(sign * x, std::fabs(step), rounding));
}

}  // namespace warpsheet::sheet
