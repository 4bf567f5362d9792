#pragma once

#include <vector>

#include "native/covering/space.hpp"

namespace warpsheet::covering {

// Takes the digit d on axis i to the digit `values[i][d]` on axis `coordinates[i]`.
struct Isometry {
  std::vector<uint32_t> coordinates;
  std::vector<std::vector<uint32_t>> values;

  [[nodiscard]] Point imageOf(const Space& space, Point point) const {
    Point image = 0;
    for (size_t axis = values.size(); axis-- > 0; point /= values[axis].size()) {
      image += values[axis][point % values[axis].size()] * space.axes[coordinates[axis]].stride;
    }
    return image;
  }

  // The image of every point of a space with fewer than 2^32.
  [[nodiscard]] std::vector<uint32_t> table(const Space& space) const {
    std::vector<uint32_t> images(space.points);
    size_t filled = 1;
    for (size_t axis = values.size(); axis-- > 0; filled *= values[axis].size()) {
      for (size_t digit = values[axis].size(); digit-- > 0;) {
        const auto offset = static_cast<uint32_t>(values[axis][digit] * space.axes[coordinates[axis]].stride);
        for (size_t low = 0; low < filled; ++low) images[digit * filled + low] = images[low] + offset;
      }
    }
    return images;
  }
};

}  // namespace warpsheet::covering
