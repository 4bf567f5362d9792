// A packing is sought through the orbits that it leaves out: they must cover each point so often that few words remain.
#include <algorithm>
#include <utility>

#include "native/covering/search/weighting.hpp"

namespace warpsheet::covering {
namespace {

// Of more chosen orbits than this, only as many at random are weighed for removal, with those whose loss just fell.
constexpr uint32_t kSample = 96;
// An orbit is not added again if it moved in this swap, or among so many moves before it.
constexpr uint64_t kTabu = 2;

// A set of small numbers that can be listed.
class Roster {
 public:
  explicit Roster(uint32_t limit) : places_(limit, kNoOrbit) {}

  [[nodiscard]] std::span<const uint32_t> members() const { return members_; }
  [[nodiscard]] bool has(uint32_t member) const { return places_[member] != kNoOrbit; }
  void insert(uint32_t member) {
    places_[member] = members_.size();
    members_.push_back(member);
  }
  void erase(uint32_t member) {
    places_[members_.back()] = places_[member];
    members_[places_[member]] = members_.back();
    members_.pop_back();
    places_[member] = kNoOrbit;
  }

 private:
  std::vector<uint32_t> members_;
  std::vector<uint32_t> places_;
};

class ListChoice final : public Choice {
 public:
  ListChoice(Reduced& reduced, Effort& effort)
      : reduced_(reduced),
        effort_(effort),
        plain_(reduced.problem().isPlain()),
        points_(reduced.orbits()),
        scores_(reduced.orbits()),
        changed_(reduced.orbits()),
        chosen_(reduced.orbits()),
        uncovered_(reduced.orbits()) {
    buildLists();
    for (uint32_t point = 0; point < points_.size(); ++point) {
      if (points_[point].lack <= 0) continue;
      uncovered_.insert(point);
      credit(point);
    }
  }

  [[nodiscard]] std::span<const uint32_t> chosen() const override { return chosen_.members(); }
  bool covers() override { return uncovered_.members().empty(); }

  void add(uint32_t orbit) override {
    chosen_.insert(orbit);
    cheapened_.clear();
    move<true>(orbit);
  }

  void remove(uint32_t orbit) override {
    chosen_.erase(orbit);
    move<false>(orbit);
  }

  // In order, which on a grid or a ring lays the words down in rows.
  bool fill() override {
    for (uint32_t point = 0; point < points_.size(); ++point) {
      while (points_[point].lack > 0) {
        const uint32_t orbit = bestFor(point);
        if (orbit == kNoOrbit) return false;
        add(orbit);
      }
    }
    for (size_t place = chosen().size(); place-- > 0;) {
      if (scores_[chosen()[place]] == 0) remove(chosen()[place]);
    }
    return true;
  }

  uint32_t leastLoss(uint32_t spared) override {
    uint32_t best = kNoOrbit;
    const auto weigh = [&](uint32_t orbit) {
      if (orbit != spared && (best == kNoOrbit || precedes<-1>(orbit, best))) best = orbit;
    };
    if (chosen().size() <= 2 * kSample) {
      for (const uint32_t orbit : chosen()) weigh(orbit);
    } else {
      for (uint32_t draw = 0; draw < kSample; ++draw) weigh(effort_.pick(chosen()));
      for (const uint32_t orbit : cheapened_) {
        if (chosen_.has(orbit)) weigh(orbit);
      }
    }
    effort_.spend(20 + 2 * std::min<size_t>(chosen().size(), 2 * kSample));
    return best == kNoOrbit ? spared : best;
  }

  uint32_t mostGain() override { return bestFor(effort_.pick(uncovered_.members())); }

  void raiseWeights() override {
    for (const uint32_t point : uncovered_.members()) {
      ++points_[point].weight;
      credit(point);
    }
    lastRaise_ = clock_;
  }

 private:
  struct PointState {
    int64_t weight = 1;
    // How many more words it needs; negative if it has some to spare.
    int32_t lack = 0;
    // The exclusive or of the chosen orbits that cover it, which is the orbit itself if there is one.
    uint32_t owner = 0;
  };

  // How many words of the neighbour cover a point of this orbit, and the other way round.
  struct Times {
    uint16_t inward;
    uint16_t outward;
  };

  void buildLists() {
    const Problem& problem = reduced_.problem();
    const uint64_t enough = problem.multiplicity + (problem.packing ? 1 : 0);
    std::vector<uint32_t> counts(points_.size());
    neighbours_.reserve(points_.size() * std::min<uint64_t>(reduced_.degree(), points_.size()));
    for (uint32_t orbit = 0; orbit < points_.size(); ++orbit) {
      reduced_.forEachNeighbour(orbit, [&](uint32_t neighbour) {
        if (counts[neighbour]++ == 0) neighbours_.push_back(neighbour);
      });
      int32_t all = 0;
      for (size_t entry = starts_.back(); entry < neighbours_.size(); ++entry) {
        const uint32_t neighbour = neighbours_[entry];
        const uint64_t inward = std::exchange(counts[neighbour], 0);
        if (plain_) continue;
        const uint64_t outward = inward * reduced_.nodesIn(orbit) / reduced_.nodesIn(neighbour);
        times_.push_back(
            {static_cast<uint16_t>(std::min(inward, enough)), static_cast<uint16_t>(std::min(outward, enough))});
        all += times_.back().inward;
      }
      const auto multiplicity = static_cast<int32_t>(problem.multiplicity);
      points_[orbit].lack = problem.packing ? all - multiplicity : multiplicity;
      starts_.push_back(neighbours_.size());
      effort_.spend(60 + 5 * reduced_.degree());
    }
  }

