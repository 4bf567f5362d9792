#include "native/covering/search/trial.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "native/covering/search/slides.hpp"
#include "native/covering/search/weighting.hpp"

namespace warpsheet::covering {
namespace {

constexpr uint64_t kBytesPerNode = 16;
// A search that keeps improving ends after this many times its patience.
constexpr uint64_t kLongestRun = 4;
// Bits are the faster once an orbit covers this share of the points.
constexpr double kDenseShare = 1.0 / 24;
constexpr size_t kSample = 768;
constexpr size_t kHastySample = 8;
// Sliding is the faster once a ball has this many points.
constexpr uint64_t kSlidingBall = 150;

bool isTrivial(const Trial& trial) {
  const auto& translations = trial.translations;
  return trial.generators.empty() && (!translations || (translations->generators.empty() && translations->order < 2));
}

std::unique_ptr<Choice> choiceFor(Reduced& reduced, const Trial& trial, Effort& effort) {
  const auto bytes = static_cast<double>(trial.bytes);
  const size_t sample = trial.patience == 0 ? kHastySample : kSample;
  const bool bitsFit = reduced.problem().isPlain() && bytesOfBits(reduced) <= bytes;
  const bool listsFit = bytesOfLists(reduced) <= bytes;
  const double share = static_cast<double>(reduced.degree()) / reduced.orbits();
  if (bitsFit && share >= (listsFit ? kDenseShare : kDenseShare / 16)) return chooseByBits(reduced, sample, effort);
  return listsFit ? chooseByLists(reduced, effort) : nullptr;
}

std::vector<uint32_t> complementOf(std::span<const uint32_t> orbits, uint32_t all) {
  std::vector<uint32_t> others(all);
  std::iota(others.begin(), others.end(), 0);
  for (const uint32_t orbit : orbits) others[orbit] = kNoOrbit;
  std::erase(others, kNoOrbit);
  return others;
}

// Counts the nodes of the choice as it changes.
class Descent {
 public:
  Descent(const Reduced& reduced, Choice& choice) : reduced_(reduced), choice_(choice) {
    for (const uint32_t orbit : choice.chosen()) nodes_ += reduced.nodesIn(orbit);
  }

  // From a cover, until its patience ends or it is down to `fewest` nodes. Returns the best cover.
  std::vector<uint32_t> run(Patience patience, uint64_t fewest) {
    std::vector<uint32_t> best;
    for (;;) {
      while (choice_.covers()) {
        best.assign(choice_.chosen().begin(), choice_.chosen().end());
        limit_ = nodes_;
        if (nodes_ <= fewest) return best;
        patience.renew();
        remove(kNoOrbit);
      }
      if (patience.isOver()) return best;
      swap();
    }
  }

  [[nodiscard]] uint64_t moves() const { return moves_; }

 private:
  // Removes an orbit, and adds others until no more fit below the limit. One that is too large pushes others out.
  void swap() {
    if (!choice_.chosen().empty()) remove(newest_);
    for (bool hasRoom = true; hasRoom && !choice_.covers();) {
      newest_ = choice_.mostGain();
      choice_.add(newest_);
      nodes_ += reduced_.nodesIn(newest_);
      ++moves_;
      hasRoom = nodes_ + reduced_.nodesIn(reduced_.orbits() - 1) < limit_;
      while (nodes_ >= limit_) remove(newest_);
    }
    choice_.raiseWeights();
  }

  void remove(uint32_t spared) {
    const uint32_t orbit = choice_.leastLoss(spared);
    choice_.remove(orbit);
    nodes_ -= reduced_.nodesIn(orbit);
  }

  const Reduced& reduced_;
  Choice& choice_;
  uint64_t nodes_ = 0;
  uint64_t limit_ = 0;
  uint64_t moves_ = 0;
  uint32_t newest_ = kNoOrbit;
};

void search(Reduced& reduced, std::vector<uint32_t> start, const Trial& trial, Finding& finding, Effort& effort) {
  const Problem& problem = reduced.problem();
  const auto choice = choiceFor(reduced, trial, effort);
  if (!choice) return;
  for (const uint32_t orbit : problem.packing ? complementOf(start, reduced.orbits()) : start) choice->add(orbit);
  if (!choice->fill()) return;

  const uint64_t fewest = problem.packing ? problem.space.points - trial.target : trial.target;
  Descent descent(reduced, *choice);
  std::vector<uint32_t> best = descent.run({trial, reduced.orbits(), effort}, fewest / reduced.wordsInNode());
  if (problem.packing) best = complementOf(best, reduced.orbits());
  finding.moves = descent.moves();
  for (const uint32_t orbit : best) finding.size += reduced.nodesIn(orbit) * reduced.wordsInNode();
  if (finding.size > trial.longestList) return;
  finding.words = reduced.wordsOf(best);
  effort.spend(100 * finding.size);
}

Finding attemptUnderGroup(const Problem& problem, const Trial& trial, Effort& effort) {
  if (isTrivial(trial) && problem.space.ballSize >= kSlidingBall && canSlide(problem, trial.bytes)) {
    return slide(problem, trial, effort);
  }
  Finding finding;
  std::optional<Addition> addition;
  std::optional<Quotient> quotient;
  const uint64_t mostNodes = trial.bytes / kBytesPerNode;
  if (trial.translations) {
    addition.emplace(problem.space, trial.translations->factors);
    quotient = chooseQuotient(problem, *addition, *trial.translations, trial.generators, mostNodes, effort);
    if (!quotient) return finding;
    for (const Quotient::Step& step : quotient->steps()) finding.translations.push_back(step.translation);
  } else if (problem.space.points > mostNodes) {
    return finding;
  }

  Reduced reduced(problem, quotient ? &*quotient : nullptr, trial.generators, effort);
  finding.order = reduced.nodesIn(0) * reduced.wordsInNode();
  std::vector<uint32_t> start;
  for (const Point word : trial.start) {
    start.push_back(reduced.orbitOfNode(quotient ? quotient->cosetOf(addition->vectorOf(word)) : word));
  }
  std::ranges::sort(start);
  start.erase(std::unique(start.begin(), start.end()), start.end());
  search(reduced, std::move(start), trial, finding, effort);
  return finding;
}

}  // namespace

// A first look is the work that shows whether a group is promising.
Patience::Patience(const Trial& trial, uint64_t orbits, const Effort& effort) : effort_(effort) {
  const auto look = static_cast<uint64_t>(5e5 + 2e4 * std::pow(orbits, 0.75));
  span_ = std::min(look * trial.patience, std::max(look, trial.mostWork));
  latest_ = effort.spent() + kLongestRun * span_;
}

Finding attempt(const Problem& problem, const Trial& trial, Effort& effort) {
  if (!trial.dissolves) return attemptUnderGroup(problem, trial, effort);
  Trial stage = trial;
  stage.patience = 1;
  stage.longestList = problem.space.points;
  Finding seed = attemptUnderGroup(problem, stage, effort);
  if (seed.size == 0) return seed;
  stage = trial;
  stage.generators.clear();
  stage.translations.reset();
  stage.start = std::move(seed.words);
  return attemptUnderGroup(problem, stage, effort);
}

}  // namespace warpsheet::covering
