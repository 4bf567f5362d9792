// The GPU's stamps, and the merging of updates into its copies of columns. See ../merge.hpp.
#pragma once

#include "native/sheet/cuda/mirrors.hpp"
#include "native/sheet/cuda/working_set.hpp"

namespace warpsheet::sheet {

// Updates that have won on the host go straight to the worker if it is resident. Otherwise a few wait here for the
// GPU's next work, since sending them alone would cost a launch, and one of the ways of delivering them must come
// before anything else touches the device's columns. No strip may be in flight when anything here is called.
class DeviceRegisters {
 public:
  DeviceRegisters(device::Context& context, Mirrors& mirrors, Worker& worker)
      : context_(context), mirrors_(mirrors), worker_(worker) {}

  std::vector<Survivor> merge(const UpdateBatch& batch);
  void replicate(const UpdateBatch& batch, std::span<const uint32_t> winners);
  void forget();

  [[nodiscard]] bool hasUndelivered() const { return !outbox_.empty(); }
  void deliverThrough(WorkingSet& workingSet);
  // Leaves them to be uploaded with the rows that are read.
  void deliverByUpload();

  // Queues the transfer of a batch. The merge that it returns holds until the next.
  Merge stage(std::span<const UpdateBatch::Target> targets, std::span<const Update> updates);
  std::span<const MergeTarget> bind(std::span<const UpdateBatch::Target> targets);

 private:
  bool trySendingNow(Column& column, const Update& update);
  void deliverByLaunch();
  void emptyOutbox();

  device::Context& context_;
  Mirrors& mirrors_;
  Worker& worker_;
  std::unordered_map<Column*, device::Buffer<Stamp>> stamps_;
  std::vector<MergeTarget> bound_;

  std::vector<Update> outbox_;
  std::vector<UpdateBatch::Target> outboxTargets_;

  device::Buffer<MergeTarget> targets_;
  device::Buffer<Update> updates_;
  device::Buffer<Survivor> survivors_;
  device::Buffer<uint32_t> survivorCount_;
};

}  // namespace warpsheet::sheet