  [[nodiscard]] std::span<const uint32_t> neighboursOf(uint32_t orbit) const {
    return {neighbours_.data() + starts_[orbit], neighbours_.data() + starts_[orbit + 1]};
  }

  // What a point that lacks this much adds to a neighbour's gain or loss, for each unit of its weight.
  [[nodiscard]] int32_t stake(size_t entry, int32_t lack) const {
    const int32_t times = times_[entry].inward;
    return std::clamp(chosen_.has(neighbours_[entry]) ? lack + times : lack, 0, times);
  }

  // Scores one more unit of an uncovered point's weight.
  void credit(uint32_t point) {
    if (plain_) return addToNeighbours(point, 1);
    for (size_t entry = starts_[point]; entry < starts_[point + 1]; ++entry) {
      scores_[neighbours_[entry]] += stake(entry, points_[point].lack);
    }
    effort_.spend(3 * neighboursOf(point).size());
  }

  void addToNeighbours(uint32_t point, int64_t amount) {
    int64_t* scores = scores_.data();
    for (const uint32_t neighbour : neighboursOf(point)) scores[neighbour] += amount;
    effort_.spend(8 + neighboursOf(point).size());
  }

  // An orbit's gain before it is added is its loss afterwards, so its own score stays.
  template <bool kAdding>
  void move(uint32_t orbit) {
    const int64_t score = scores_[orbit];
    for (size_t entry = starts_[orbit]; entry < starts_[orbit + 1]; ++entry) {
      const uint32_t point = neighbours_[entry];
      const int32_t before = points_[point].lack;
      const int32_t times = plain_ ? 1 : times_[entry].outward;
      const int32_t after = points_[point].lack += kAdding ? -times : times;
      if (before > 0 && after <= 0) uncovered_.erase(point);
      if (before <= 0 && after > 0) uncovered_.insert(point);
      if (plain_) {
        rescorePlain<kAdding>(point, orbit, std::max(before, after));
      } else {
        rescore(point, before, after);
      }
    }
    scores_[orbit] = score;
    changed_[orbit] = ++clock_;
    effort_.spend(20 + 6 * neighboursOf(orbit).size());
  }

  // `lack` is without the orbit that moves.
  template <bool kAdding>
  void rescorePlain(uint32_t point, uint32_t orbit, int32_t lack) {
    PointState& state = points_[point];
    const uint32_t other = kAdding ? state.owner : state.owner ^ orbit;
    const int64_t change = kAdding ? -state.weight : state.weight;
    state.owner ^= orbit;
    if (lack == 1) addToNeighbours(point, change);
    if (lack != 0) return;
    scores_[other] += change;
    if (kAdding) cheapened_.push_back(other);
  }

  void rescore(uint32_t point, int32_t before, int32_t after) {
    if (std::max(before, after) < -static_cast<int32_t>(reduced_.problem().multiplicity)) return;
    for (size_t entry = starts_[point]; entry < starts_[point + 1]; ++entry) {
      const int32_t change = stake(entry, after) - stake(entry, before);
      const uint32_t neighbour = neighbours_[entry];
      scores_[neighbour] += change * points_[point].weight;
      if (change < 0 && after <= 0 && chosen_.has(neighbour)) cheapened_.push_back(neighbour);
    }
    effort_.spend(5 * neighboursOf(point).size());
  }

  // By score for each node, the highest first if the sign is positive, and then by the longer rest.
  template <int kSign>
  [[nodiscard]] bool precedes(uint32_t first, uint32_t second) const {
    const int64_t lead = scores_[first] * reduced_.nodesIn(second) - scores_[second] * reduced_.nodesIn(first);
    return lead != 0 ? kSign * lead > 0 : changed_[first] < changed_[second];
  }

  uint32_t bestFor(uint32_t point) {
    uint32_t best = kNoOrbit;
    uint32_t justRemoved = kNoOrbit;
    const uint64_t since = lastRaise_ - std::min<uint64_t>(lastRaise_, kTabu);
    for (const uint32_t orbit : neighboursOf(point)) {
      if (chosen_.has(orbit)) continue;
      uint32_t& rival = changed_[orbit] > since ? justRemoved : best;
      if (rival == kNoOrbit || precedes<1>(orbit, rival)) rival = orbit;
    }
    effort_.spend(20 + 3 * neighboursOf(point).size());
    return best != kNoOrbit ? best : justRemoved;
  }

  Reduced& reduced_;
  Effort& effort_;
  bool plain_;
  std::vector<size_t> starts_{0};
  std::vector<uint32_t> neighbours_;
  std::vector<Times> times_;  // Empty for a plain problem.

  std::vector<PointState> points_;
  std::vector<int64_t> scores_;  // The loss of a chosen orbit, and the gain of any other.
  std::vector<uint64_t> changed_;
  Roster chosen_;
  Roster uncovered_;
  std::vector<uint32_t> cheapened_;  // Orbits whose loss the last addition lowered.
  uint64_t clock_ = 0;
  uint64_t lastRaise_ = 0;
};

}  // namespace

std::unique_ptr<Choice> chooseByLists(Reduced& reduced, Effort& effort) {
  return std::make_unique<ListChoice>(reduced, effort);
}

double bytesOfLists(const Reduced& reduced) {
  const double entries = std::min<uint64_t>(reduced.degree(), reduced.orbits());
  return reduced.orbits() * (64 + entries * (reduced.problem().isPlain() ? 4 : 8));
}

}  // namespace warpsheet::covering
