// A depth-first search that adds a word at a time. Once a branch is refuted, no code holds the words above it together
// with its own, nor any image of those under the group. Each node bans every word that would complete such an image, so
// no two nodes are isomorphic. Any subset of the group gives sound bans, so a very large stabiliser is cut short.
#include "native/covering/search/exhaustive.hpp"

#include <algorithm>
#include <bitset>
#include <numeric>
#include <set>

#include "native/device/portable.hpp"

namespace warpsheet::covering {
namespace {

constexpr size_t kMaxStabiliserEntries = 1 << 20;

using Permutation = std::vector<uint16_t>;

Permutation compose(const Permutation& first, const Permutation& then) {
  Permutation product(first.size());
  for (size_t point = 0; point < first.size(); ++point) product[point] = then[first[point]];
  return product;
}

// The group, as the elements that fix a point, each followed by one that carries the point elsewhere.
struct Cosets {
  std::vector<Permutation> carriers;  // Empty for a point outside the orbit.
  std::vector<Permutation> stabiliser;

  Cosets(std::span<const Permutation> generators, uint32_t points, uint32_t fixed, Effort& effort) : carriers(points) {
    carriers[fixed].resize(points);
    std::iota(carriers[fixed].begin(), carriers[fixed].end(), 0);
    stabiliser.push_back(carriers[fixed]);
    std::set<Permutation> known{carriers[fixed]};
    std::vector<Permutation> schreier;
    std::vector<uint32_t> orbit{fixed};
    for (size_t next = 0; next < orbit.size(); ++next) {
      for (const Permutation& generator : generators) {
        Permutation carrier = compose(carriers[orbit[next]], generator);
        Permutation& earlier = carriers[carrier[fixed]];
        effort.spend(4 * points);
        if (earlier.empty()) {
          orbit.push_back(carrier[fixed]);
          earlier = std::move(carrier);
          continue;
        }
        Permutation back(points);
        for (uint32_t point = 0; point < points; ++point) back[earlier[point]] = point;
        Permutation loop = compose(carrier, back);
        if (known.contains(loop) || isFull()) continue;
        schreier.push_back(std::move(loop));
        close(schreier, known, effort);
      }
    }
  }

 private:
  [[nodiscard]] bool isFull() const { return stabiliser.size() * carriers.size() >= kMaxStabiliserEntries; }

  void close(std::span<const Permutation> generators, std::set<Permutation>& known, Effort& effort) {
    for (size_t next = 0; next < stabiliser.size() && !isFull(); ++next) {
      for (const Permutation& generator : generators) {
        const auto [product, isNew] = known.insert(compose(stabiliser[next], generator));
        if (isNew) stabiliser.push_back(*product);
        effort.spend(200 + 2 * carriers.size());
      }
    }
  }
};

template <size_t kPoints>
class Tree {
 public:
  Tree(const Problem& problem, const Exhaustion& exhaustion, Effort& effort)
      : problem_(problem),
        exhaustion_(exhaustion),
        effort_(effort),
        points_(problem.space.points),
        balls_(points_),
        lists_(points_),
        counts_(points_) {
    std::vector<int64_t> offsets;
    for (uint32_t word = 0; word < points_; ++word) {
      problem.balls.forEach(word, offsets,
                            [&](Point point) { balls_[word].set(point), lists_[word].push_back(point); });
      wanting_.set(word);
    }
    for (const Isometry& generator : exhaustion.generators) {
      const std::vector<uint32_t> images = generator.table(problem.space);
      generators_.emplace_back(images.begin(), images.end());
    }
  }

  Exhausted search() {
    result_.complete = descend(Set(wanting_), true);
    return std::move(result_);
  }

 private:
  using Set = std::bitset<kPoints>;

  // Returns false to end the search, with a code or for want of time. `onPath` while retracing the earlier search.
  bool descend(Set allowed, bool onPath) {
    const size_t depth = words_.size();
    if (problem_.packing ? depth >= exhaustion_.size : wanting_.none()) {
      result_.words.assign(words_.begin(), words_.end());
      std::ranges::sort(result_.words);
      return false;
    }
    onPath = onPath && depth < exhaustion_.path.size();
    if (!onPath && deadline_ == 0) deadline_ = effort_.spent() + exhaustion_.work;
    if (!onPath && effort_.isPast(deadline_)) return false;
    ++result_.nodes;
    if (!isHopeful(allowed) || !banImages(allowed)) return true;

    const std::vector<uint32_t> branches = problem_.packing ? membersOf(allowed) : coverersOfHardestPoint(allowed);
    refuted_.emplace_back();
    for (uint32_t branch = 0; branch < branches.size(); ++branch) {
      const uint32_t word = branches[branch];
      if (!allowed[word]) continue;
      allowed.reset(word);
      const bool isPast = onPath && branch < exhaustion_.path[depth];
      if (depth == 0) cosets_.emplace(generators_, points_, word, effort_);
      if (!isPast) {
        result_.path.push_back(branch);
        if (!descend(allowed & ~place(word), onPath && branch == exhaustion_.path[depth])) return false;
        lift(word);
        result_.path.pop_back();
      }
      refute(word, allowed);
    }
    refuted_.pop_back();
    return true;
  }

