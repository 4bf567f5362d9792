#include "native/sheet/cpu/fold_tree.hpp"

#include <algorithm>
#include <numeric>

#include "native/sheet/semantics/fold.hpp"

namespace warpsheet::sheet {
namespace {

constexpr int32_t kBlocksPerChunk = 64;

Value foldBlock(Statistic statistic, std::span<const HostColumn> columns, int32_t block) {
  const Rows rows{block * kBlockRows, (block + 1) * kBlockRows};
  const auto absent = [&](HostColumn column) { return column.pages->find(rows.first) == nullptr; };
  if (std::all_of(columns.begin(), columns.end(), absent)) return emptySummary(statistic);
  if (statistic == Statistic::Sum && columns.size() == 1) {
    // Anything but a number is a NaN, so a finite total proves that the plain sum was the right one.
    const Value* page = columns[0].pages->find(rows.first);
    const auto add = [](double total, Value value) { return total + numberOf(value); };
    const Value total = fromNumber(std::accumulate(page, page + kBlockRows, 0.0, add));
    if (isNumber(total)) return total;
  }
  return foldInSequence(statistic, emptySummary(statistic), columns.data(), static_cast<int32_t>(columns.size()), rows);
}

}  // namespace

void refreshTree(std::span<Value> nodes, Statistic statistic, std::span<const HostColumn> columns, Rows blocks,
                 device::ThreadPool& pool) {
  const size_t leaves = nodes.size() / 2;
  pool.forEach((blocks.size() + kBlocksPerChunk - 1) / kBlocksPerChunk, [&](int32_t chunk) {
    const int32_t first = blocks.first + chunk * kBlocksPerChunk;
    for (int32_t block = first; block < std::min(first + kBlocksPerChunk, blocks.end); ++block) {
      nodes[leaves + block] = foldBlock(statistic, columns, block);
    }
  });
  for (size_t first = (leaves + blocks.first) / 2, last = (leaves + blocks.end - 1) / 2; first > 0;
       first /= 2, last /= 2) {
    for (size_t node = first; node <= last; ++node) nodes[node] = join(statistic, nodes[2 * node], nodes[2 * node + 1]);
  }
}

}  // namespace warpsheet::sheet
