// Fold trees and key indexes, kept between recalculations. Each back end has its own, in its own memory.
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

  // A tree serves every range of its columns. An index is of certain rows.
  Entry& at(const Strip& strip, size_t range) {
    const auto columns = strip.columnsOf(strip.ranges[range]);
    const Input& input = strip.inputs[range];
    const Rows rows = input.aid == Aid::Index ? input.rows : kAllRows;
    const Key key{columns.front(), columns.size(), input.statistic, rows.first, rows.end};
    Entry& entry = entries_.try_emplace(key, columns).first->second;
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

  size_t capacity_;
  uint64_t clock_ = 0;
  std::map<Key, Entry> entries_;
};

constexpr size_t kCachedTrees = 1024;
constexpr size_t kCachedIndexes = 64;

inline int32_t leavesFor(const Range& range) {
  return static_cast<int32_t>(std::bit_ceil(static_cast<uint32_t>(std::max(blocksOver(range.filledEnd), 2))));
}

// Marks as seen, and returns, the runs of blocks that lie wholly in the input and have changed.
inline std::vector<Rows> takeChangedBlocks(Watch& watch, const Range& range, const Input& input) {
  const Rows blocks{blocksOver(input.rows.first), std::min(input.rows.end / kBlockRows, blocksOver(range.filledEnd))};
  const Rows rows{blocks.first * kBlockRows, blocks.end * kBlockRows};
  RowSet changed;
  for (const Rows run : watch.unseen.within(rows)) changed.add({run.first / kBlockRows, blocksOver(run.end)});
  watch.unseen.remove(rows);
  return changed.within(blocks);
}

}  // namespace warpsheet::sheet
