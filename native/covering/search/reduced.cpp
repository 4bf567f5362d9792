#include "native/covering/search/reduced.hpp"

#include <algorithm>
#include <numeric>

namespace warpsheet::covering {

Reduced::Reduced(const Problem& problem, const Quotient* quotient, std::span<const Isometry> generators, Effort& effort)
    : problem_(problem), quotient_(quotient), nodes_(quotient != nullptr ? quotient->cosets() : problem.space.points) {
  if (quotient != nullptr) projectBall(group_.emplace(quotient->moduli()), effort);
  if (!generators.empty()) partition(generators, effort);
}

void Reduced::projectBall(const Abelian& group, Effort& effort) {
  // More words than this on one point are as good, or as bad, as any number.
  const uint32_t enough = problem_.multiplicity + (problem_.packing ? 1 : 0);
  std::vector<uint16_t> counts(nodes_);
  quotient_->forEachInBall(group, problem_.balls, [&](uint32_t coset) { counts[coset] += counts[coset] < enough; });
  effort.spend(3 * problem_.space.ballSize);
  ball_.reserve(std::accumulate(counts.begin(), counts.end(), size_t{0}));
  group.forEachElement([&](uint32_t coset, Abelian::Spread spread) {
    for (uint32_t copy = 0; copy < counts[coset]; ++copy) ball_.push_back(spread);
  });
  effort.spend(10 * uint64_t{nodes_});
}

// Union and find, with the lowest node of an orbit as its root.
void Reduced::partition(std::span<const Isometry> generators, Effort& effort) {
  std::vector<uint32_t>& parents = orbitOf_;
  parents.resize(nodes_);
  std::iota(parents.begin(), parents.end(), 0);
  const auto rootOf = [&](uint32_t node) {
    while (parents[node] != node) node = parents[node] = parents[parents[node]];
    return node;
  };
  for (const Isometry& generator : generators) {
    const auto images = group_ ? quotient_->table(*group_, generator) : generator.table(problem_.space);
    for (uint32_t node = 0; node < nodes_; ++node) {
      const uint32_t first = rootOf(node);
      const uint32_t second = rootOf(images[node]);
      parents[std::max(first, second)] = std::min(first, second);
      effort.spend(group_ ? 25 : 8);
    }
  }

  std::vector<uint32_t> ofRoot(nodes_);
  for (uint32_t node = 0; node < nodes_; ++node) {
    parents[node] = parents[parents[node]];
    if (ofRoot[parents[node]]++ == 0) firstNodes_.push_back(node);
  }
  std::ranges::stable_sort(firstNodes_, std::greater(), [&](uint32_t root) { return ofRoot[root]; });
  for (const uint32_t root : firstNodes_) {
    sizes_.push_back(ofRoot[root]);
    ofRoot[root] = sizes_.size() - 1;
  }
  for (uint32_t& root : parents) root = ofRoot[root];
  effort.spend(5 * uint64_t{nodes_} + 40 * uint64_t{orbits()});
}

std::vector<Point> Reduced::wordsOf(std::span<const uint32_t> orbits) const {
  std::vector<bool> isChosen(this->orbits());
  for (const uint32_t orbit : orbits) isChosen[orbit] = true;
  std::vector<Point> words;
  for (uint32_t node = 0; node < nodes_; ++node) {
    if (!isChosen[orbitOfNode(node)]) continue;
    if (quotient_ != nullptr) {
      quotient_->appendPoints(node, words);
    } else {
      words.push_back(node);
    }
  }
  std::ranges::sort(words);
  return words;
}

}  // namespace warpsheet::covering
