// Weighted sums of rows of bits, kept as one plane for each binary digit, so that 256 sums advance in one instruction.
#pragma once

#include <algorithm>
#include <bit>
#include <cstring>
#include <span>
#include <vector>

#include "native/covering/search/bit_rows.hpp"
#include "native/device/portable.hpp"

namespace warpsheet::covering {

class BitSums {
 public:
  // Rows are added this many at a time.
  static constexpr size_t kBatch = 8;

  explicit BitSums(uint32_t words) : words_(words) {}

  void clear() {
    std::fill_n(planes_.begin(), size_t{words_} * used_, 0);
    used_ = 0;
    total_ = 0;
  }

  [[nodiscard]] int planes() const { return used_; }

  // Adds each row 2^level times. Carries go only as far as the sums can have come, so low levels should come first.
  WS_EVERY_VECTOR_WIDTH void add(const uint64_t* const (&rows)[kBatch], int level) {
    total_ += uint64_t{kBatch} << level;
    used_ = std::bit_width(total_);
    planes_.resize(std::max(planes_.size(), size_t{words_} * used_));
    const size_t words = words_;
    uint64_t* const lowest = planes_.data() + level * words;
    const int planes = used_ - level;
    for (size_t word = 0; word < words; word += kLaneWords) {
      const auto plane = [&](int index) -> Lanes& { return *reinterpret_cast<Lanes*>(lowest + index * words + word); };
      const auto row = [&](int index) -> const Lanes& { return *reinterpret_cast<const Lanes*>(rows[index] + word); };
      Lanes ones = plane(0);
      Lanes twos[4];
      Lanes fours[2];
      Lanes carry;
      for (int pair = 0; pair < 4; ++pair) addTwo(ones, row(2 * pair), row(2 * pair + 1), twos[pair]);
      plane(0) = ones;
      for (int pair = 0; pair < 2; ++pair) addTwo(plane(1), twos[2 * pair], twos[2 * pair + 1], fours[pair]);
      addTwo(plane(2), fours[0], fours[1], carry);
      for (int index = 3; index < planes; ++index) {
        const Lanes before = plane(index);
        plane(index) = before ^ carry;
        carry &= before;
      }
    }
  }

  // Narrows the marks, which begin at `firstWord`, to those with the highest sum, and returns it.
  WS_EVERY_VECTOR_WIDTH uint64_t keepHighest(std::span<uint64_t> marks, size_t firstWord) const {
    uint64_t highest = 0;
    for (int level = used_; level-- > 0;) {
      const uint64_t* plane = planes_.data() + size_t{words_} * level + firstWord;
      uint64_t any = 0;
      for (size_t word = 0; word < marks.size(); ++word) any |= marks[word] & plane[word];
      if (any == 0) continue;
      for (size_t word = 0; word < marks.size(); ++word) marks[word] &= plane[word];
      highest |= uint64_t{1} << level;
    }
    return highest;
  }

 private:
  using Lanes [[gnu::vector_size(8 * kLaneWords), gnu::aligned(8), gnu::may_alias]] = uint64_t;

  static void addTwo(Lanes& sum, const Lanes& first, const Lanes& second, Lanes& carry) {
    const Lanes odd = first ^ second;
    carry = (first & second) | (sum & odd);
    sum ^= odd;
  }

  uint32_t words_;
  int used_ = 0;
  uint64_t total_ = 0;
  std::vector<uint64_t> planes_;
};

}  // namespace warpsheet::covering
