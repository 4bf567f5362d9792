#include "native/verifier/verifier.hpp"

#include <atomic>
#include <cmath>
#include <functional>
#include <future>
#include <numeric>
#include <stdexcept>

#include "native/verifier/word_tree.hpp"

namespace warpsheet::verifier {
namespace {

constexpr double kMaxPoints = 0x1p40;
constexpr int64_t kSlabsPerGroup = 64;
constexpr int64_t kEnoughSlabs = 32 * kSlabsPerGroup;
constexpr int64_t kMaxSlabPoints = 1 << 18;

// For each place of a slab, a bit for each slab of a group.
using Bits = std::vector<uint64_t>;

int64_t productOf(std::span<const int32_t> axes) {
  return std::accumulate(axes.begin(), axes.end(), int64_t{1}, std::multiplies<>());
}

// The results of running `work` on several threads, the caller's among them.
template <class Work>
auto onThreads(int64_t threads, const Work& work) {
  std::vector<std::future<decltype(work())>> others;
  for (int64_t thread = 1; thread < threads; ++thread) others.push_back(std::async(std::launch::async, work));
  std::vector results{work()};
  for (auto& other : others) results.push_back(other.get());
  return results;
}

void addCounts(Tally& tally, std::span<const uint32_t> counts, int64_t firstPoint, Allowed allowed) {
  const auto isFault = [allowed](uint32_t count) { return (count < allowed.least) | (count > allowed.most); };
  uint32_t bare = 0, once = 0, faults = 0, largest = tally.largest;
  for (const uint32_t count : counts) {
    bare += count == 0;
    once += count == 1;
    faults += isFault(count);
    largest = std::max(largest, count);
  }
  tally.bare += bare;
  tally.once += once;
  tally.faults += faults;
  tally.largest = largest;
  for (size_t place = 0; faults > 0 && place < counts.size() && tally.examples.size() < kMaxExamples; ++place) {
    if (isFault(counts[place])) tally.examples.push_back(firstPoint + place);
  }
}

Tally sumOf(const std::vector<Tally>& tallies) {
  Tally sum;
  for (const Tally& tally : tallies) {
    sum.bare += tally.bare;
    sum.once += tally.once;
    sum.faults += tally.faults;
    sum.largest = std::max(sum.largest, tally.largest);
    sum.examples.insert(sum.examples.end(), tally.examples.begin(), tally.examples.end());
  }
  std::sort(sum.examples.begin(), sum.examples.end());
  sum.examples.resize(std::min(sum.examples.size(), kMaxExamples));
  return sum;
}

void addBits(uint64_t* into, const uint64_t* from, int32_t count) {
  for (int32_t at = 0; at < count; ++at) into[at] |= from[at];
}

template <Metric metric>
class SlabVerifier final : public Verifier {
  using Rule = Rules<metric>;

 public:
  SlabVerifier(const Space& space, size_t outerAxes, std::span<const double> words)
      : radius_(space.radius),
        axes_(space.axes.begin() + outerAxes, space.axes.end()),
        points_(productOf(axes_)),
        slabs_(productOf(space.axes) / points_),
        words_({space.axes.begin(), space.axes.begin() + outerAxes}, points_, words) {
    for (size_t axis = 0; axis < axes_.size(); ++axis) strides_[axis] = productOf(std::span(axes_).subspan(axis + 1));
  }

  [[nodiscard]] int64_t slabs() const override { return slabs_; }

  [[nodiscard]] Tally count(SlabRange range, Allowed allowed, int32_t threads) const override {
    std::atomic next = range.first;
    return sumOf(onThreads(std::min<int64_t>(threads, range.end - range.first), [&] {
      Tally tally;
      std::vector<uint32_t> counts;
      for (int64_t slab = next++; slab < range.end; slab = next++) {
        counts.assign(points_, 0);
        words_.forEachReaching(slab, radius_, [&](int32_t place, int32_t radius) {
          ++counts[place];
          if (radius > 0) countAround(&counts[place], digitsOf(place, axes_), 0, radius);
        });
        addCounts(tally, counts, slab * points_, allowed);
      }
      return tally;
    }));
  }

  [[nodiscard]] bool covers(SlabRange range, int32_t threads) const override {
    if (radius_ > kMaxDilatedRadius) throw std::invalid_argument("The radius is too large to dilate by.");
    std::atomic next = range.first;
    const int64_t groups = (range.end - range.first + kSlabsPerGroup - 1) / kSlabsPerGroup;
    const std::vector<bool> verdicts = onThreads(std::min<int64_t>(threads, groups), [&] {
      std::vector<Bits> reached(radius_ + 1);
      for (int64_t first = 0; (first = next.fetch_add(kSlabsPerGroup)) < range.end;) {
        if (!coversGroup(first, std::min(kSlabsPerGroup, range.end - first), reached)) return false;
      }
      return true;
    });
    return std::find(verdicts.begin(), verdicts.end(), false) == verdicts.end();
  }

