// For each orbit, a bit for each of its neighbours.
#pragma once

#include <vector>

#include "native/covering/search/reduced.hpp"

namespace warpsheet::covering {

// A row is a whole number of these, which are one vector of the CPU.
constexpr uint32_t kLaneWords = 4;

// Rows are made when first asked for, and kept. Those of a large quotient are not: each is the row of zero, shifted.
// For that a word holds the cosets of the fastest digits alone, so a shift permutes the bits in each word, which is
// kept for every amount, and then the words.
class BitRows {
 public:
  static double bytesFor(const Reduced& reduced);

  BitRows(Reduced& reduced, Effort& effort);

  [[nodiscard]] uint32_t words() const { return words_; }
  [[nodiscard]] uint32_t bitOf(uint32_t orbit) const { return orbit / perWord_ * 64 + orbit % perWord_; }
  [[nodiscard]] uint32_t orbitAt(uint32_t bit) const { return bit / 64 * perWord_ + bit % 64; }
  // A kept row, or `scratch` after it is filled. The words of `scratch` must start as zeros.
  const uint64_t* row(uint32_t orbit, uint64_t* scratch);

 private:
  const std::vector<uint64_t>& keptRow(uint32_t orbit);
  const std::vector<uint64_t>& turnedRow(uint32_t amount);
  // The sum of `amount` and each element of the group of these digits.
  void listSums(size_t firstDigit, size_t endDigit, uint32_t amount, std::vector<uint32_t>& sums) const;

  Reduced& reduced_;
  Effort& effort_;
  std::vector<uint32_t> moduli_;  // Empty unless rows are shifted.
  size_t innerDigits_ = 0;        // Those within a word.
  size_t middleDigits_ = 0;       // Those, and the ones within a run of words.
  uint32_t perWord_ = 64;
  uint32_t perRun_ = 1;
  uint32_t words_;
  std::vector<std::vector<uint64_t>> rows_;
  std::vector<uint32_t> places_;
  std::vector<uint32_t> runs_;
};

}  // namespace warpsheet::covering
