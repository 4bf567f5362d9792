// The GPU's stamps, and the merging of updates into its copies of columns. See ../merge.hpp.
#pragma once

#include "native/sheet/cuda/mirrors.hpp"
#include "native/sheet/cuda/working_set.hpp"

namespace warpsheet::sheet {

// A few updates that have won on the host wait here for the GPU's next work, since sending them alone would cost a
// round trip. One of the three ways of delivering them must come before anything else touches the device's columns.
// Nothing else may be in flight when anything here is called.
class DeviceRegisters {
 public:
  DeviceRegisters(device::Context& context, Mirrors& mirrors) : context_(context), mirrors_(mirrors) {}

  std::vector<Survivor> merge(const UpdateBatch& batch);
  void replicate(const UpdateBatch& batch, std::span<const uint32_t> winners);
  void forget();

  [[nodiscard]] bool hasUndelivered() const { return !outbox_.empty(); }
  void deliverThrough(Worker& worker, WorkingSet& workingSet);
  // Leaves them to be uploaded with the rows that are read.
  void deliverByUpload();

  // Queues the transfer of a batch. The merge that it returns holds until the next.
  Merge stage(std::span<const UpdateBatch::Target> targets, std::span<const Update> updates);
  std::span<const MergeTarget> bind(std::span<const UpdateBatch::Target> targets);

 private:
  void deliverByLaunch();
  void emptyOutbox();

  device::Context& context_;
  Mirrors& mirrors_;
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