  // Returns the words that it crowds out of a packing.
  Set place(uint32_t word) {
    Set crowded;
    words_.push_back(word);
    placed_.set(word);
    for (const uint32_t point : lists_[word]) {
      if (++counts_[point] != problem_.multiplicity) continue;
      wanting_.reset(point);
      if (problem_.packing) crowded |= balls_[point];
    }
    effort_.spend(6 * lists_[word].size());
    return crowded;
  }

  void lift(uint32_t word) {
    words_.pop_back();
    placed_.reset(word);
    for (const uint32_t point : lists_[word]) {
      if (counts_[point]-- == problem_.multiplicity) wanting_.set(point);
    }
  }

  std::vector<uint32_t> membersOf(const Set& set) const {
    std::vector<uint32_t> members;
    for (uint32_t point = 0; point < points_; ++point) {
      if (set[point]) members.push_back(point);
    }
    return members;
  }

  // A packing needs enough words to choose from. For a covering, the largest gains must add up to what is lacking.
  WS_EVERY_VECTOR_WIDTH bool isHopeful(const Set& allowed) {
    size_t left = exhaustion_.size - words_.size();
    if (problem_.packing) return allowed.count() >= left;
    if (left == 0) return false;
    effort_.count(points_ * (3 + kPoints / 128));
    int64_t lacking = 0;
    wordsOfGain_.assign(problem_.space.ballSize + 1, 0);
    for (uint32_t point = 0; point < points_; ++point) {
      lacking += problem_.multiplicity - std::min(problem_.multiplicity, counts_[point]);
      wordsOfGain_[(balls_[point] & wanting_).count()] += allowed[point];
    }
    for (size_t gain = wordsOfGain_.size(); gain-- > 1;) {
      const size_t taken = std::min<size_t>(left, wordsOfGain_[gain]);
      left -= taken;
      lacking -= static_cast<int64_t>(taken * gain);
    }
    return lacking <= 0;
  }

  // The best first.
  WS_EVERY_VECTOR_WIDTH std::vector<uint32_t> coverersOfHardestPoint(const Set& allowed) {
    std::pair<size_t, uint32_t> hardest{kPoints + 1, 0};
    for (uint32_t point = 0; point < points_; ++point) {
      if (wanting_[point]) hardest = std::min(hardest, {(balls_[point] & allowed).count(), point});
    }
    std::vector<uint32_t> coverers = membersOf(balls_[hardest.second] & allowed);
    std::ranges::sort(coverers, std::greater(),
                      [&](uint32_t word) { return std::pair((balls_[word] & wanting_).count(), word); });
    effort_.count(200 + points_ * (4 + kPoints / 128));
    return coverers;
  }

  // Returns false if the words already hold an image of a refuted branch. It keeps the elements that fix the words.
  bool banImages(Set& allowed) {
    fixers_.resize(words_.size() + 1);
    fixers_.back().clear();
    if (words_.empty() || !cosets_) return true;
    for (const uint32_t target : words_) {
      const Permutation& carrier = cosets_->carriers[target];
      if (carrier.empty()) continue;
      effort_.spend(3 * cosets_->stabiliser.size());
      for (const Permutation& fixer : cosets_->stabiliser) {
        size_t held = 1;
        for (; held < words_.size(); ++held) {
          for (const uint32_t word : refuted_[held]) {
            if (placed_[carrier[fixer[word]]]) return false;
            allowed.reset(carrier[fixer[word]]);
          }
          if (!placed_[carrier[fixer[words_[held]]]]) break;
        }
        if (held == words_.size()) fixers_.back().emplace_back(&fixer, &carrier);
      }
    }
    return true;
  }

  // Notes a refuted branch, and bans the siblings that are isomorphic to it.
  void refute(uint32_t word, Set& allowed) {
    refuted_.back().push_back(word);
    for (const auto& [fixer, carrier] : fixers_[words_.size()]) allowed.reset((*carrier)[(*fixer)[word]]);
    if (!words_.empty() || !cosets_) return;
    for (uint32_t other = 0; other < points_; ++other) {
      if (!cosets_->carriers[other].empty()) allowed.reset(other);
    }
  }

  const Problem& problem_;
  const Exhaustion& exhaustion_;
  Effort& effort_;
  uint32_t points_;
  std::vector<Set> balls_;
  std::vector<std::vector<uint32_t>> lists_;
  std::vector<Permutation> generators_;
  std::optional<Cosets> cosets_;  // Of the first word.

  std::vector<uint32_t> words_;
  Set placed_;
  Set wanting_;  // The points whose count is below the multiplicity.
  std::vector<uint32_t> counts_;
  std::vector<uint32_t> wordsOfGain_;
  // For each depth: the branches that are refuted, and the elements that take the words above to themselves.
  std::vector<std::vector<uint32_t>> refuted_;
  std::vector<std::vector<std::pair<const Permutation*, const Permutation*>>> fixers_;
  uint64_t deadline_ = 0;
  Exhausted result_;
};

}  // namespace

Exhausted exhaust(const Problem& problem, const Exhaustion& exhaustion, Effort& effort) {
  if (problem.space.points <= 128) return Tree<128>(problem, exhaustion, effort).search();
  return Tree<kMaxExhaustivePoints>(problem, exhaustion, effort).search();
}

}  // namespace warpsheet::covering
