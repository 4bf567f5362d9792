#include "native/covering/search/quotient.hpp"

#include <algorithm>
#include <numeric>
#include <stdexcept>

namespace warpsheet::covering {

Addition::Addition(const Space& space, std::vector<Factor> factors)
    : space_(space), factors_(std::move(factors)), coordinates_(factors_.size()) {
  for (uint32_t axis = 0; axis < space.axes.size(); ++axis) {
    const uint32_t size = space.axes[axis].size;
    std::vector<uint32_t> digits{0};
    std::vector<std::pair<size_t, size_t>> strides;
    for (size_t index = 0; index < factors_.size(); ++index) {
      const Factor& factor = factors_[index];
      if (factor.axis != axis) continue;
      const size_t stride = digits.size();
      if (stride * factor.order > size) throw std::invalid_argument("The factors are larger than their axis.");
      strides.emplace_back(index, stride);
      while (digits.size() < stride * factor.order) {
        digits.push_back((digits[digits.size() - stride] + factor.weight) % size);
      }
    }
    std::vector<uint32_t> elements(size, size);
    for (uint32_t element = 0; element < digits.size(); ++element) elements[digits[element]] = element;
    if (std::ranges::count(elements, size) != 0) throw std::invalid_argument("The factors miss a digit of their axis.");
    for (const auto& [index, stride] : strides) {
      for (const uint32_t element : elements) coordinates_[index].push_back(element / stride % factors_[index].order);
    }
  }
}

Point Addition::pointOf(const Vector& vector) const {
  uint64_t digits[WS_COVER_MAX_AXES] = {};
  for (size_t index = 0; index < factors_.size(); ++index) {
    digits[factors_[index].axis] += uint64_t{vector[index]} * factors_[index].weight;
  }
  Point point = 0;
  for (size_t axis = 0; axis < space_.axes.size(); ++axis) {
    point += digits[axis] % space_.axes[axis].size * space_.axes[axis].stride;
  }
  return point;
}

Vector Addition::vectorOf(Point point) const {
  Vector vector(factors_.size());
  for (size_t index = 0; index < factors_.size(); ++index) {
    const Axis& axis = space_.axes[factors_[index].axis];
    vector[index] = coordinates_[index][point / axis.stride % axis.size];
  }
  return vector;
}

void Addition::addMultiple(Vector& sum, const Vector& term, uint64_t times) const {
  for (size_t index = 0; index < factors_.size(); ++index) {
    if (term[index] != 0) sum[index] = (sum[index] + term[index] * times) % factors_[index].order;
  }
}

Vector Addition::conjugate(const Isometry& isometry, const Vector& translation) const {
  Vector image = vectorOf(isometry.imageOf(space_, pointOf(translation)));
  const Vector origin = vectorOf(isometry.imageOf(space_, 0));
  for (size_t index = 0; index < factors_.size(); ++index) {
    image[index] = (image[index] + factors_[index].order - origin[index]) % factors_[index].order;
  }
  return image;
}

uint32_t Quotient::Digit::of(const Vector& vector) const {
  uint64_t sum = 0;
  for (size_t index = 0; index < vector.size(); ++index) sum += uint64_t{check[index]} * vector[index];
  return sum % modulus;
}

Quotient::Quotient(const Addition& addition, std::vector<Vector> translations, std::span<const Isometry> keepers)
    : addition_(&addition) {
  for (const Factor& factor : addition.factors()) {
    Vector unit(addition.factors().size());
    unit[digits_.size()] = 1;
    digits_.push_back({factor.prime, factor.order, unit, unit});
  }
  for (size_t next = 0; next < translations.size(); ++next) {
    const Vector translation = translations[next];
    if (!divideOnce(translation)) continue;
    while (divideOnce(translation)) {
    }
    for (const Isometry& keeper : keepers) translations.push_back(addition.conjugate(keeper, translation));
  }
}

// Divides by a multiple of the translation that has prime order, unless the translation is already zero. The basis is
// changed so that this multiple lies in one digit, whose modulus then loses that prime.
bool Quotient::divideOnce(const Vector& translation) {
  uint64_t order = 1;
  uint32_t prime = 0;
  for (const Digit& digit : digits_) {
    const uint32_t value = digit.of(translation);
    if (value == 0) continue;
    order = std::lcm(order, digit.modulus / std::gcd(digit.modulus, value));
    prime = digit.prime;
  }
  if (prime == 0) return false;
  Vector step(translation.size());
  addition_->addMultiple(step, translation, order / prime);

  Digit* pivot = nullptr;
  for (Digit& digit : digits_) {
    if (digit.of(step) != 0 && (pivot == nullptr || digit.modulus <= pivot->modulus)) pivot = &digit;
  }
  if (pivot == nullptr) return false;
  const uint64_t lead = pivot->of(step) / (pivot->modulus / prime);
  uint64_t inverse = 1;
  while (inverse * lead % prime != 1) ++inverse;
  for (Digit& digit : digits_) {
    const uint64_t value = digit.of(step) / (digit.modulus / digit.prime);
    if (value == 0 || &digit == pivot) continue;
    const uint64_t times = value * inverse % prime * (digit.modulus / pivot->modulus);
    for (size_t index = 0; index < step.size(); ++index) {
      digit.check[index] = (digit.check[index] + (digit.modulus - times) * pivot->check[index]) % digit.modulus;
    }
    addition_->addMultiple(pivot->lift, digit.lift, times);
  }
  pivot->modulus /= prime;
  std::erase_if(digits_, [](const Digit& digit) { return digit.modulus == 1; });
  steps_.push_back({std::move(step), prime});
  cosetSize_ *= prime;
  return true;
}

std::vector<uint32_t> Quotient::moduli() const {
  std::vector<uint32_t> moduli(digits_.size());
  std::ranges::transform(digits_, moduli.begin(), &Digit::modulus);
  return moduli;
}

uint32_t Quotient::cosetOf(const Vector& vector) const {
  uint32_t coset = 0;
  for (size_t index = digits_.size(); index-- > 0;) coset = coset * digits_[index].modulus + digits_[index].of(vector);
  return coset;
}

Vector Quotient::lift(uint32_t coset) const {
  Vector vector(addition_->factors().size());
  for (const Digit& digit : digits_) {
    addition_->addMultiple(vector, digit.lift, coset % digit.modulus);
    coset /= digit.modulus;
  }
  return vector;
}

// A modular Gray code, in which each point is the last one plus one step, but for a correction that lies in the
// subgroup of the earlier steps.
void Quotient::appendPoints(uint32_t coset, std::vector<Point>& points) const {
  Vector vector = lift(coset);
  std::vector<uint32_t> taken(steps_.size());
  for (;;) {
    points.push_back(addition_->pointOf(vector));
    size_t level = 0;
    for (; level < steps_.size() && ++taken[level] == steps_[level].order; ++level) taken[level] = 0;
    if (level == steps_.size()) return;
    addition_->addMultiple(vector, steps_[level].translation, 1);
  }
}

std::vector<uint32_t> Quotient::table(const Abelian& group, const Isometry& isometry) const {
  std::vector<uint32_t> images{cosetOf(addition_->vectorOf(isometry.imageOf(addition_->space(), 0)))};
  images.reserve(group.order());
  for (const Digit& digit : digits_) {
    const Abelian::Spread unit = group.spread(cosetOf(addition_->conjugate(isometry, digit.lift)));
    const size_t stride = images.size();
    while (images.size() < stride * digit.modulus) {
      images.push_back(group.sum(group.spread(images[images.size() - stride]), unit));
    }
  }
  return images;
}

std::vector<Abelian::Spread> Quotient::spreadShifts(const Abelian& group, const Balls& balls) const {
  constexpr Abelian::Spread kUnknown = ~Abelian::Spread{0};
  std::vector<std::vector<Abelian::Spread>> moves;
  for (const AxisLayout& axis : balls.axes()) moves.emplace_back(axis.size, kUnknown);
  std::vector<Abelian::Spread> shifts;
  for (const Shift& shift : balls.shifts()) {
    const AxisLayout& axis = balls.axes()[shift.axis];
    const uint32_t digit = shift.amount < 0 ? shift.amount + axis.size : shift.amount;
    Abelian::Spread& move = moves[shift.axis][digit];
    if (move == kUnknown) move = group.spread(cosetOf(addition_->vectorOf(digit * axis.stride)));
    shifts.push_back(digit == 0 ? 0 : group.spread(group.sum(shifts[shift.parent], move)));
  }
  return shifts;
}

}  // namespace warpsheet::covering
