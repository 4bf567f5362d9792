#include "native/covering/search/bit_rows.hpp"

#include <tuple>

namespace warpsheet::covering {
namespace {

constexpr uint32_t kFewestShifted = 1 << 12;
constexpr uint32_t kRunWords = 64;

// How many of the moduli, from `first` on, have a product of at most `limit`, and that product.
std::pair<size_t, uint32_t> takeDigits(std::span<const uint32_t> moduli, size_t first, uint32_t limit) {
  uint32_t product = 1;
  while (first < moduli.size() && product * moduli[first] <= limit) product *= moduli[first++];
  return {first, product};
}

std::vector<uint32_t> shiftedModuli(const Reduced& reduced) {
  if (reduced.bareQuotient() == nullptr || reduced.orbits() < kFewestShifted) return {};
  std::vector<uint32_t> moduli = reduced.bareQuotient()->moduli();
  return moduli[0] <= 64 ? moduli : std::vector<uint32_t>();
}

}  // namespace

double BitRows::bytesFor(const Reduced& reduced) {
  const double orbits = reduced.orbits();
  return shiftedModuli(reduced).empty() ? orbits * (orbits / 8 + 64) : orbits * 8;
}

BitRows::BitRows(Reduced& reduced, Effort& effort)
    : reduced_(reduced), effort_(effort), moduli_(shiftedModuli(reduced)) {
  if (!moduli_.empty()) {
    std::tie(innerDigits_, perWord_) = takeDigits(moduli_, 0, 64);
    std::tie(middleDigits_, perRun_) = takeDigits(moduli_, innerDigits_, kRunWords);
  }
  words_ = (bitOf(reduced.orbits() - 1) / (64 * kLaneWords) + 1) * kLaneWords;
  rows_.resize(moduli_.empty() ? reduced.orbits() : perWord_);
}

const uint64_t* BitRows::row(uint32_t orbit, uint64_t* scratch) {
  if (moduli_.empty()) return keptRow(orbit).data();
  const uint64_t* source = turnedRow(orbit % perWord_).data();
  listSums(innerDigits_, middleDigits_, orbit / perWord_ % perRun_, places_);
  listSums(middleDigits_, moduli_.size(), orbit / perWord_ / perRun_, runs_);
  for (const uint32_t run : runs_) {
    uint64_t* target = scratch + size_t{run} * perRun_;
    for (const uint32_t place : places_) target[place] = *source++;
  }
  effort_.spend(150 + words_ / 2);
  return scratch;
}

const std::vector<uint64_t>& BitRows::keptRow(uint32_t orbit) {
  std::vector<uint64_t>& row = rows_[orbit];
  if (!row.empty()) return row;
  row.resize(words_);
  uint64_t* words = row.data();
  if (moduli_.empty()) {
    reduced_.forEachNeighbour(orbit, [words](uint32_t bit) { words[bit / 64] |= uint64_t{1} << bit % 64; });
  } else {
    reduced_.forEachNeighbour(orbit,
                              [&](uint32_t other) { words[other / perWord_] |= uint64_t{1} << other % perWord_; });
  }
  effort_.spend(100 + 2 * words_ + 2 * reduced_.degree());
  return row;
}

// Each is an earlier one with a single digit turned by one.
const std::vector<uint64_t>& BitRows::turnedRow(uint32_t amount) {
  if (amount == 0 || !rows_[amount].empty()) return keptRow(amount);
  uint32_t stride = 1;
  size_t digit = 0;
  while (amount / stride % moduli_[digit] == 0) stride *= moduli_[digit++];
  const uint32_t last = moduli_[digit] - 1;
  uint64_t wrapping = 0;
  for (uint32_t bit = 0; bit < perWord_; ++bit) wrapping |= uint64_t{bit / stride % (last + 1) == last} << bit;

  rows_[amount] = turnedRow(amount - stride);
  for (uint64_t& word : rows_[amount]) word = (word & ~wrapping) << stride | (word & wrapping) >> last * stride;
  effort_.spend(3 * words_);
  return rows_[amount];
}

void BitRows::listSums(size_t firstDigit, size_t endDigit, uint32_t amount, std::vector<uint32_t>& sums) const {
  sums.assign(1, 0);
  for (size_t digit = firstDigit; digit < endDigit; amount /= moduli_[digit++]) {
    const uint32_t modulus = moduli_[digit];
    const size_t stride = sums.size();
    sums.resize(stride * modulus);
    for (uint32_t value = modulus; value-- > 0;) {
      const uint32_t offset = (value + amount) % modulus * stride;
      for (size_t low = 0; low < stride; ++low) sums[value * stride + low] = sums[low] + offset;
    }
  }
}

}  // namespace warpsheet::covering
