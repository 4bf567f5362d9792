#pragma once

#include <span>
#include <vector>

#include "native/covering/semantics/ball.hpp"
#include "native/covering/space.hpp"

namespace warpsheet::covering {

// Walks the balls of a space. Threads may share one, each with its own `offsets`.
class Balls {
 public:
  // Throws a Refusal if the tables would be too large.
  explicit Balls(const Space& space);

  // Calls `visit` once with each point that `centre` covers, which are also the points that cover it.
  template <class Visit>
  void forEach(Point centre, std::vector<int64_t>& offsets, Visit visit) const {
    resolve(centre, offsets);
    for (const Block& block : blocks_) walk(block, centre, offsets.data(), visit);
  }

  // The two halves of `forEach`, for those who share out the blocks.
  void resolve(Point centre, std::vector<int64_t>& offsets) const;
  template <class Visit>
  static void walk(const Block& block, Point centre, const int64_t* offsets, Visit visit) {
    for (uint32_t high = block.firstHigh; high < block.firstHigh + block.highs; ++high) {
      const int64_t row = static_cast<int64_t>(centre) + offsets[high];
      for (uint32_t low = 0; low < block.lows; ++low) {
        const int64_t point = row + offsets[low];
        if (point >= 0) visit(static_cast<Point>(point));
      }
    }
  }

  [[nodiscard]] std::span<const AxisLayout> axes() const { return axes_; }
  // The low part, and then the high part.
  [[nodiscard]] std::span<const Shift> shifts() const { return shifts_; }
  [[nodiscard]] std::span<const Block> blocks() const { return blocks_; }

 private:
  std::vector<uint32_t> appendPart(const Space& space, size_t firstAxis, size_t endAxis);

  std::vector<AxisLayout> axes_;
  std::vector<Shift> shifts_;
  std::vector<Block> blocks_;
};

}  // namespace warpsheet::covering
