#include "native/sheet/cuda/device_aids.hpp"

#include "native/sheet/semantics/lookup.hpp"

namespace warpsheet::sheet {
namespace {

size_t nodesFor(const Range& range) { return size_t{2} * leavesFor(range); }

// Refolding the current blocks between the changed ones costs less than a launch for each run.
Rows spanning(const std::vector<Rows>& runs) {
  return runs.empty() ? Rows{} : Rows{runs.front().first, runs.back().end};
}

}  // namespace

bool DeviceAids::areReady(const Strip& strip, int32_t mostBlocks) const {
  for (size_t range = 0; range < strip.ranges.size(); ++range) {
    const Input& input = strip.inputs[range];
    if (input.aid == Aid::Index) {
      const auto* index = indexes_.find(strip, range);
      if (index == nullptr || index->watch.unseen.touches(input.rows)) return false;
    } else if (input.aid == Aid::Tree) {
      const auto* tree = trees_.find(strip, range);
      if (tree == nullptr || tree->data.size() < nodesFor(strip.ranges[range])) return false;
      if (spanning(changedBlocks(tree->watch, strip.ranges[range], input)).size() > mostBlocks) return false;
    }
  }
  return true;
}

void DeviceAids::trim() {
  trees_.trim();
  indexes_.trim();
  sorted_.trim();
}

TreeUpdate DeviceAids::treeFor(const Strip& strip, size_t range) {
  const Range& bound = strip.ranges[range];
  const Input& input = strip.inputs[range];
  auto& entry = trees_.at(strip, range);
  device::Buffer<Value>& nodes = entry.data;
  if (nodes.size() < nodesFor(bound)) {
    nodes = device::Buffer<Value>(context_, nodesFor(bound));
    device::check(cudaMemsetAsync(nodes.data(), 0, nodes.size() * sizeof(Value), context_.stream()), "summing a range");
    entry.watch.unseen.add(kAllRows);
  }
  return {nodes.data(), static_cast<int32_t>(nodes.size() / 2), bound.width,
          spanning(takeChangedBlocks(entry.watch, bound, input)), input.statistic};
}

KeyIndex DeviceAids::indexFor(const Strip& strip, size_t range, DeviceColumn column) {
  const Rows wanted = strip.inputs[range].rows;
  auto& entry = indexes_.at(strip, range);
  Index& index = entry.data;
  if (entry.watch.unseen.touches(wanted)) {
    const int32_t count = std::max(strip.ranges[range].filled(wanted).size(), 0);
    index.bucketBits = bucketBitsFor(count);
    index.hashes.reserve(context_, count);
    index.rows.reserve(context_, count);
    index.buckets.reserve(context_, (size_t{1} << index.bucketBits) + 2);
    scratch_.reserve(context_, indexScratchBytes(count));
    launchBuildIndex({column,
                      {wanted.first, wanted.first + count},
                      index.hashes.data(),
                      index.rows.data(),
                      index.buckets.data() + 1,
                      index.buckets.data(),
                      index.bucketBits},
                     scratch_.data(), context_.stream());
    entry.watch.unseen.remove(wanted);
  }
  return {index.hashes.data(), index.rows.data(), index.buckets.data() + 1, index.buckets.data(), index.bucketBits};
}

SortedKeys DeviceAids::sortedFor(const Strip& strip, size_t range, const DeviceColumn* columns) {
  const Rows wanted = strip.inputs[range].rows;
  auto& entry = sorted_.at(strip, range);
  Sorted& sorted = entry.data;
  if (entry.watch.unseen.touches(wanted)) {
    const Range& bound = strip.ranges[range];
    sorted.size = std::max(bound.filled(wanted).size(), 0) * bound.width;
    if (sorted.size > 0) {
      sorted.keys.reserve(context_, sorted.size);
      scratch_.reserve(context_, sortScratchBytes(sorted.size));
      KeySort sort{bound.filled(wanted), bound.width, sorted.keys.data(), {}};
      std::copy_n(columns, bound.width, sort.columns);
      launchSortKeys(sort, scratch_.data(), context_.stream());
    }
    entry.watch.unseen.remove(wanted);
  }
  return {sorted.keys.data(), sorted.size};
}

Texts DeviceAids::texts() {
  if (unsentTexts_) {
    texts_ = *unsentTexts_;
    texts_.ranks = device::send(context_, ranks_, std::span(texts_.ranks, texts_.rankCount));
    texts_.concatenations = device::send(context_, concatenations_, std::span(texts_.concatenations, texts_.slotCount));
    unsentTexts_.reset();
  }
  return texts_;
}

}  // namespace warpsheet::sheet
