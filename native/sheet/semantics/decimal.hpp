// The places where Excel treats a double as 15 decimal digits. The twin is electron/workbook/numeric/decimal.ts.
#pragma once

#include <algorithm>

#include "native/sheet/semantics/elementary.hpp"

namespace warpsheet::sheet {

constexpr int32_t kExactPowersOfTen = 22;
// Numbers further apart than this share cannot agree to 15 digits.
constexpr double kNear = 1e-14;

// x * 10^k, rounded once while |k| <= 22.
WS_SHARED double scaleByTen(double x, int32_t k) {
  for (; k > kExactPowersOfTen; k -= kExactPowersOfTen) x *= 1e22;
  for (; k < -kExactPowersOfTen; k += kExactPowersOfTen) x /= 1e22;
  const int32_t n = k < 0 ? -k : k;
  const double factor = ((n & 1) != 0 ? 1e1 : 1) * ((n & 2) != 0 ? 1e2 : 1) * ((n & 4) != 0 ? 1e4 : 1) *
                        ((n & 8) != 0 ? 1e8 : 1) * ((n & 16) != 0 ? 1e16 : 1);
  return k < 0 ? x / factor : x * factor;
}

// The decimal places that leave a positive x with 15 significant digits.
WS_SHARED int32_t significantPlaces(double x) {
  const auto estimate = static_cast<int32_t>(std::floor(binaryExponent(x) * 0.3010299956639812));
  return 14 - (scaleByTen(x, -estimate - 1) >= 1 ? estimate + 1 : estimate);
}

WS_SHARED double digitsAt(double x, int32_t places) { return std::floor(scaleByTen(x, places) + 0.5); }

WS_SHARED int compareNumbers(double a, double b) {
  if (a == b) return 0;
  const double larger = std::max(std::fabs(a), std::fabs(b));
  if (std::fabs(a - b) <= larger * kNear) {
    const int32_t places = significantPlaces(larger);
    if (digitsAt(std::fabs(a), places) == digitsAt(std::fabs(b), places)) return 0;
  }
  return a < b ? -1 : 1;
}

// A formula's last addition gives zero when it leaves under 8 units in the last place of its left operand.
WS_SHARED double snapToZero(double result, double left) {
  const auto binade = std::bit_cast<double>(std::bit_cast<uint64_t>(left) & 0x7FFULL << 52);
  return std::fabs(result) < binade * 0x1p-49 ? 0 : result;
}

// Halves go away from zero, judged on the 15 digits that people see: 2.675 rounds to 2.68.
WS_SHARED double roundDecimal(double x, double requestedPlaces) {
  if (x == 0) return 0;
  const auto places = static_cast<int32_t>(std::clamp(requestedPlaces, -400.0, 400.0));
  const int32_t significant = significantPlaces(std::fabs(x));
  if (places > significant) return x;
  if (significant - places > 15) return 0;
  const double unit = scaleByTen(1, significant - places);
  const double rounded = scaleByTen(std::floor((digitsAt(std::fabs(x), significant) + unit / 2) / unit), -places);
  return x < 0 ? -rounded : rounded;
}

// What x is once it has been written with 15 digits and read back. Deferred where a power of ten is not exact.
WS_SHARED Value throughText(double x) {
  if (x == 0) return kZero;
  const int32_t places = significantPlaces(std::fabs(x));
  if (places < 0 || places > kExactPowersOfTen) return kNeedsReference;
  const double scale = scaleByTen(1, places);
  const Wide exact = wideMultiply({std::fabs(x), 0}, {scale, 0});
  const double whole = std::floor(exact.high);
  const bool roundsUp = exact.high - whole - 0.5 + exact.low >= 0;
  return fromNumber(std::copysign((roundsUp ? whole + 1 : whole) / scale, x));
}

// Exact, with the sign of the divisor.
WS_SHARED Value modulo(double x, double y) {
  if (y == 0) return kDivisionError;
  // Whole numbers are the usual case, and for them this is exact and far quicker than fmod.
  if (x == std::floor(x) && y == std::floor(y) && std::fabs(x) < 0x1p51 && std::fabs(y) < 0x1p51) {
    return fromNumber(x - y * std::floor(x / y));
  }
  const double remainder = std::fmod(x, y);
  return fromNumber(remainder != 0 && (remainder < 0) != (y < 0) ? remainder + y : remainder);
}

}  // namespace warpsheet::sheet
