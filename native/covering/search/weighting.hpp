// Row weighting. The search holds a choice of orbits that is cheaper than the best cover so far, and swaps orbits to
// cover what is left. Points that stay uncovered gain weight, until covering them is worth uncovering others.
#pragma once

#include <memory>

#include "native/covering/search/reduced.hpp"

namespace warpsheet::covering {

constexpr uint32_t kNoOrbit = ~0U;

// A choice of orbits, with a weight for each orbit of points. An orbit's gain is the weight that adding it would cover,
// and its loss the weight that removing it would uncover. Both are judged for each of its nodes.
class Choice {
 public:
  virtual ~Choice() = default;

  [[nodiscard]] virtual std::span<const uint32_t> chosen() const = 0;
  virtual bool covers() = 0;
  virtual void add(uint32_t orbit) = 0;
  virtual void remove(uint32_t orbit) = 0;
  // Adds orbits until all is covered. Returns false if that cannot be.
  virtual bool fill() = 0;
  // The chosen orbit of least loss, other than `spared` unless it is the only one.
  virtual uint32_t leastLoss(uint32_t spared) = 0;
  // The orbit of most gain among those that cover one uncovered point, avoiding those just removed.
  virtual uint32_t mostGain() = 0;
  virtual void raiseWeights() = 0;
};

// Sparse lists and running scores, for any problem.
std::unique_ptr<Choice> chooseByLists(Reduced& reduced, Effort& effort);
// Rows of bits, for a plain problem in which an orbit covers a good share of the points. Gains are estimated from
// a `sample` of the uncovered points, if there are more.
std::unique_ptr<Choice> chooseByBits(Reduced& reduced, size_t sample, Effort& effort);

// The bytes that each takes.
double bytesOfLists(const Reduced& reduced);
double bytesOfBits(const Reduced& reduced);

}  // namespace warpsheet::covering
