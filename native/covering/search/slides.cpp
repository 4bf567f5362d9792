// A move changes one digit of one word. What that uncovers does not depend on the new digit: it is the points that only
// this word covers, at the very edge of its ball, and that share the old digit. Their weight is kept for each word and
// axis, so every move towards an uncovered point is judged at once, and only the best is walked.
#include "native/covering/search/slides.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "native/covering/search/spheres.hpp"
#include "native/device/portable.hpp"

namespace warpsheet::covering {
namespace {

constexpr uint64_t kBytesPerPoint = 7;
// A tally holds a count and a word's number in 16 bits each, and a first cover is many times the least.
constexpr uint64_t kMostBalls = 2000;

class Slider {
 public:
  Slider(const Space& space, Effort& effort)
      : space_(space),
        effort_(effort),
        axes_(space.axes.size()),
        radius_(space.budget / space.axes[0].flatCost),
        digits_(space),
        spheres_(space, digits_, radius_),
        tallies_(space.points),
        weights_(space.points, 1) {
    effort.spend(2 * space.points);
  }

  [[nodiscard]] bool covers() const { return holes_.empty(); }
  [[nodiscard]] size_t size() const { return active_.size(); }

  [[nodiscard]] std::vector<Point> words() const {
    std::vector<Point> points;
    for (const uint32_t word : active_) points.push_back(words_[word].point);
    std::ranges::sort(points);
    return points;
  }

  // Adds these words, and then one for each point that is left, in a scattered order. Returns false if they are too
  // many.
  bool fill(std::span<const Point> start) {
    if (!std::ranges::all_of(start, [&](Point point) { return add(point); })) return false;
    const uint32_t parts = start.empty() && effort_.below(3) != 0 ? mostParts() : 1;
    uint64_t step = effort_.below(space_.points);
    while (std::gcd(step, space_.points) != 1) ++step;
    for (uint64_t seen = 0, point = 0; seen < space_.points; ++seen) {
      if (tallies_[point] == 0 && !add(wordFor(point, parts))) return false;
      if ((point += step) >= space_.points) point -= space_.points;
      effort_.spend(4);
    }
    return true;
  }

  // The one whose edge holds least.
  void removeWord() {
    const auto lossOf = [&](uint32_t word) {
      return std::reduce(&losses_[word * axes_], &losses_[word * axes_] + axes_);
    };
    const auto least = std::ranges::min_element(active_, {}, lossOf);
    const uint32_t word = *least;
    active_.erase(least);
    effort_.spend(active_.size() * axes_);
    walkBall(words_[word], [&](uint32_t point) { leave(point, word); });
  }

  WS_EVERY_VECTOR_WIDTH void move() {
    const uint64_t target = effort_.pick(holes_).packed;
    int nearest = INT32_MAX;
    for (const uint32_t word : active_)
      nearest = std::min(nearest, std::popcount(digits_.differing(words_[word].packed, target)));
    Move best;
    for (const uint32_t word : active_) {
      if (std::popcount(digits_.differing(words_[word].packed, target)) == nearest) judge(word, target, best);
    }
    setDigit(best.word, best.axis, digits_.digit(target, best.axis));
    if (best.change >= 0) raiseWeights();
  }

 private:
  struct Spot {
    uint32_t point;
    uint64_t packed;
  };

  struct Move {
    int64_t change = INT64_MAX;
    uint32_t word = 0;
    uint32_t axis = 0;
    uint64_t moved = 0;
  };

  static uint32_t markOf(uint32_t word) { return word << 16 | 1; }

  // If the digits of each axis are cut into this many parts, any point has enough of its own in one part to be covered
  // by a word that lies wholly there. The best codes of large alphabets are made so, and a search does not stray into
  // it.
  [[nodiscard]] uint32_t mostParts() const {
    const uint32_t smallest = std::ranges::min(space_.axes, {}, &Axis::size).size;
    return std::min(smallest, (axes_ - 1) / std::max(1U, axes_ - radius_ - 1));
  }

  // A word that covers the point, from the part that has most of its digits.
  uint32_t wordFor(uint32_t point, uint32_t parts) {
    const auto partOn = [&](const Axis& axis) { return point / axis.stride % axis.size % parts; };
    std::vector<uint32_t> votes(parts);
    for (const Axis& axis : space_.axes) ++votes[partOn(axis)];
    const auto part = static_cast<uint32_t>(std::ranges::max_element(votes) - votes.begin());
    uint32_t word = 0;
    for (const Axis& axis : space_.axes) {
      const uint32_t other = part + parts * effort_.below((axis.size - part + parts - 1) / parts);
      word += (partOn(axis) == part ? point / axis.stride % axis.size : other) * axis.stride;
    }
    return word;
  }

  bool add(uint32_t point) {
    const auto word = static_cast<uint32_t>(words_.size());
    if (word == UINT16_MAX) return false;
    active_.push_back(word);
    words_.push_back({point, digits_.pack(point)});
    losses_.resize(words_.size() * axes_);
    moved_.resize(losses_.size());
    walkBall(words_[word], [&](uint32_t covered) { enter(covered, word); });
    return true;
  }

  template <class Visit>
  void walkBall(Spot centre, Visit visit) {
    spheres_.centreOn(centre.packed, kNoAxis);
    for (uint32_t distance = 0; distance <= radius_; ++distance)
      effort_.spend(8 * spheres_.forEach(centre.point, distance, visit));
  }

