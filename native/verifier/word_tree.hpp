#pragma once

#include <array>
#include <utility>

#include "native/verifier/metrics.hpp"

namespace warpsheet::verifier {

constexpr size_t kMaxAxes = 32;
using Digits = std::array<int32_t, kMaxAxes>;

inline Digits digitsOf(int64_t index, std::span<const int32_t> axes) {
  Digits digits{};
  for (size_t axis = axes.size(); axis-- > 0; index /= axes[axis]) digits[axis] = index % axes[axis];
  return digits;
}

// The words as a trie over the axes that name a slab, so that a slab hears only of those that can reach it.
template <Metric metric>
class WordTree {
 public:
  WordTree(std::vector<int32_t> axes, int32_t slabPoints, std::span<const double> words)
      : axes_(std::move(axes)), levels_(axes_.size()) {
    Digits last{};
    for (const double word : words) {
      const auto index = static_cast<int64_t>(word);
      const Digits digits = digitsOf(index / slabPoints, axes_);
      size_t shared = 0;
      while (!places_.empty() && shared < axes_.size() && digits[shared] == last[shared]) ++shared;
      for (size_t axis = shared; axis < axes_.size(); ++axis) levels_[axis].push_back({digits[axis], sizeOf(axis + 1)});
      places_.push_back(index % slabPoints);
      last = digits;
    }
    roots_ = sizeOf(0);
    // One more on each level marks where the children of its last branch end.
    for (size_t axis = 0; axis < axes_.size(); ++axis) levels_[axis].push_back({0, sizeOf(axis + 1)});
  }

  // Calls `visit` with the place of each word that reaches the slab, and the radius that is left when it gets there.
  template <class Visit>
  void forEachReaching(int64_t slab, int32_t radius, const Visit& visit) const {
    descend(digitsOf(slab, axes_), 0, 0, roots_, radius, visit);
  }

 private:
  struct Branch {
    int32_t digit;
    uint32_t firstChild;
  };

  [[nodiscard]] uint32_t sizeOf(size_t level) const {
    return level < levels_.size() ? levels_[level].size() : places_.size();
  }

  template <class Visit>
  void descend(const Digits& slab, size_t axis, uint32_t first, uint32_t end, int32_t radius,
               const Visit& visit) const {
    if (axis == axes_.size()) {
      for (uint32_t word = first; word < end; ++word) visit(places_[word], radius);
      return;
    }
    const std::vector<Branch>& level = levels_[axis];
    for (uint32_t at = first; at < end; ++at) {
      const int32_t distance = Rules<metric>::distance(level[at].digit, slab[axis], axes_[axis]);
      if (distance > radius) continue;
      const int32_t left = Rules<metric>::leftAfter(radius, distance);
      descend(slab, axis + 1, level[at].firstChild, level[at + 1].firstChild, left, visit);
    }
  }

  std::vector<int32_t> axes_;
  std::vector<std::vector<Branch>> levels_;
  std::vector<int32_t> places_;
  uint32_t roots_ = 0;
};

}  // namespace warpsheet::verifier
