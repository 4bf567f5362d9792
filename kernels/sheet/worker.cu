// The resident worker: one block, of which one thread polls the ring and carries out the small commands. The others
// sleep at a barrier until a batch comes. Latency is all that matters here: the bus's for a command, and that of
// dependent loads for a batch, which is why its programs and its working set are brought into shared memory at once.
#include "kernels/sheet/fold_tree.cuh"
#include "kernels/sheet/merge.cuh"
#include "kernels/sheet/worker.hpp"
#include "native/device/cuda.hpp"
#include "native/sheet/semantics/interpreter.hpp"

namespace warpsheet::sheet {
namespace {

__shared__ uint4 batchWords[kBatchBytes / sizeof(uint4)];
__shared__ Value cache[kCachedCells];

struct CachedColumn : Window {
  __device__ Value* cached(int32_t row) const {
    const auto offset = static_cast<uint32_t>(row - firstCached);
    return offset < cachedRows ? cache + cacheOffset + offset : nullptr;
  }

  __device__ Value operator[](int32_t row) const {
    if (static_cast<uint32_t>(row) >= filledEnd) return kBlank;
    const Value* near = cached(row);
    return near != nullptr ? *near : values[row];
  }
};

template <class T>
__device__ const T* find(Items<T> items) {
  return reinterpret_cast<const T*>(reinterpret_cast<const char*>(batchWords) + items.offset);
}

__device__ const CachedColumn* findColumns(Items<Window> items) {
  return static_cast<const CachedColumn*>(find(items));
}

__device__ void mergeUpdates(const Batch& batch) {
  const MergeTarget* targets = find(batch.targets);
  const Update* updates = find(batch.updates);
  const uint32_t count = batch.updates.count;
  for (uint32_t i = threadIdx.x; i - laneNumber() < count; i += kWorkerThreads) {
    const Update update = i < count ? updates[i] : Update{};
    offerStamp(i < count ? targets[update.target].stamps + update.row : nullptr, update.stamp, true);
  }
  __syncthreads();
  for (uint32_t i = threadIdx.x; i < count; i += kWorkerThreads) settle(targets[updates[i].target], updates[i]);
  __syncthreads();
}

__device__ void loadWindows(const Batch& batch) {
  const Window* window = find(batch.windows);
  for (uint32_t cell = threadIdx.x; cell < batch.cachedCells; cell += kWorkerThreads) {
    while (cell >= window->cacheOffset + window->cachedRows) ++window;
    cache[cell] = window->values[window->firstCached + cell - window->cacheOffset];
  }
  __syncthreads();
}

// For a whole warp. Each lane fetches the sibling at one level, so that the climb waits for memory only once.
__device__ void climbFrom(const TreeUpdate& tree, int32_t leaf, Value summary) {
  const int32_t own = leaf >> laneNumber();
  const Value sibling = own > 1 ? tree.nodes[own ^ 1] : kBlank;
  for (int level = 0; leaf >> level > 1; ++level) {
    const Value other = fromLane(sibling, level);
    const bool isRight = (leaf >> level & 1) != 0;
    summary = join(tree.statistic, isRight ? other : summary, isRight ? summary : other);
    if (laneNumber() == 0) tree.nodes[leaf >> (level + 1)] = summary;
  }
}

__device__ void refreshTree(const Step& step) {
  const TreeUpdate& tree = step.tree;
  const bool isOneBlock = tree.blocks.size() == 1;
  for (int32_t block = tree.blocks.first + static_cast<int32_t>(threadIdx.x / kWarp); block < tree.blocks.end;
       block += kWorkerThreads / kWarp) {
    const Value summary = foldBlock(tree, findColumns(step.columns), block);
    if (isOneBlock) climbFrom(tree, tree.leaves + block, summary);
  }
  __syncthreads();
  if (!isOneBlock) joinLevels(tree);
}

__device__ void evaluate(const Batch& batch, const Step& step, Value* results) {
  const int32_t row = step.rows.first + static_cast<int32_t>(threadIdx.x);
  if (row < step.rows.end) {
    const Frame<CachedColumn> frame{
        find(step.code),  step.code.count,    find(step.constants), find(step.ranges), findColumns(step.columns),
        find(step.trees), find(step.indexes), batch.texts,          kGpuStepLimit};
    Value top[1]{};
    if (!step.withRanges) evaluateScalars<1>(frame, {row}, top);
    const Value value = step.withRanges ? evaluateCell<false>(frame, row, nullptr) : top[0];
    const CachedColumn& output = *findColumns(step.output);
    if (Value* near = output.cached(row)) *near = value;
    output.values[row] = value;
    results[step.firstResult + threadIdx.x] = value;
  }
  __syncthreads();
}

// All the loads are on the bus before the first is waited for.
__device__ void fetchBatch(const Mailbox& mailbox, uint32_t bytes) {
  constexpr int kWordsEach = kBatchBytes / sizeof(uint4) / kWorkerThreads;
  uint4 words[kWordsEach]{};
#pragma unroll
  for (int i = 0; i < kWordsEach; ++i) {
    const uint32_t word = i * kWorkerThreads + threadIdx.x;
    if (word * sizeof(uint4) < bytes) words[i] = reinterpret_cast<const uint4*>(mailbox.batch)[word];
  }
#pragma unroll
  for (int i = 0; i < kWordsEach; ++i) batchWords[i * kWorkerThreads + threadIdx.x] = words[i];
  __syncthreads();
}

__device__ void storePatches(const Batch& batch) {
  for (uint32_t i = threadIdx.x; i < batch.patches.count; i += kWorkerThreads)
    *find(batch.patches)[i].cell = find(batch.patches)[i].value;
  __syncthreads();
}

// The one entry point: merge, working set and recalculation.
__device__ void runBatch(Mailbox& mailbox, uint32_t bytes) {
  const uint64_t began = nanoseconds();
  fetchBatch(mailbox, bytes);
  const Batch& batch = *reinterpret_cast<const Batch*>(batchWords);
  if (threadIdx.x == 0) mailbox.times[0] = began;
  if (batch.updates.count > 0) mergeUpdates(batch);
  storePatches(batch);
  loadWindows(batch);
  for (uint32_t number = 0; number < batch.steps.count; ++number) {
    const Step& step = find(batch.steps)[number];
    step.tree.nodes != nullptr ? refreshTree(step) : evaluate(batch, step, mailbox.results);
    if (threadIdx.x == 0) mailbox.times[number + 1] = nanoseconds();
  }
  __syncthreads();
}

__device__ void editCell(const Command& command) {
  const auto [values, stamps] = command.target;
  const Update update = command.update;
  if (offer(stamps[update.row], update.stamp)) values[update.row] = update.value;
}

__device__ auto acrossTheBus(uint64_t& word) { return cuda::atomic_ref<uint64_t, cuda::thread_scope_system>(word); }

// Carries out commands until one is a batch, and returns its size; or zero when it is time to retire.
__device__ uint32_t awaitBatch(Ring& ring, uint64_t& next, uint64_t idleNanoseconds, uint64_t lastMoment) {
  for (uint64_t idleSince = nanoseconds();;) {
    Command& command = ring.slots[next % kRingSlots];
    const uint64_t header = acrossTheBus(command.header).load(cuda::memory_order_acquire);
    const auto kind = static_cast<CommandKind>(header & 0xFF);
    const auto batchBytes = static_cast<uint16_t>(header >> 8);
    if (header != headerOf(next, kind, batchBytes)) {
      const uint64_t now = nanoseconds();
      if (now - idleSince > idleNanoseconds || now > lastMoment) return 0;
      continue;
    }
    if (kind == CommandKind::SyncBatch) return batchBytes;
    if (kind == CommandKind::EditCell) {
      editCell(command);
      acrossTheBus(ring.processed).store(++next, cuda::memory_order_release);
    } else {
      // With nothing to publish, the fence of a release would only add to the round trip.
      acrossTheBus(ring.processed).store(++next, cuda::memory_order_relaxed);
    }
    idleSince = nanoseconds();
    if (kind == CommandKind::Shutdown || idleSince > lastMoment) return 0;
  }
}

__global__ void __launch_bounds__(kWorkerThreads, 1) serve(Ring* ring, Lease lease) {
  __shared__ uint32_t batchBytes;
  const uint64_t lastMoment = nanoseconds() + lease.lifeNanoseconds;
  uint64_t next = threadIdx.x == 0 ? acrossTheBus(ring->processed).load(cuda::memory_order_relaxed) : 0;
  for (bool isFirst = true;; isFirst = false) {
    if (threadIdx.x == 0) {
      const bool expired = !isFirst && nanoseconds() > lastMoment;
      batchBytes = expired ? 0 : awaitBatch(*ring, next, lease.idleNanoseconds, lastMoment);
    }
    __syncthreads();
    if (batchBytes == 0) break;
    runBatch(ring->mailbox, batchBytes);
    if (threadIdx.x == 0) acrossTheBus(ring->processed).store(++next, cuda::memory_order_release);
  }
  if (threadIdx.x == 0) acrossTheBus(ring->retiredLease).store(lease.number, cuda::memory_order_release);
}

}  // namespace

void launchWorker(Ring* ring, Lease lease, cudaStream_t stream) {
  serve<<<1, kWorkerThreads, 0, stream>>>(ring, lease);
  device::check(cudaGetLastError(), "starting its worker");
}

}  // namespace warpsheet::sheet
