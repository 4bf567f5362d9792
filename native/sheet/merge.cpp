#include "native/sheet/merge.hpp"

#include <stdexcept>

namespace warpsheet::sheet {
namespace {

// Watchers keep sets of runs, so of more changes than this in a column they are told the first and the last.
constexpr ptrdiff_t kMostRowsNoted = 64;

void require(bool condition, const char* fault) {
  if (!condition) throw std::invalid_argument(fault);
}

bool mergeOne(const UpdateBatch& batch, uint32_t index) {
  const Update& update = batch.updates[index];
  Column& column = batch.columnOf(update);
  Value& word = column.stamps.at(update.row);
  Stamp held = bitsOf(word);
  const bool takes = offer(held, update.stamp);
  word = Value{held};
  if (!takes) return false;
  column.pages.at(update.row) = update.value;
  column.staleOnHost.remove({update.row, update.row + 1});
  return true;
}

bool holdsItsCell(const UpdateBatch& batch, uint32_t index) {
  const Update& update = batch.updates[index];
  return orderOf(stampAt(batch.columnOf(update), update.row)) == orderOf(update.stamp);
}

void sortByCell(const UpdateBatch& batch, std::vector<uint32_t>& indices) {
  std::vector<std::pair<uint64_t, uint32_t>> keyed;
  keyed.reserve(indices.size());
  for (const uint32_t index : indices) {
    keyed.emplace_back(uint64_t{batch.updates[index].target} << 32 | batch.updates[index].row, index);
  }
  std::sort(keyed.begin(), keyed.end());
  std::transform(keyed.begin(), keyed.end(), indices.begin(), [](const auto& item) { return item.second; });
}

void noteStored(const UpdateBatch& batch, std::span<const uint32_t> sorted) {
  const auto rowOf = [&](uint32_t index) { return Rows{batch.updates[index].row, batch.updates[index].row + 1}; };
  for (auto first = sorted.begin(), end = first; first != sorted.end(); first = end) {
    const Update& update = batch.updates[*first];
    end = std::find_if(first, sorted.end(), [&](uint32_t i) { return batch.updates[i].target != update.target; });
    Column& column = batch.columnOf(update);
    if (end - first > kMostRowsNoted) {
      column.noteChange({update.row, rowOf(end[-1]).end});
    } else {
      std::for_each(first, end, [&](uint32_t index) { column.noteChange(rowOf(index)); });
    }
  }
}

}  // namespace

UpdateBatch::UpdateBatch(Store& store, std::span<const ColumnName> columns, std::span<const Update> updates)
    : updates(updates) {
  require(updates.size() < size_t{1} << 31, "There are too many updates.");
  for (const auto [sheet, column] : columns) {
    require(Store::hasPlace(sheet, column), "An updated column is off the grid.");
    targets.push_back({&store.at(sheet, column), 0});
  }
  for (const Update& update : updates) {
    require(update.target < targets.size() && update.row >= 0 && update.row < kMaxRows, "An update is off the grid.");
    require((update.stamp & (kStamped | kLocked | kConflict)) == kStamped, "An update's stamp is not valid.");
    targets[update.target].end = std::max(targets[update.target].end, update.row + 1);
  }
}

Stamp stampAt(const Column& column, int32_t row) {
  const Stamp word = bitsOf(column.stamps[row]);
  return (word & kStamped) != 0 ? word : 0;
}

std::vector<uint32_t> mergeOnHost(const UpdateBatch& batch) {
  std::vector<uint32_t> stored;
  for (uint32_t index = 0; index < batch.updates.size(); ++index) {
    if (mergeOne(batch, index)) stored.push_back(index);
  }
  std::erase_if(stored, [&](uint32_t index) { return !holdsItsCell(batch, index); });
  sortByCell(batch, stored);
  noteStored(batch, stored);
  return stored;
}

std::vector<uint32_t> mergeSurvivors(const UpdateBatch& batch, std::span<const Survivor> survivors) {
  std::vector<uint32_t> stored;
  for (const auto [index, won] : survivors) {
    const bool took = mergeOne(batch, index);
    if (won == 0) continue;
    stored.push_back(index);
    const Update& update = batch.updates[index];
    // The GPU did not know of the later write.
    if (!took) batch.columnOf(update).staleOnDevice.add({update.row, update.row + 1});
  }
  sortByCell(batch, stored);
  noteStored(batch, stored);
  return stored;
}

}  // namespace warpsheet::sheet
