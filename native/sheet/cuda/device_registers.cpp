#include "native/sheet/cuda/device_registers.hpp"

#include "native/device/gpus.hpp"

namespace warpsheet::sheet {
namespace {

constexpr size_t kMostUpdatesKeptRoomFor = 1 << 20;

Rows rowOf(const Update& update) { return {update.row, update.row + 1}; }

}  // namespace

std::span<const MergeTarget> DeviceRegisters::bind(std::span<const UpdateBatch::Target> targets) {
  // Its edits hold addresses.
  worker_.drain();
  // A column may be listed twice, so all grow before any address is taken.
  for (const auto [column, end] : targets) {
    mirrors_.reserve(*column, end);
    device::Buffer<Stamp>& stamps = stamps_[column];
    // Stamps that are lost in growing only let more updates through to the host.
    if (stamps.reserve(context_, std::max(end, column->filledEnd))) {
      device::check(cudaMemsetAsync(stamps.data(), 0, stamps.size() * sizeof(Stamp), context_.stream()),
                    "merging edits");
      context_.wait();
    }
  }
  bound_.clear();
  for (const auto [column, end] : targets) bound_.push_back({mirrors_.reserve(*column, 0), stamps_[column].data()});
  return bound_;
}

Merge DeviceRegisters::stage(std::span<const UpdateBatch::Target> targets, std::span<const Update> updates) {
  survivors_.reserve(context_, updates.size());
  survivorCount_.reserve(context_, 1);
  return {device::send(context_, targets_, bind(targets)),
          device::send(context_, updates_, updates),
          static_cast<uint32_t>(updates.size()),
          survivors_.data(),
          survivorCount_.data(),
          true};
}

std::vector<Survivor> DeviceRegisters::merge(const UpdateBatch& batch) {
  deliverByUpload();
  launchMerge(stage(batch.targets, batch.updates), context_.stream());
  const uint32_t count = device::receive(context_, survivorCount_.data(), 1)[0];
  std::vector<Survivor> survivors = device::receive(context_, survivors_.data(), count);
  if (updates_.size() > kMostUpdatesKeptRoomFor) {
    updates_ = {};
    survivors_ = {};
  }
  return survivors;
}

bool DeviceRegisters::trySendingNow(Column& column, const Update& update) {
  const auto stamps = stamps_.find(&column);
  if (!worker_.isResident() || !outbox_.empty() || stamps == stamps_.end() ||
      std::cmp_greater_equal(update.row, stamps->second.size()) || !mirrors_.holds(column, update.row + 1)) {
    return false;
  }
  worker_.editCell({mirrors_.reserve(column, 0), stamps->second.data()}, update);
  return true;
}

void DeviceRegisters::replicate(const UpdateBatch& batch, std::span<const uint32_t> winners) {
  for (const uint32_t index : winners) {
    Update update = batch.updates[index];
    Column* column = &batch.columnOf(update);
    // The row will be uploaded if it is ever read.
    if (column->staleOnDevice.touches(rowOf(update))) continue;
    if (winners.size() == 1 && trySendingNow(*column, update)) return;
    if (outboxTargets_.empty() || outboxTargets_.back().column != column) outboxTargets_.push_back({column, 0});
    outboxTargets_.back().end = std::max(outboxTargets_.back().end, update.row + 1);
    update.target = outboxTargets_.size() - 1;
    outbox_.push_back(update);
  }
  if (outbox_.size() > WorkingSet::kMostUpdates) deliverByLaunch();
}

void DeviceRegisters::deliverByLaunch() {
  try {
    launchMerge(stage(outboxTargets_, outbox_), context_.stream());
    context_.wait();
    emptyOutbox();
  } catch (const device::Unavailable&) {
    deliverByUpload();
  }
}

void DeviceRegisters::deliverThrough(WorkingSet& workingSet) {
  // Such a row has been overwritten since, and may be uploaded before the merge.
  std::erase_if(outbox_, [&](const Update& update) {
    return outboxTargets_[update.target].column->staleOnDevice.touches(rowOf(update));
  });
  if (!outbox_.empty()) workingSet.addUpdates(bind(outboxTargets_), outbox_);
  emptyOutbox();
}

void DeviceRegisters::deliverByUpload() {
  for (const Update& update : outbox_) outboxTargets_[update.target].column->staleOnDevice.add(rowOf(update));
  emptyOutbox();
}

void DeviceRegisters::emptyOutbox() {
  outbox_.clear();
  outboxTargets_.clear();
}

void DeviceRegisters::forget() {
  worker_.drain();
  deliverByUpload();
  stamps_.clear();
}

}  // namespace warpsheet::sheet
