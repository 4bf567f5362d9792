// What the host and the resident worker share. All of it is in mapped, pinned memory.
#pragma once

#include "kernels/sheet/kernels.hpp"
#include "kernels/sheet/merge.hpp"

namespace warpsheet::sheet {

constexpr int kWorkerThreads = 128;
constexpr size_t kBatchBytes = 16384;
constexpr uint32_t kCachedCells = 2048;
constexpr size_t kMostSteps = 64;
constexpr size_t kMostResults = 2048;

// Items in the same batch, by their offset from its start. The worker copies a batch to shared memory whole.
template <class T>
struct Items {
  uint16_t offset;
  uint16_t count;
};

// A column, and the rows of it that are kept in shared memory. Writes go to both.
struct Window {
  Value* values;
  uint32_t filledEnd;
  int32_t firstCached;
  uint16_t cachedRows;
  uint16_t cacheOffset;
};

// Refreshes a tree, if it has one, or else evaluates a strip of at most kWorkerThreads rows.
struct Step {
  TreeUpdate tree;
  Items<Window> columns;
  Items<Instruction> code;
  Items<Value> constants;
  Items<Range> ranges;
  Items<FoldTree> trees;
  Items<KeyIndex> indexes;
  Items<Window> output;
  Rows rows;
  uint16_t firstResult;
  bool withRanges;
};

// A value that the device lacks, and that has no stamp.
struct Patch {
  Value* cell;
  Value value;
};

// Merges its updates, stores its patches, loads its windows, and runs its steps in order.
struct alignas(16) Batch {
  Items<MergeTarget> targets;
  Items<Update> updates;
  Items<Patch> patches;
  Items<Window> windows;
  Items<Step> steps;
  uint32_t cachedCells;
  Texts texts;
};

enum class CommandKind : uint8_t { NoOp, EditCell, SyncBatch, Shutdown };

// Each is harmless to carry out twice.
struct alignas(64) Command {
  // Written last, and all that the worker reads unless it is an edit.
  uint64_t header;
  MergeTarget target;
  Update update;
};

// The kind is in the low 8 bits, and the size of a batch in the next 16. The command's number is above those, so that a
// slot's last occupant is never taken for the next.
WS_SHARED uint64_t headerOf(uint64_t number, CommandKind kind, uint32_t batchBytes = 0) {
  return (number + 1) << 24 | batchBytes << 8 | static_cast<uint8_t>(kind);
}

// There is room for one batch at a time.
struct Mailbox {
  alignas(Batch) std::byte batch[kBatchBytes];
  Value results[kMostResults];
  uint64_t times[kMostSteps + 1];  // When the batch began, and when each step ended.
};

constexpr uint64_t kRingSlots = 1024;

// One writer and one reader, so it needs no lock. Each side writes cache lines of its own.
struct Ring {
  Command slots[kRingSlots];
  alignas(64) uint64_t sent;
  alignas(64) uint64_t processed;
  uint64_t retiredLease;
  alignas(64) Mailbox mailbox;
};

// One stay of the worker on the GPU. It ends after so long with no command, or so long in all.
struct Lease {
  uint64_t number;
  uint64_t idleNanoseconds;
  uint64_t lifeNanoseconds;
};

void launchWorker(Ring* ring, Lease lease, cudaStream_t stream);

}  // namespace warpsheet::sheet
