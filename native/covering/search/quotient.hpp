// The matrix method: the space as an abelian group, divided by a subgroup of translations. A union of cosets covers the
// space if its balls cover the quotient, so nothing here is as large as the space.
#pragma once

#include <span>
#include <vector>

#include "native/covering/balls.hpp"
#include "native/covering/search/abelian.hpp"
#include "native/covering/search/isometry.hpp"

namespace warpsheet::covering {

// A cyclic factor of an axis. Its order is a power of `prime`, and its generator adds `weight` to the digit.
struct Factor {
  uint32_t axis;
  uint32_t prime;
  uint32_t order;
  uint32_t weight;
};

// A coordinate for each factor.
using Vector = std::vector<uint32_t>;

// A way to add the points of a space.
class Addition {
 public:
  // Throws std::invalid_argument unless the factors reach each digit of each axis once.
  Addition(const Space& space, std::vector<Factor> factors);

  [[nodiscard]] const Space& space() const { return space_; }
  [[nodiscard]] std::span<const Factor> factors() const { return factors_; }
  [[nodiscard]] Point pointOf(const Vector& vector) const;
  [[nodiscard]] Vector vectorOf(Point point) const;
  void addMultiple(Vector& sum, const Vector& term, uint64_t times) const;
  // What an affine isometry does to a translation.
  [[nodiscard]] Vector conjugate(const Isometry& isometry, const Vector& translation) const;

 private:
  const Space& space_;
  std::vector<Factor> factors_;
  std::vector<Vector> coordinates_;  // Of each factor, for each digit of its axis.
};

class Quotient {
 public:
  // A translation, and its order over those before it, which is prime.
  struct Step {
    Vector translation;
    uint32_t order;
  };

  // Divides by the smallest subgroup that holds the translations and that the affine isometries keep.
  Quotient(const Addition& addition, std::vector<Vector> translations, std::span<const Isometry> keepers);

  [[nodiscard]] uint64_t cosetSize() const { return cosetSize_; }
  [[nodiscard]] uint64_t cosets() const { return addition_->space().points / cosetSize_; }
  [[nodiscard]] std::span<const Step> steps() const { return steps_; }
  [[nodiscard]] std::vector<uint32_t> moduli() const;

  // The rest need fewer than 2^31 cosets. `group` is that of the moduli.
  [[nodiscard]] uint32_t cosetOf(const Vector& vector) const;
  void appendPoints(uint32_t coset, std::vector<Point>& points) const;
  // Where an affine isometry that keeps the subgroup takes each coset.
  [[nodiscard]] std::vector<uint32_t> table(const Abelian& group, const Isometry& isometry) const;

  // Calls `visit` with the coset of each point of the ball around zero.
  template <class Visit>
  void forEachInBall(const Abelian& group, const Balls& balls, Visit visit) const {
    const std::vector<Abelian::Spread> shifts = spreadShifts(group, balls);
    for (const Block& block : balls.blocks()) {
      for (uint32_t high = block.firstHigh; high < block.firstHigh + block.highs; ++high) {
        group.forEachSum(shifts[high], std::span(shifts).first(block.lows), visit);
      }
    }
  }

 private:
  // A cyclic factor of the quotient: a vector's digit is its product with `check`, and `lift` has this digit alone.
  struct Digit {
    uint32_t prime;
    uint32_t modulus;
    Vector check;
    Vector lift;

    [[nodiscard]] uint32_t of(const Vector& vector) const;
  };

  bool divideOnce(const Vector& translation);
  [[nodiscard]] Vector lift(uint32_t coset) const;
  [[nodiscard]] std::vector<Abelian::Spread> spreadShifts(const Abelian& group, const Balls& balls) const;

  const Addition* addition_;
  std::vector<Digit> digits_;
  std::vector<Step> steps_;
  uint64_t cosetSize_ = 1;
};

}  // namespace warpsheet::covering