  // Counts a point that only this word covers into its losses, or out of them.
  void stake(uint32_t point, uint32_t word, int64_t sign) {
    const uint64_t differing = digits_.differing(digits_.pack(point), words_[word].packed);
    if (std::popcount(differing) != static_cast<int>(radius_)) return;
    const int64_t weight = sign * weights_[point];
    digits_.forEachAxis(digits_.others(differing), [&](uint32_t axis) { losses_[word * axes_ + axis] += weight; });
  }

  void enter(uint32_t point, uint32_t word) {
    const uint32_t before = tallies_[point];
    tallies_[point] = before + markOf(word);
    if ((before & 0xffff) > 1) return;
    stake(point, before == 0 ? word : before >> 16, before == 0 ? 1 : -1);
  }

  void leave(uint32_t point, uint32_t word) {
    const uint32_t after = tallies_[point] -= markOf(word);
    if ((after & 0xffff) > 1) return;
    stake(point, after == 0 ? word : after >> 16, after == 0 ? -1 : 1);
    if (after == 0) holes_.push_back({point, digits_.pack(point)});
  }

  // Each move that takes a digit of the target. To change the last digit again comes after all others.
  void judge(uint32_t word, uint64_t target, Move& best) {
    const uint64_t packed = words_[word].packed;
    const uint64_t towards = digits_.differing(packed, target);
    int64_t gains[WS_COVER_MAX_AXES];
    std::fill_n(gains, axes_, 0);
    for (const Spot& hole : holes_) {
      if (std::popcount(digits_.differing(packed, hole.packed)) != static_cast<int>(radius_) + 1) continue;
      digits_.forEachAxis(towards & ~digits_.differing(target, hole.packed),
                          [&](uint32_t axis) { gains[axis] += weights_[hole.point]; });
    }
    digits_.forEachAxis(towards, [&](uint32_t axis) {
      const uint64_t moved = moved_[word * axes_ + axis];
      const bool isTabu = moved == clock_;
      const int64_t change = losses_[word * axes_ + axis] - gains[axis] + (isTabu ? INT32_MAX : 0);
      if (std::pair(change, moved) < std::pair(best.change, best.moved)) best = {change, word, axis, moved};
    });
    effort_.count(30 + 4 * holes_.size());
  }

  // The ball loses its edge at the old digit and gains one at the new. Just inside those, points change their standing.
  void setDigit(uint32_t word, uint32_t axis, uint32_t digit) {
    const Spot from = words_[word];
    const uint32_t to = from.point + (digit - digits_.digit(from.packed, axis)) * space_.axes[axis].stride;
    const auto restake = [&](uint32_t centre, int64_t sign) {
      spheres_.forEach(centre, radius_ - 1, [&](uint32_t point) {
        if (tallies_[point] == markOf(word)) stake(point, word, sign);
      });
    };
    spheres_.centreOn(from.packed, axis);
    spheres_.forEach(from.point, radius_, [&](uint32_t point) { leave(point, word); });
    restake(to, -1);
    words_[word] = {to, digits_.pack(to)};
    restake(from.point, 1);
    effort_.count(500 + 14 * spheres_.forEach(to, radius_, [&](uint32_t point) { enter(point, word); }));
    std::erase_if(holes_, [&](const Spot& hole) { return tallies_[hole.point] != 0; });
    moved_[word * axes_ + axis] = ++clock_;
  }

  void raiseWeights() {
    for (const Spot& hole : holes_) weights_[hole.point] += weights_[hole.point] < UINT16_MAX ? 1 : 0;
  }

  const Space& space_;
  Effort& effort_;
  uint32_t axes_;
  uint32_t radius_;
  DigitFields digits_;
  Spheres spheres_;
  // For each point, the sum of the marks of the words that cover it: their count, and above that the sum of their
  // numbers.
  std::vector<uint32_t> tallies_;
  std::vector<uint16_t> weights_;
  std::vector<Spot> words_;
  std::vector<uint32_t> active_;
  std::vector<Spot> holes_;
  // For each word and axis.
  std::vector<int64_t> losses_;
  std::vector<uint64_t> moved_;
  uint64_t clock_ = 1;
};

}  // namespace

bool canSlide(const Problem& problem, uint64_t bytes) {
  const Space& space = problem.space;
  const uint32_t cost = space.axes[0].flatCost;
  return problem.isPlain() && space.points <= bytes / kBytesPerPoint && space.points <= kMostBalls * space.ballSize &&
         cost >= 1 && cost <= space.budget && space.ballSize < space.points &&
         std::ranges::all_of(space.axes, [&](const Axis& axis) { return axis.flat && axis.flatCost == cost; });
}

Finding slide(const Problem& problem, const Trial& trial, Effort& effort) {
  Slider slider(problem.space, effort);
  Finding finding;
  if (!slider.fill(trial.start)) return finding;
  finding.order = 1;
  Patience patience(trial, problem.space.points, effort);
  for (;;) {
    while (slider.covers()) {
      finding.words = slider.words();
      finding.size = slider.size();
      if (finding.size <= std::max<uint64_t>(1, trial.target)) return finding;
      patience.renew();
      slider.removeWord();
    }
    if (patience.isOver()) return finding;
    slider.move();
    effort.spend(100 + 4 * slider.size());
    ++finding.moves;
  }
}

}  // namespace warpsheet::covering
