// Fold trees, key indexes and sorted keys, kept between recalculations. Each back end has its own, in its own memory.
#pragma once

#include <map>
#include <tuple>

#include "native/sheet/semantics/fold.hpp"
#include "native/sheet/strip.hpp"

namespace warpsheet::sheet {

// `Data` is a back end's storage for one aid.
template <class Data>
class AidCache {
 public:
  struct Entry {
    explicit Entry(std::span<Column* const> columns) : watch(columns) {}

    Watch watch;
    Data data;
    uint64_t lastUse = 0;
  };

  explicit AidCache(size_t capacity) : capacity_(capacity) {}

  [[nodiscard]] const Entry* find(const Strip& strip, size_t range) const {
    const auto found = entries_.find(keyOf(strip, range));
    return found != entries_.end() ? &found->second : nullptr;
  }

  Entry& at(const Strip& strip, size_t range) {
    Entry& entry = entries_.try_emplace(keyOf(strip, range), strip.columnsOf(strip.ranges[range])).first->second;
    entry.lastUse = ++clock_;
    return entry;
  }

  // Drops the least recently used. Call it only when no strip is bound to an aid.
  void trim() {
    if (entries_.size() <= capacity_) return;
    std::vector<uint64_t> uses;
    for (const auto& [key, entry] : entries_) uses.push_back(entry.lastUse);
    const auto oldestKept = uses.end() - static_cast<ptrdiff_t>(capacity_ * 3 / 4);
    std::nth_element(uses.begin(), oldestKept, uses.end());
    std::erase_if(entries_, [&](const auto& item) { return item.second.lastUse < *oldestKept; });
  }

 private:
  using Key = std::tuple<const Column*, size_t, Statistic, int32_t, int32_t>;

  // A tree serves every range of its columns. The others are of certain rows.
  static Key keyOf(const Strip& strip, size_t range) {
    const auto columns = strip.columnsOf(strip.ranges[range]);
    const Input& input = strip.inputs[range];
    const Rows rows = input.aid == Aid::Tree ? kAllRows : input.rows;
    return {columns.front(), columns.size(), input.statistic, rows.first, rows.end};
  }

  size_t capacity_;
  uint64_t clock_ = 0;
  std::map<Key, Entry> entries_;
};

constexpr size_t kCachedTrees = 1024;
constexpr size_t kCachedIndexes = 64;
constexpr size_t kCachedSorts = 32;

inline int32_t leavesFor(const Range& range) {
  return static_cast<int32_t>(std::bit_ceil(static_cast<uint32_t>(std::max(blocksOver(range.filledEnd), 2))));
}

// The rows of the blocks that lie wholly in the input.
inline Rows wholeBlocksOf(const Range& range, const Input& input) {
  return {blocksOver(input.rows.first) * kBlockRows,
          std::min(input.rows.end / kBlockRows, blocksOver(range.filledEnd)) * kBlockRows};
}

// The runs of those blocks that have changed.
inline std::vector<Rows> changedBlocks(const Watch& watch, const Range& range, const Input& input) {
  RowSet changed;
  for (const Rows run : watch.unseen.within(wholeBlocksOf(range, input)))
    changed.add({run.first / kBlockRows, blocksOver(run.end)});
  return changed.within(kAllRows);
}

// Also marks them as seen.
inline std::vector<Rows> takeChangedBlocks(Watch& watch, const Range& range, const Input& input) {
  std::vector<Rows> changed = changedBlocks(watch, range, input);
  watch.unseen.remove(wholeBlocksOf(range, input));
  return changed;
}

}  // namespace warpsheet::sheet
