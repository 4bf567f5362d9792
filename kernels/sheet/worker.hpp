// What the host and the resident worker share. All of it is in mapped, pinned memory.
#pragma once

#include "kernels/sheet/kernels.hpp"
#include "kernels/sheet/merge.hpp"

namespace warpsheet::sheet {

constexpr int kWorkerThreads = 128;
constexpr size_t kBatchBytes = 16384;
constexpr uint32_t kCachedCells = 2048;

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
  uint32_t firstResult;
};

// Merges its updates, loads its windows, and runs its steps in order.
struct alignas(16) Batch {
  Items<MergeTarget> targets;
  Items<Update> updates;
  Items<Window> windows;
  Items<Step> steps;
  uint32_t cachedCells;
  Texts texts;
  Value* results;
  uint64_t* times;  // When it began, and when each step ended.
};

enum class CommandKind : uint8_t { NoOp, EditCell, SyncBatch, Shutdown };

// Each is harmless to carry out twice.
struct alignas(64) Command {
  // Written last. It holds the command's number, so a slot's last occupant is never taken for the next.
  uint64_t header;
  MergeTarget target;  // Without stamps, the value is simply stored.
  Update update;
  const Batch* batch;
  uint32_t batchBytes;
};

WS_SHARED uint64_t headerOf(uint64_t number, CommandKind kind) {
  return (number + 1) << 8 | static_cast<uint8_t>(kind);
}

constexpr uint64_t kRingSlots = 1024;

// One writer and one reader, so it needs no lock. Each side writes cache lines of its own.
struct Ring {
  Command slots[kRingSlots];
  alignas(64) uint64_t sent;
  alignas(64) uint64_t processed;
  uint64_t retiredLease;
};

// One stay of the worker on the GPU. It ends after so long with no command, or so long in all.
struct Lease {
  uint64_t number;
  uint64_t idleNanoseconds;
  uint64_t lifeNanoseconds;
};

void launchWorker(Ring* ring, Lease lease, cudaStream_t stream);

}  // namespace warpsheet::sheet
