#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "native/covering/semantics/ball.hpp"
#include "native/covering/space.hpp"

namespace warpsheet::covering {

// Works out how far each shift moves this centre.
void resolve(const BallTables& ball, Point centre, std::vector<int64_t>& offsets);

// Visits the points of a block from `begin` to `end`, less those that lie outside the space.
template <class Visit>
void walk(const Block& block, uint64_t begin, uint64_t end, Point centre, const int64_t* offsets, Visit visit) {
  const int64_t* high = offsets + block.firstHigh + begin / block.lows;
  uint64_t low = begin % block.lows;
  for (uint64_t left = end - begin; left > 0; ++high, low = 0) {
    const int64_t row = static_cast<int64_t>(centre) + *high;
    const uint64_t last = std::min<uint64_t>(block.lows, low + left);
    for (left -= last - low; low < last; ++low) {
      const int64_t point = row + offsets[low];
      if (point >= 0) visit(static_cast<Point>(point));
    }
  }
}

// Walks the balls of a space. Threads may share one, each with its own `offsets`.
class Balls {
 public:
  // Throws a Refusal if the tables would be too large.
  explicit Balls(const Space& space);
  static uint64_t shiftCount(const Space& space);

  // Calls `visit` once with each point that `centre` covers, which are also the points that cover it.
  template <class Visit>
  void forEach(Point centre, std::vector<int64_t>& offsets, Visit visit) const {
    resolve(tables(), centre, offsets);
    for (const Block& block : blocks_) walk(block, 0, block.points(), centre, offsets.data(), visit);
  }

  [[nodiscard]] std::span<const AxisLayout> axes() const { return axes_; }
  // The low part, and then the high part.
  [[nodiscard]] std::span<const Shift> shifts() const { return shifts_; }
  [[nodiscard]] std::span<const Block> blocks() const { return blocks_; }
  [[nodiscard]] BallTables tables() const;

 private:
  std::vector<uint32_t> appendPart(const Space& space, size_t firstAxis, size_t endAxis);

  std::vector<AxisLayout> axes_;
  std::vector<Shift> shifts_;
  std::vector<Block> blocks_;
  uint64_t pieces_ = 0;
};

}  // namespace warpsheet::covering