 private:
  // Counts each point that is reached from `count`'s by moving on one or more axes from `firstAxis` on. The axes are
  // moved on in rising order, so no point is reached twice.
  void countAround(uint32_t* count, const Digits& word, size_t firstAxis, int32_t radius) const {
    for (size_t axis = firstAxis; axis < axes_.size(); ++axis) {
      const int32_t digit = word[axis], size = axes_[axis], stride = strides_[axis];
      const bool isLast = axis + 1 == axes_.size();
      Rule::forEachNear(digit, size, radius, [&](int32_t other) {
        uint32_t* const moved = count + (other - digit) * stride;
        ++*moved;
        const int32_t left = Rule::leftAfter(radius, Rule::distance(digit, other, size));
        if (left > 0 && !isLast) countAround(moved, word, axis + 1, left);
      });
    }
  }

  // `reached[r]` becomes the points that some word reaches with r of its radius to spare.
  bool coversGroup(int64_t firstSlab, int64_t slabs, std::vector<Bits>& reached) const {
    for (Bits& bits : reached) bits.assign(points_, 0);
    uint64_t group = 0;
    for (int64_t slab = 0; slab < slabs; ++slab) {
      const uint64_t bit = uint64_t{1} << slab;
      group |= bit;
      words_.forEachReaching(firstSlab + slab, radius_,
                             [&](int32_t place, int32_t left) { reached[left][place] |= bit; });
    }
    for (int32_t left = radius_; left > 0; --left) {
      for (size_t axis = 0; axis < axes_.size(); ++axis) {
        stepAlong(axis, reached[left], reached[left - 1]);
        // A king's one step may be along every axis at once.
        if (!Rule::kSharesRadius) reached[left] = reached[left - 1];
      }
    }
    return std::all_of(reached[0].begin(), reached[0].end(), [group](uint64_t bits) { return bits == group; });
  }

  // Adds to `to` the points of `from`, and those one step from them along the axis.
  void stepAlong(size_t axis, const Bits& from, Bits& to) const {
    const int32_t stride = strides_[axis], span = axes_[axis] * stride;
    for (int32_t start = 0; start < points_; start += span) {
      const uint64_t* const source = &from[start];
      uint64_t* const target = &to[start];
      if (metric == Metric::kHamming) {
        for (int32_t line = 0; line < stride; ++line) {
          uint64_t any = 0;
          for (int32_t at = line; at < span; at += stride) any |= source[at];
          for (int32_t at = line; at < span; at += stride) target[at] |= any;
        }
        continue;
      }
      addBits(target, source, span);
      addBits(target + stride, source, span - stride);
      addBits(target, source + stride, span - stride);
      if (!Rule::kWraps) continue;
      addBits(target, source + span - stride, stride);
      addBits(target + span - stride, source, stride);
    }
  }

  int32_t radius_;
  std::vector<int32_t> axes_;  // Those within a slab, as are the strides and the points.
  Digits strides_{};
  int32_t points_;
  int64_t slabs_;
  WordTree<metric> words_;
};

void check(const Space& space, std::span<const double> words) {
  const double points = std::accumulate(space.axes.begin(), space.axes.end(), 1.0, std::multiplies<>());
  if (space.axes.empty() || space.axes.size() > kMaxAxes || points > kMaxPoints) {
    throw std::invalid_argument("The space must have 1 to 32 axes and at most 2^40 points.");
  }
  if (words.size() >= UINT32_MAX) throw std::invalid_argument("There are too many words to count.");
  double last = -1;
  for (const double word : words) {
    if (!(word > last && word < points && word == std::floor(word))) {
      throw std::invalid_argument("The words must be points of the space, in rising order.");
    }
    last = word;
  }
}

}  // namespace

std::unique_ptr<Verifier> Verifier::of(const Space& space, std::span<const double> words) {
  check(space, words);
  // Each slab looks through the words, so slabs should be large as long as there are enough of them for every thread.
  const int64_t slabLimit = std::clamp(productOf(space.axes) / kEnoughSlabs, int64_t{kMaxAxisSize}, kMaxSlabPoints);
  size_t outer = 0;
  while (productOf(std::span(space.axes).subspan(outer)) > slabLimit) ++outer;
  if (space.metric == Metric::kHamming) return std::make_unique<SlabVerifier<Metric::kHamming>>(space, outer, words);
  if (space.metric == Metric::kLee) return std::make_unique<SlabVerifier<Metric::kLee>>(space, outer, words);
  if (space.metric == Metric::kTorus) return std::make_unique<SlabVerifier<Metric::kTorus>>(space, outer, words);
  return std::make_unique<SlabVerifier<Metric::kGrid>>(space, outer, words);
}

}  // namespace warpsheet::verifier
