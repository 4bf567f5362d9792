#include "native/covering/balls.hpp"

#include <algorithm>
#include <numeric>

namespace warpsheet::covering {
namespace {

constexpr double kMaxShifts = 1 << 24;
// A ball this small is one block, since a second table would save less than its loops cost.
constexpr double kSmallBall = 64;

// How many shifts the first 0, 1, 2... of these axes have between them.
template <class Iterator>
std::vector<double> shiftCounts(Iterator axis, Iterator end, uint32_t budget) {
  std::vector<double> counts{1};
  std::vector<double> spending(budget + 1);
  spending[0] = 1;
  for (; axis != end; ++axis) {
    std::vector<double> next(spending.size());
    for (const Run& run : axis->runs) {
      for (uint32_t spent = run.cost; spent <= budget; ++spent)
        next[spent] += spending[spent - run.cost] * run.length();
    }
    spending = std::move(next);
    counts.push_back(std::reduce(spending.begin(), spending.end()));
  }
  return counts;
}

struct Split {
  size_t highAxes;
  double shifts;
};

Split cheapestSplit(const Space& space) {
  const size_t axes = space.axes.size();
  const auto highs = shiftCounts(space.axes.begin(), space.axes.end(), space.budget);
  const auto lows = shiftCounts(space.axes.rbegin(), space.axes.rend(), space.budget);
  Split best{0, highs[0] + lows[axes]};
  for (size_t highAxes = 1; highAxes < axes && lows[axes] > kSmallBall; ++highAxes) {
    const double shifts = highs[highAxes] + lows[axes - highAxes];
    if (shifts < best.shifts) best = {highAxes, shifts};
  }
  return best;
}

}  // namespace

Balls::Balls(const Space& space) {
  for (const Axis& axis : space.axes) axes_.push_back({axis.stride, axis.size, axis.wraps ? 1U : 0U});
  const auto [split, shifts] = cheapestSplit(space);
  if (shifts > kMaxShifts) throw Refusal("The balls of this cell are too large to walk.");
  const auto lowCosts = appendPart(space, split, space.axes.size());
  const auto highCosts = appendPart(space, 0, split);
  for (auto first = highCosts.begin(); first != highCosts.end();) {
    const auto end = std::upper_bound(first, highCosts.end(), *first);
    const auto lows = std::ranges::upper_bound(lowCosts, space.budget - *first) - lowCosts.begin();
    blocks_.push_back({static_cast<uint32_t>(lowCosts.size() + (first - highCosts.begin())),
                       static_cast<uint32_t>(end - first), static_cast<uint32_t>(lows), pieces_});
    pieces_ += (blocks_.back().points() + kPiecePoints - 1) / kPiecePoints;
    first = end;
  }
}

uint64_t Balls::shiftCount(const Space& space) { return static_cast<uint64_t>(cheapestSplit(space).shifts); }

BallTables Balls::tables() const {
  const auto countOf = [](const auto& list) { return static_cast<uint32_t>(list.size()); };
  return {axes_.data(), shifts_.data(), blocks_.data(), countOf(axes_), countOf(shifts_), countOf(blocks_), pieces_};
}

// Returns the cost of each shift. Those of one cost keep the order of their making, so a parent precedes its children.
std::vector<uint32_t> Balls::appendPart(const Space& space, size_t firstAxis, size_t endAxis) {
  std::vector<Shift> made{{0, 0, 0}};
  std::vector<uint32_t> costs{0};
  for (auto axis = static_cast<uint32_t>(firstAxis); axis < endAxis; ++axis) {
    const auto parents = static_cast<uint32_t>(made.size());
    for (uint32_t parent = 0; parent < parents; ++parent) {
      for (const Run& run : space.axes[axis].runs) {
        const uint32_t cost = costs[parent] + run.cost;
        for (int32_t amount = run.lowest; amount <= run.highest && cost <= space.budget; ++amount) {
          if (amount == 0) continue;
          made.push_back({parent, axis, amount});
          costs.push_back(cost);
        }
      }
    }
  }

  std::vector<uint32_t> nextPlace(space.budget + 1);
  for (const uint32_t cost : costs) ++nextPlace[cost];
  std::exclusive_scan(nextPlace.begin(), nextPlace.end(), nextPlace.begin(), static_cast<uint32_t>(shifts_.size()));
  std::vector<uint32_t> places(made.size());
  shifts_.resize(shifts_.size() + made.size());
  for (size_t index = 0; index < made.size(); ++index) {
    places[index] = nextPlace[costs[index]]++;
    shifts_[places[index]] = {places[made[index].parent], made[index].axis, made[index].amount};
  }
  std::ranges::sort(costs);
  return costs;
}

void resolve(const BallTables& ball, Point centre, std::vector<int64_t>& offsets) {
  int32_t digits[WS_COVER_MAX_AXES] = {};
  for (uint32_t axis = ball.axisCount; axis-- > 0; centre /= ball.axes[axis].size) {
    digits[axis] = centre % ball.axes[axis].size;
  }
  offsets.resize(ball.shiftCount);
  for (uint32_t index = 0; index < ball.shiftCount; ++index) {
    const auto [parent, axis, amount] = ball.shifts[index];
    offsets[index] = amount == 0 ? 0 : offsets[parent] + offsetOf(ball.axes[axis], digits[axis], amount);
  }
}

}  // namespace warpsheet::covering
