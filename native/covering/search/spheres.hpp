// Distances and spheres in a space whose axes are all flat, and whose points are fewer than 2^32.
#pragma once

#include <bit>
#include <span>
#include <vector>

#include "native/covering/space.hpp"

namespace warpsheet::covering {

constexpr uint32_t kNoAxis = ~0U;

// The digits of a point in bit fields, the last axis lowest.
class DigitFields {
 public:
  explicit DigitFields(const Space& space) : axisAt_(64) {
    int shift = 0;
    fields_.resize(space.axes.size());
    for (size_t axis = space.axes.size(); axis-- > 0;) {
      const uint32_t size = space.axes[axis].size;
      const int bits = std::bit_width(size - 1);
      fields_[axis] = {shift, ((uint64_t{1} << bits) - 1) << shift};
      std::vector<uint64_t>& half = lows_.size() * lows_.size() < space.points && highs_.size() == 1 ? lows_ : highs_;
      for (size_t low = 0, added = half.size() * (size - 1); low < added; ++low)
        half.push_back(half[low] + (uint64_t{1} << shift));
      shift += bits;
      const uint64_t top = std::bit_floor(fields_[axis].mask);
      tops_ |= top;
      axisAt_[std::countr_zero(top)] = axis;
    }
  }

  [[nodiscard]] uint64_t pack(uint32_t point) const {
    const auto lows = static_cast<uint32_t>(lows_.size());
    return highs_[point / lows] | lows_[point % lows];
  }
  [[nodiscard]] uint32_t digit(uint64_t packed, uint32_t axis) const {
    return (packed & fields_[axis].mask) >> fields_[axis].shift;
  }

  // These have the top bit of each such field.
  [[nodiscard]] uint64_t differing(uint64_t first, uint64_t second) const {
    const uint64_t bits = first ^ second;
    return (((bits & ~tops_) + ~tops_) | bits) & tops_;
  }
  [[nodiscard]] uint64_t others(uint64_t axes) const { return tops_ & ~axes; }

  template <class Visit>
  void forEachAxis(uint64_t axes, Visit visit) const {
    for (; axes != 0; axes &= axes - 1) visit(axisAt_[std::countr_zero(axes)]);
  }

 private:
  struct Field {
    int shift;
    uint64_t mask;
  };

  std::vector<Field> fields_;
  std::vector<uint32_t> axisAt_;
  uint64_t tops_ = 0;
  std::vector<uint64_t> lows_{0};
  std::vector<uint64_t> highs_{0};
};

// The spheres around a point, as sums of an offset in the first axes and one in the rest.
class Spheres {
 public:
  Spheres(const Space& space, const DigitFields& digits, uint32_t radius) : space_(space), digits_(digits) {
    for (auto& half : halves_) half.resize(radius + 1);
  }

  // The spheres lie in the axes but the fixed one, so they serve for any digit there.
  void centreOn(uint64_t packed, uint32_t fixedAxis) {
    for (auto& half : halves_) {
      for (auto& offsets : half) offsets.clear();
      half[0].push_back(0);
    }
    for (uint32_t axis = space_.axes.size(), taken = 0; axis-- > 0;) {
      if (axis == fixedAxis) continue;
      auto& half = halves_[2 * taken++ < space_.axes.size() ? 1 : 0];
      const uint32_t own = digits_.digit(packed, axis);
      for (size_t distance = half.size(); distance-- > 1;) {
        for (uint32_t digit = 0; digit < space_.axes[axis].size; ++digit) {
          if (digit == own) continue;
          const uint32_t step = (digit - own) * space_.axes[axis].stride;
          for (const uint32_t offset : half[distance - 1]) half[distance].push_back(offset + step);
        }
      }
    }
  }

  // Returns how many points there were.
  template <class Visit>
  size_t forEach(uint32_t centre, uint32_t distance, Visit visit) const {
    size_t points = 0;
    for (uint32_t part = 0; part <= distance; ++part) {
      const std::span<const uint32_t> lows = halves_[1][distance - part];
      for (const uint32_t high : halves_[0][part]) {
        for (const uint32_t low : lows) visit(centre + high + low);
      }
      points += halves_[0][part].size() * lows.size();
    }
    return points;
  }

 private:
  const Space& space_;
  const DigitFields& digits_;
  std::vector<std::vector<uint32_t>> halves_[2];  // By distance. Offsets wrap round 2^32.
};

}  // namespace warpsheet::covering
