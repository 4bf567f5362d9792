#include "native/sheet/cpu/cpu_backend.hpp"

#include <utility>

#include "native/sheet/cpu/fold_tree.hpp"
#include "native/sheet/cpu/sorted_keys.hpp"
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

SortedKeys CpuBackend::sortedFor(const Strip& strip, size_t range, std::span<const HostColumn> columns) {
  const Rows rows = strip.inputs[range].rows;
  auto& entry = sorted_.at(strip, range);
  if (entry.watch.unseen.touches(rows)) {
    sortKeys(columns, strip.ranges[range].filled(rows), entry.data, spareKeys_);
    entry.watch.unseen.remove(rows);
  }
  return {entry.data.data(), std::ssize(entry.data)};
}

void CpuBackend::trimAids() {
  trees_.trim();
  indexes_.trim();
  sorted_.trim();
}

void CpuBackend::bind(Strip& strip, Binding& binding) {
  binding.columns.clear();
  binding.trees.clear();
  binding.indexes.clear();
  binding.sorted.clear();
  for (const Column* column : strip.columns) binding.columns.push_back({&column->pages});
  for (size_t i = 0; i < strip.ranges.size(); ++i) {
    Range& range = strip.ranges[i];
    const auto columns = std::span(binding.columns).subspan(range.firstColumn, range.width);
    range.aid = kNoAid;
    if (strip.inputs[i].aid == Aid::Tree) {
      range.aid = static_cast<int32_t>(binding.trees.size());
      binding.trees.push_back(treeFor(strip, i, columns));
    } else if (strip.inputs[i].aid == Aid::Sorted) {
      range.aid = static_cast<int32_t>(binding.sorted.size());
      binding.sorted.push_back(sortedFor(strip, i, columns));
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
      .sorted = binding.sorted.data(),
  };
}

void CpuBackend::Running::runChunk(int32_t chunk) {
  const Rows rows = strip->spec.rows;
  const int32_t first = (rows.first / chunkRows + chunk - firstChunk) * chunkRows;
  if (chunk == firstChunk && strip->outcome.started == Instant()) strip->outcome.started = Clock::now();
  if (evaluateTiles(binding.frame, strip->ranges.size(), overlap({first, first + chunkRows}, rows),
                    strip->output->pages)) {
    deferred = true;
  }
  if (--chunksLeft == 0) strip->outcome.ended = Clock::now();
}

void CpuBackend::finish() {
  const std::vector<Strip*> strips = std::exchange(started_, {});
  trimAids();
  while (running_.size() < strips.size()) running_.emplace_back();
  const auto running = running_.begin();
  const auto runningEnd = running + std::ssize(strips);
  int32_t chunks = 0;
  double work = 0;
  for (size_t i = 0; i < strips.size(); ++i) {
    Strip& strip = *(running[i].strip = strips[i]);
    const Rows rows = strip.spec.rows;
    // Strips that share a tree must agree on its size.
    strip.measureInputs();
    // Its time includes that of making its aids.
    if (strip.countOf(Aid::None) < strip.inputs.size()) strip.outcome.started = Clock::now();
    bind(strip, running[i].binding);
    strip.output->pages.allocate(rows);

    auto chunkRows = static_cast<int32_t>(std::max(kChunkWork / strip.usualWork, 1.0));
    if (chunkRows > kBlockRows) chunkRows -= chunkRows % kBlockRows;
    running[i].deferred = false;
    running[i].chunkRows = chunkRows;
    running[i].firstChunk = chunks;
    chunks += running[i].chunksLeft = (rows.end - 1) / chunkRows - rows.first / chunkRows + 1;
    work += rows.size() * strip.usualWork;
  }

  const auto runChunk = [&](int32_t chunk) {
    const auto after = std::partition_point(running, runningEnd, [&](auto& one) { return one.firstChunk <= chunk; });
    after[-1].runChunk(chunk);
  };
  if (work > kChunkWork) {
    pool_.forEach(chunks, runChunk);
  } else {
    for (int32_t chunk = 0; chunk < chunks; ++chunk) runChunk(chunk);
  }

  std::for_each(running, runningEnd, [](const Running& one) {
    one.strip->output->noteWrite(one.strip->spec.rows, Memory::Host);
    one.strip->outcome.shortfall = one.deferred ? Shortfall::NeedsReference : Shortfall::None;
  });
}

int32_t CpuBackend::sweep(std::span<Strip> strips, bool upward) {
  trimAids();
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
      const bool isPlain = !strips[i].withRanges && !strips[i].withLibrary;
      const Value value = isPlain ? evaluateScalar(frame, row) : evaluateCell<true>(frame, row, memos[i].data());
      if (isDeferred(value)) return done;
      *strips[i].output->pages.find(row) = value;
    }
  }
  return rows.size();
}

}  // namespace warpsheet::sheet
