#include "native/sheet/cpu/sorted_keys.hpp"

#include <numeric>

#include "native/sheet/semantics/statistics.hpp"

namespace warpsheet::sheet {
namespace {

constexpr int kDigitBits = 11;
constexpr size_t kDigits = size_t{1} << kDigitBits;
// The three digits above this hold a sign, an exponent and six figures, which few numbers of a range share.
constexpr int kLowestSortedBit = 64 - 3 * kDigitBits;

void sortByHighBits(std::vector<uint64_t>& keys, std::vector<uint64_t>& moved) {
  moved.resize(keys.size());
  for (int shift = kLowestSortedBit; shift < 64; shift += kDigitBits) {
    std::array<size_t, kDigits> places{};
    for (const uint64_t key : keys) ++places[(key >> shift) % kDigits];
    std::exclusive_scan(places.begin(), places.end(), places.begin(), size_t{0});
    for (const uint64_t key : keys) moved[places[(key >> shift) % kDigits]++] = key;
    keys.swap(moved);
  }
}

}  // namespace

void sortKeys(std::span<const HostColumn> columns, Rows rows, std::vector<uint64_t>& keys,
              std::vector<uint64_t>& spare) {
  keys.clear();
  const int64_t width = std::ssize(columns);
  for (int64_t column = 0; column < width; ++column) {
    forEachPage(rows, [&](Rows part) {
      const Value* page = columns[column].pages->find(part.first);
      for (int32_t i = 0; page != nullptr && i < part.size(); ++i) {
        const uint64_t key = sortKeyOf(page[i], (part.first + i - rows.first) * width + column);
        if (key != kIgnoredKey) keys.push_back(key);
      }
    });
  }
  if (keys.size() < kDigits) return std::sort(keys.begin(), keys.end());

  sortByHighBits(keys, spare);
  for (auto first = keys.begin(), end = first; first != keys.end(); first = end) {
    end = std::find_if(first + 1, keys.end(), [&](uint64_t key) { return (key ^ *first) >> kLowestSortedBit != 0; });
    if (!std::is_sorted(first, end)) std::sort(first, end);
  }
}

}  // namespace warpsheet::sheet
