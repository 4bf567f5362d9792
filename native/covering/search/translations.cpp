#include "native/covering/search/translations.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

namespace warpsheet::covering {
namespace {

constexpr int kGrowthFailures = 40;
constexpr size_t kLongestCycle = 400;
constexpr size_t kShortTerms = 7;

class Chooser {
 public:
  Chooser(const Problem& problem, const Addition& addition, const Translations& wanted, std::vector<Isometry> keepers,
          Effort& effort)
      : problem_(problem), addition_(addition), wanted_(wanted), keepers_(std::move(keepers)), effort_(effort) {}

  std::optional<Quotient> choose(uint64_t mostCosets) {
    std::vector<Vector> generators = grown();
    Quotient best = divided(generators);
    if (best.cosets() > mostCosets) return std::nullopt;
    uint64_t reach = wanted_.tunings == 0 ? 0 : reachOf(best);
    for (uint32_t round = 0; round < wanted_.tunings && reach < std::min(best.cosets(), problem_.space.ballSize);
         ++round) {
      std::vector<Vector> changed = wanted_.loose.empty() || generators.empty() ? grown() : varied(generators);
      if (changed == generators) continue;
      Quotient rival = divided(changed);
      if (rival.cosetSize() != best.cosetSize()) continue;
      const uint64_t rivalReach = reachOf(rival);
      if (rivalReach < reach) continue;
      reach = rivalReach;
      generators = std::move(changed);
      best = std::move(rival);
    }
    return best;
  }

 private:
  Quotient divided(const std::vector<Vector>& generators) {
    Quotient quotient(addition_, generators, keepers_);
    const size_t factors = addition_.factors().size();
    effort_.spend(1000 + 6 * factors * factors * (1 + quotient.steps().size()));
    return quotient;
  }

  // How many cosets the ball around zero meets.
  uint64_t reachOf(const Quotient& quotient) {
    std::vector<uint64_t> met(quotient.cosets() / 64 + 1);
    quotient.forEachInBall(Abelian(quotient.moduli()), problem_.balls,
                           [words = met.data()](uint32_t coset) { words[coset / 64] |= uint64_t{1} << coset % 64; });
    effort_.spend(10'000 + 2 * problem_.space.ballSize);
    return std::transform_reduce(met.begin(), met.end(), uint64_t{0}, std::plus(), std::popcount<uint64_t>);
  }

  // A translation whose closure is too large is put through random polynomials in a keeper. Each has a chance of
  // killing one of its components, and what is left lies in a smaller subgroup that is kept.
  std::vector<Vector> grown() {
    std::vector<Vector> generators = wanted_.generators;
    uint64_t order = divided(generators).cosetSize();
    Vector candidate = randomVector();
    for (int failures = 0; failures < kGrowthFailures && 2 * order <= wanted_.order;) {
      generators.push_back(candidate);
      const uint64_t larger = divided(generators).cosetSize();
      candidate = larger > wanted_.order ? throughPolynomial(candidate) : randomVector();
      if (larger > order && larger <= wanted_.order) {
        order = larger;
      } else {
        generators.pop_back();
        ++failures;
      }
    }
    return generators;
  }

  Vector randomVector() {
    Vector vector;
    for (const Factor& factor : addition_.factors()) vector.push_back(effort_.below(factor.order));
    return vector;
  }

  // Coefficients that are equal wherever one exponent is a prime times another make a polynomial that takes its values
  // in the prime field, so it kills each component often, however large that is. A short one serves for repeated roots.
  Vector throughPolynomial(const Vector& vector) {
    const uint32_t prime = effort_.pick(addition_.factors()).prime;
    Vector sum(vector.size());
    if (keepers_.empty() || effort_.below(4) == 0) {
      addition_.addMultiple(sum, vector, prime);
      return sum;
    }
    const Isometry& keeper = keepers_[effort_.below(keepers_.size())];
    std::vector<Vector> powers{vector};
    do {
      powers.push_back(addition_.conjugate(keeper, powers.back()));
      effort_.spend(30 * vector.size());
    } while (powers.back() != vector && powers.size() <= kLongestCycle);
    const bool isShort = (powers.size() - 1) % prime == 0 || effort_.below(4) == 0;
    powers.resize(isShort ? 1 + effort_.below(std::min(powers.size(), kShortTerms)) : powers.size() - 1);
    for (size_t first = 0; first < powers.size(); ++first) {
      const uint32_t coefficient = effort_.below(kMaxAxisSize);
      for (size_t exponent = first; !powers[exponent].empty();
           exponent = isShort ? first : exponent * prime % powers.size()) {
        addition_.addMultiple(sum, std::exchange(powers[exponent], {}), coefficient);
      }
    }
    return sum;
  }

  // One generator gets new values on one loose axis or on all, which do not raise its order.
  std::vector<Vector> varied(std::vector<Vector> generators) {
    const auto factors = addition_.factors();
    Vector& generator = generators[effort_.below(generators.size())];
    uint64_t order = 1;
    for (size_t index = 0; index < factors.size(); ++index) {
      order = std::lcm(order, factors[index].order / std::gcd(factors[index].order, generator[index]));
    }
    const uint32_t axis = factors[effort_.pick(wanted_.loose)].axis;
    const bool everyAxis = effort_.below(3) == 0;
    for (const uint32_t index : wanted_.loose) {
      if (!everyAxis && factors[index].axis != axis) continue;
      const uint32_t choices = std::gcd(order, factors[index].order);
      generator[index] = effort_.below(choices) * (factors[index].order / choices);
    }
    return generators;
  }

  const Problem& problem_;
  const Addition& addition_;
  const Translations& wanted_;
  std::vector<Isometry> keepers_;
  Effort& effort_;
};

}  // namespace

std::optional<Quotient> chooseQuotient(const Problem& problem, const Addition& addition, const Translations& wanted,
                                       std::vector<Isometry> keepers, uint64_t mostCosets, Effort& effort) {
  keepers.insert(keepers.end(), wanted.scalars.begin(), wanted.scalars.end());
  return Chooser(problem, addition, wanted, std::move(keepers), effort).choose(mostCosets);
}

}  // namespace warpsheet::covering
