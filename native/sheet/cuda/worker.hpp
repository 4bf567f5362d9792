// The host's end of the command ring, and the monitor of the kernel at the other.
#pragma once

#include "kernels/sheet/worker.hpp"
#include "native/device/streams.hpp"
#include "native/sheet/backend.hpp"

namespace warpsheet::sheet {

// The kernel is launched when there is a command for it, and whenever it has retired or died with some left. If it
// stalls, or the GPU faults, these throw std::runtime_error: a kernel that may yet wake up and write cannot be replaced
// in the same memory, so the workbook must be rebuilt from its document.
class Worker {
 public:
  // Long enough to stay through a flood of edits, and far too short for a display watchdog to notice.
  static constexpr std::chrono::milliseconds kIdle{5};
  static constexpr std::chrono::milliseconds kLife{20};
  // Other processes may have the GPU for a long time.
  static constexpr std::chrono::seconds kPatience{2};

  // For the self-tests.
  enum class Mishap : uint8_t { None, EarlyRetirement, Death, Stall };

  Worker();
  ~Worker();
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;

  // These wait only while the ring is full.
  void noOp() { post(CommandKind::NoOp); }
  void editCell(MergeTarget target, const Update& update) { post(CommandKind::EditCell, 0, target, update); }
  // The mailbox is the worker's from now until it has been drained.
  void syncBatch(uint32_t bytes) { post(CommandKind::SyncBatch, bytes); }
  // Waits until every command has been carried out.
  void drain() { awaitProcessed(ring().sent); }
  // Drains, and then frees the kernel's SM without waiting for it to be idle.
  void shutDown();

  void arrange(Mishap mishap) { mishap_ = mishap; }
  [[nodiscard]] Mailbox& mailbox() const { return ring().mailbox; }
  [[nodiscard]] bool isResident() const;
  [[nodiscard]] WorkerCounts counts() const;

 private:
  [[nodiscard]] Ring& ring() const { return *ring_.data(); }
  [[nodiscard]] uint64_t processed() const;
  void post(CommandKind kind, uint32_t batchBytes = 0, MergeTarget target = {}, const Update& update = {});
  void launch();
  void awaitProcessed(uint64_t count);
  void checkHealth(Instant lastProgress);

  device::PinnedBuffer<Ring> ring_{1};
  device::Stream stream_;
  uint64_t leases_ = 0;
  uint64_t deaths_ = 0;
  bool toldToLeave_ = false;
  Mishap mishap_ = Mishap::None;
};

}  // namespace warpsheet::sheet
