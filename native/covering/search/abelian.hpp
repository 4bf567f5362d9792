// Fast addition in a finite abelian group, whose elements are numbered in mixed radix with the first digit fastest.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

namespace warpsheet::covering {

// To be added, an element is spread out: a digit below m gets room for 2m - 1 values, so a plain sum carries nothing,
// and a table for each few digits takes the sum back to a number. With only twos, addition is exclusive or.
class Abelian {
 public:
  using Spread = uint64_t;

  // The order must be below 2^31.
  explicit Abelian(std::span<const uint32_t> moduli)
      : moduli_(moduli.begin(), moduli.end()), binary_(std::ranges::all_of(moduli, [](auto m) { return m == 2; })) {
    for (const uint32_t modulus : moduli) {
      const uint32_t room = 2 * modulus - 1;
      if (!binary_) appendDigit(modulus, room);
      order_ *= modulus;
    }
  }

  [[nodiscard]] uint32_t order() const { return order_; }

  [[nodiscard]] Spread spread(uint32_t element) const {
    if (binary_) return element;
    Spread spread = 0;
    for (size_t digit = 0; element != 0; element /= moduli_[digit++])
      spread += element % moduli_[digit] * units_[digit];
    return spread;
  }

  // Calls `visit` with each element in order, and its spread.
  template <class Visit>
  void forEachElement(Visit visit) const {
    std::vector<uint32_t> digits(moduli_.size());
    Spread spread = 0;
    for (uint32_t element = 0; element < order_; ++element) {
      visit(element, binary_ ? element : spread);
      for (size_t digit = 0; digit < units_.size(); spread -= moduli_[digit] * units_[digit], digits[digit++] = 0) {
        spread += units_[digit];
        if (++digits[digit] < moduli_[digit]) break;
      }
    }
  }

  [[nodiscard]] uint32_t sum(Spread first, Spread second) const {
    if (binary_) return first ^ second;
    uint32_t element = 0;
    for (const Chunk& chunk : chunks_) element += chunk.elements[(first + second) >> chunk.shift & chunk.mask];
    return element;
  }

  // Calls `visit` with the sum of `first` and each of the others, in order.
  template <class Visit>
  void forEachSum(Spread first, std::span<const Spread> others, Visit visit) const {
    if (binary_) {
      for (const Spread other : others) visit(static_cast<uint32_t>(first ^ other));
    } else {
      for (const Spread other : others) visit(sum(first, other));
    }
  }

 private:
  static constexpr size_t kChunkEntries = 4096;

  struct Chunk {
    int shift;
    uint64_t mask;
    std::vector<uint32_t> elements;
  };

  void appendDigit(uint32_t modulus, uint32_t room) {
    if (chunks_.empty() || chunks_.back().elements.size() * room > kChunkEntries) {
      chunks_.push_back(
          {chunks_.empty() ? 0 : chunks_.back().shift + __builtin_popcountll(chunks_.back().mask), 0, {0}});
    }
    Chunk& chunk = chunks_.back();
    const size_t earlier = chunk.elements.size();
    units_.push_back(Spread{earlier} << chunk.shift);
    for (uint32_t digit = 1; digit < room; ++digit) {
      for (size_t low = 0; low < earlier; ++low)
        chunk.elements.push_back(chunk.elements[low] + digit % modulus * order_);
    }
    while (chunk.mask + 1 < chunk.elements.size()) chunk.mask = 2 * chunk.mask + 1;
  }

  std::vector<uint32_t> moduli_;
  bool binary_;
  uint32_t order_ = 1;
  std::vector<Spread> units_;
  std::vector<Chunk> chunks_;
};

}  // namespace warpsheet::covering
