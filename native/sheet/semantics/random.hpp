// Threefry-2x32 with 20 rounds. The twin is electron/workbook/numeric/threefry.ts.
#pragma once

#include <algorithm>

#include "native/sheet/semantics/elementary.hpp"

namespace warpsheet::sheet {

struct Words {
  uint32_t x;
  uint32_t y;
};

WS_SHARED Words threefry(Words key, Words counter) {
  const uint32_t keys[3] = {key.x, key.y, key.x ^ key.y ^ 0x1BD11BDA};
  const int rotations[8] = {13, 15, 26, 6, 17, 29, 16, 24};
  uint32_t x = counter.x + key.x;
  uint32_t y = counter.y + key.y;
  WS_UNROLL
  for (uint32_t round = 0; round < 20; ++round) {
    const int rotation = rotations[round % 8];
    x += y;
    y = (y << rotation | y >> (32 - rotation)) ^ x;
    if (round % 4 < 3) continue;
    const uint32_t injection = (round + 1) / 4;
    x += keys[injection % 3];
    y += keys[(injection + 1) % 3] + injection;
  }
  return {x, y};
}

// The low bits of a whole number. Unlike a cast, this is defined for every double, and it vectorises.
WS_SHARED uint32_t wordOf(double whole) { return static_cast<uint32_t>(std::bit_cast<uint64_t>(whole + kRounder)); }

// An odd multiple of 2^-53, and so never 0 or 1.
WS_SHARED double uniform(double edition, double stream, double row, double draw) {
  const auto [high, low] = threefry({wordOf(edition), wordOf(stream)}, {wordOf(row), wordOf(draw)});
  return std::bit_cast<double>(1023ULL << 52 | uint64_t{high} << 20 | low >> 12) - 1 + 0x1p-53;
}

WS_SHARED Value wholeBetween(double bottom, double top, double share) {
  if (bottom > top) return kNumberError;
  const double lowest = std::ceil(bottom);
  return fromNumber(lowest + std::floor(share * (std::max(lowest, std::floor(top)) - lowest + 1)));
}

}  // namespace warpsheet::sheet
