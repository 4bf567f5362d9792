// Drives the GPU's resident worker and its merge with no workbook around them, for the self-tests and benchmarks.
#pragma once

#include "native/sheet/backend.hpp"

namespace warpsheet::sheet {

// What to do next. The first two take that many updates.
enum class RigAction : int32_t { EditCells, SyncBatch, NoOp, Shutdown, Pause, RetireEarly, Die, Stall };

struct RigCommand {
  RigAction action;
  int32_t updates;
};

struct MergeSeconds {
  double onDevice;
  double withTransfer;
};

// It has one column of cells, which start blank.
class Rig {
 public:
  virtual ~Rig() = default;

  // Returns the most commands that were in the ring at once.
  virtual uint64_t play(std::span<const RigCommand> commands, std::span<const Update> updates) = 0;
  virtual void timeRoundTrips(std::span<double> seconds) = 0;
  virtual MergeSeconds merge(std::span<const Update> updates, bool aggregates) = 0;
  virtual void read(std::span<Value> values, std::span<Stamp> stamps) = 0;
  virtual void clear() = 0;
  [[nodiscard]] virtual WorkerCounts workerCounts() const = 0;
};

std::unique_ptr<Rig> openRig(int device, int32_t cells);

}  // namespace warpsheet::sheet
