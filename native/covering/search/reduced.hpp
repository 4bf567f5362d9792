// A cell under a group. Its orbits are both the points to be covered and the sets to choose from.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "native/covering/search/effort.hpp"
#include "native/covering/search/quotient.hpp"

namespace warpsheet::covering {

// A cell, and what is sought in it.
struct Problem {
  Space space;
  Balls balls;
  uint32_t multiplicity;
  bool packing;

  // Whether it only matters that a word covers a point, and not how many do.
  [[nodiscard]] bool isPlain() const { return multiplicity == 1 && !packing; }
};

// The group acts in two stages. Translations, if there are any, turn points into cosets. These, or else the points, are
// the nodes, which the generators join into orbits. Orbits are numbered from the largest down.
class Reduced {
 public:
  // `quotient` may be null. There must be fewer than 2^31 nodes.
  Reduced(const Problem& problem, const Quotient* quotient, std::span<const Isometry> generators, Effort& effort);

  [[nodiscard]] const Problem& problem() const { return problem_; }
  [[nodiscard]] uint32_t orbits() const { return orbitOf_.empty() ? nodes_ : sizes_.size(); }
  [[nodiscard]] uint32_t nodesIn(uint32_t orbit) const { return orbitOf_.empty() ? 1 : sizes_[orbit]; }
  [[nodiscard]] uint64_t wordsInNode() const { return quotient_ != nullptr ? quotient_->cosetSize() : 1; }
  [[nodiscard]] uint32_t orbitOfNode(uint32_t node) const { return orbitOf_.empty() ? node : orbitOf_[node]; }
  // The most visits that `forEachNeighbour` makes.
  [[nodiscard]] uint64_t degree() const { return quotient_ != nullptr ? ball_.size() : problem_.space.ballSize; }
  // Ascending.
  [[nodiscard]] std::vector<Point> wordsOf(std::span<const uint32_t> orbits) const;

  // The quotient, if its cosets are the orbits. Each orbit's neighbours are then those of zero, shifted.
  [[nodiscard]] const Quotient* bareQuotient() const { return orbitOf_.empty() ? quotient_ : nullptr; }

  // Calls `visit` with the orbit of each word that covers one point of this orbit. For a plain problem, some repeats
  // are left out.
  template <class Visit>
  void forEachNeighbour(uint32_t orbit, Visit visit) {
    if (orbitOf_.empty()) return forEachNode(orbit, visit);
    forEachNode(firstNodes_[orbit], [&visit, orbitOf = orbitOf_.data()](uint32_t node) { visit(orbitOf[node]); });
  }

 private:
  template <class Visit>
  void forEachNode(uint32_t centre, Visit visit) {
    if (group_) return group_->forEachSum(group_->spread(centre), ball_, visit);
    problem_.balls.forEach(centre, offsets_, visit);
  }

  void projectBall(const Abelian& group, Effort& effort);
  void partition(std::span<const Isometry> generators, Effort& effort);

  const Problem& problem_;
  const Quotient* quotient_;
  uint32_t nodes_;
  std::optional<Abelian> group_;
  std::vector<Abelian::Spread> ball_;
  std::vector<int64_t> offsets_;
  // These are empty when each node is an orbit.
  std::vector<uint32_t> orbitOf_;
  std::vector<uint32_t> firstNodes_;
  std::vector<uint32_t> sizes_;
};

}  // namespace warpsheet::covering
