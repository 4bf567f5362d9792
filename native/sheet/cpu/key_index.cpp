#include "native/sheet/cpu/key_index.hpp"

#include <algorithm>
#include <numeric>

#include "native/sheet/semantics/lookup.hpp"

namespace warpsheet::sheet {
namespace {

template <class Visit>
void forEachKey(const Pages& column, Rows rows, Visit visit) {
  forEachPage(rows, [&](Rows part) {
    const Value* page = column.find(part.first);
    for (int32_t i = 0; page != nullptr && i < part.size(); ++i) {
      if (page[i] != kBlank) visit(page[i], part.first + i);
    }
  });
}

}  // namespace

// A counting sort into buckets keeps the rows in order, and leaves only the few keys that share a bucket to sort.
void HostKeyIndex::build(const Pages& column, Rows rows) {
  int32_t count = 0;
  hasNumericText_ = 0;
  forEachKey(column, rows, [&](Value key, int32_t) {
    ++count;
    hasNumericText_ |= kindOf(key) == Kind::NumericText ? 1 : 0;
  });
  bucketBits_ = bucketBitsFor(count);
  hashes_.resize(count);
  rows_.resize(count);

  // Counted two places up, so that filling moves each bucket's start into its final place.
  buckets_.assign((size_t{1} << bucketBits_) + 2, 0);
  forEachKey(column, rows, [&](Value key, int32_t) { ++buckets_[bucketOf(hashOf(key), bucketBits_) + 2]; });
  std::partial_sum(buckets_.begin(), buckets_.end(), buckets_.begin());
  forEachKey(column, rows, [&](Value key, int32_t row) {
    const uint64_t hash = hashOf(key);
    const int32_t place = buckets_[bucketOf(hash, bucketBits_) + 1]++;
    hashes_[place] = hash;
    rows_[place] = row;
  });
  for (size_t bucket = 0; bucket + 2 < buckets_.size(); ++bucket) sortBucket(buckets_[bucket], buckets_[bucket + 1]);
}

void HostKeyIndex::sortBucket(int32_t first, int32_t end) {
  if (std::is_sorted(hashes_.begin() + first, hashes_.begin() + end)) return;
  thread_local std::vector<std::pair<uint64_t, int32_t>> entries;
  entries.clear();
  for (int32_t place = first; place < end; ++place) entries.emplace_back(hashes_[place], rows_[place]);
  std::sort(entries.begin(), entries.end());
  for (int32_t place = first; place < end; ++place) std::tie(hashes_[place], rows_[place]) = entries[place - first];
}

}  // namespace warpsheet::sheet
