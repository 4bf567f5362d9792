#include "native/sheet/cpu/cpu_backend.hpp"

#include <atomic>

#include "native/sheet/cpu/fold_tree.hpp"
#include "native/sheet/cpu/tile_evaluator.hpp"
#include "native/sheet/semantics/interpreter.hpp"

namespace warpsheet::sheet {
namespace {

// Building an index costs about this many scans, so it waits until they have been paid for.
constexpr int64_t kSearchesWorthAnIndex = 8;

[[gnu::flatten]] Value evaluateScalar(const HostFrame& frame, int32_t row) {
  Value value[1]{};
  evaluateScalars<1>(frame, {row}, value);
  return value[0];
}

}  // namespace

FoldTree CpuBackend::treeFor(const Strip& strip, size_t range, std::span<const HostColumn> columns) {
  const Range& bound = strip.ranges[range];
  const Input& input = strip.inputs[range];
  auto& entry = trees_.at(strip, range);
  std::vector<Value>& nodes = entry.data;
  if (const size_t needed = size_t{2} * leavesFor(bound); nodes.size() < needed) {
    nodes.assign(needed, kZero);
    entry.watch.unseen.add(kAllRows);
  }
  for (const Rows blocks : takeChangedBlocks(entry.watch, bound, input)) {
    refreshTree(nodes, input.statistic, columns, blocks, pool_);
  }
  return {nodes.data(), static_cast<int32_t>(nodes.size() / 2)};
}

std::optional<KeyIndex> CpuBackend::indexFor(const Strip& strip, size_t range) {
  const Input& input = strip.inputs[range];
  const auto columns = strip.columnsOf(strip.ranges[range]);
  auto& entry = indexes_.at(strip, range);
  if (entry.watch.unseen.touches(input.rows)) {
    entry.data.searchesWithout += strip.spec.rows.size();
    if (entry.data.searchesWithout < kSearchesWorthAnIndex) return std::nullopt;
    entry.data.searchesWithout = 0;
    entry.data.index.build(columns[0]->pages, columns[0]->filled(input.rows));
    entry.watch.unseen.remove(input.rows);
  }
  return entry.data.index.view();
}

void CpuBackend::bind(Strip& strip, Binding& binding) {
  for (const Column* column : strip.columns) binding.columns.push_back({&column->pages});
  for (size_t i = 0; i < strip.ranges.size(); ++i) {
    Range& range = strip.ranges[i];
    range.aid = kNoAid;
    if (strip.inputs[i].aid == Aid::Tree) {
      range.aid = static_cast<int32_t>(binding.trees.size());
      binding.trees.push_back(treeFor(strip, i, std::span(binding.columns).subspan(range.firstColumn, range.width)));
    } else if (const auto index = strip.inputs[i].aid == Aid::Index ? indexFor(strip, i) : std::nullopt) {
      range.aid = static_cast<int32_t>(binding.indexes.size());
      binding.indexes.push_back(*index);
    }
  }
  binding.frame = {
      .code = strip.spec.code.data(),
      .length = static_cast<int32_t>(strip.spec.code.size()),
      .constants = strip.spec.constants.data(),
      .ranges = strip.ranges.data(),
      .columns = binding.columns.data(),
      .trees = binding.trees.data(),
      .indexes = binding.indexes.data(),
      .texts = texts_,
      .stepLimit = std::numeric_limits<int64_t>::max(),
  };
}

void CpuBackend::start(Strip& strip, size_t number) {
  trees_.trim();
  indexes_.trim();
  Binding binding;
  bind(strip, binding);

  const Rows rows = strip.spec.rows;
  strip.output->pages.allocate(rows);
  auto chunkRows = static_cast<int32_t>(std::max(kChunkWork / strip.usualWork, 1.0));
  if (chunkRows > kBlockRows) chunkRows -= chunkRows % kBlockRows;
  const int32_t firstChunk = rows.first / chunkRows;
  std::atomic<bool> deferred = false;
  pool_.forEach((rows.end - 1) / chunkRows - firstChunk + 1, [&](int32_t chunk) {
    const int32_t first = (firstChunk + chunk) * chunkRows;
    const Rows part = overlap({first, first + chunkRows}, rows);
    if (evaluateTiles(binding.frame, strip.ranges.size(), part, strip.output->pages)) deferred = true;
  });
  strip.output->noteWrite(rows, Memory::Host);
  if (deferred && !shortfall_) shortfall_ = {number, false};
}

int32_t CpuBackend::sweep(std::span<Strip> strips, bool upward) {
  trees_.trim();
  indexes_.trim();
  const Rows rows = strips[0].spec.rows;
  std::vector<Binding> bindings(strips.size());
  std::vector<std::vector<FoldMemo>> memos;
  for (size_t i = 0; i < strips.size(); ++i) {
    strips[i].output->pages.allocate(rows);
    bind(strips[i], bindings[i]);
    memos.emplace_back(strips[i].ranges.size());
  }

  for (int32_t done = 0; done < rows.size(); ++done) {
    const int32_t row = upward ? rows.end - 1 - done : rows.first + done;
    for (size_t i = 0; i < strips.size(); ++i) {
      const HostFrame& frame = bindings[i].frame;
      const Value value = strips[i].withRanges ? evaluateCell(frame, row, memos[i].data()) : evaluateScalar(frame, row);
      if (isDeferred(value)) return done;
      *strips[i].output->pages.find(row) = value;
    }
  }
  return rows.size();
}

}  // namespace warpsheet::sheet
