// The four metrics, one axis at a time.
#pragma once

#include <algorithm>
#include <cstdlib>

#include "native/verifier/verifier.hpp"

namespace warpsheet::verifier {

template <Metric metric>
struct Rules {
  static constexpr bool kWraps = metric == Metric::kLee || metric == Metric::kTorus;
  // Under Chebyshev's metric each axis has the whole radius. Under the others the axes share it.
  static constexpr bool kSharesRadius = metric == Metric::kHamming || metric == Metric::kLee;

  static int32_t distance(int32_t from, int32_t to, int32_t size) {
    const int32_t apart = std::abs(from - to);
    if (metric == Metric::kHamming) return std::min(apart, 1);
    return kWraps ? std::min(apart, size - apart) : apart;
  }

  // What is left of a radius for the other axes, after a move within it on this one.
  static int32_t leftAfter(int32_t radius, int32_t distance) { return kSharesRadius ? radius - distance : radius; }

  // Calls `visit` once for each other digit within a radius of one or more.
  template <class Visit>
  static void forEachNear(int32_t digit, int32_t size, int32_t radius, Visit visit) {
    const int32_t reach = metric == Metric::kHamming ? size : radius;
    const int32_t below = std::min(reach, kWraps ? (size - 1) / 2 : digit);
    const int32_t above = std::min(reach, kWraps ? size / 2 : size - 1 - digit);
    for (int32_t other = digit - below; other < digit; ++other) visit(kWraps && other < 0 ? other + size : other);
    for (int32_t other = digit + above; other > digit; --other) visit(kWraps && other >= size ? other - size : other);
  }
};

}  // namespace warpsheet::verifier
