// Merges unordered updates in two passes, with a barrier between them. The first leaves the latest stamp in each
// register, locked. In the second, the one thread that unlocks it stores its value. So a value and its stamp cannot
// tear, with no 128-bit atomic and no spinning.
#pragma once

#include <cuda/atomic>

#include "kernels/sheet/merge.hpp"
#include "kernels/sheet/warp.cuh"

namespace warpsheet::sheet {

__device__ inline auto atomically(Stamp* stamp) { return cuda::atomic_ref<Stamp, cuda::thread_scope_device>(*stamp); }

// For a whole warp; a lane with no update passes null. Lanes that aim at one register elect one to offer their latest.
__device__ inline void offerStamp(Stamp* held, Stamp stamp, bool aggregates) {
  if (aggregates) {
    const unsigned peers = __match_any_sync(kAllLanes, reinterpret_cast<uint64_t>(held));
    if (held != nullptr && __popc(peers) > 1) {
      const Stamp own = stamp;
      for (unsigned rest = peers; rest != 0; rest &= rest - 1) {
        const Stamp other = __shfl_sync(peers, own, __ffs(static_cast<int>(rest)) - 1);
        if (other > stamp) stamp = other;
      }
      if (laneNumber() != __ffs(static_cast<int>(peers)) - 1) return;
    }
  }
  // The look spares the atomic for most updates of a busy cell, and keeps a repeat from locking it again.
  if (held != nullptr && orderOf(atomically(held).load(cuda::memory_order_relaxed)) < orderOf(stamp)) {
    atomically(held).fetch_max(stamp | kLocked, cuda::memory_order_relaxed);
  }
}

enum class Fate : uint8_t { Lost, Tied, Won };

__device__ inline Fate settle(MergeTarget target, const Update& update) {
  Stamp* held = target.stamps + update.row;
  const Stamp latest = atomically(held).load(cuda::memory_order_relaxed);
  if (orderOf(latest) != orderOf(update.stamp)) return timeOf(latest) == timeOf(update.stamp) ? Fate::Tied : Fate::Lost;
  if ((latest & kLocked) == 0 || (atomically(held).fetch_and(~kLocked, cuda::memory_order_relaxed) & kLocked) == 0) {
    return Fate::Lost;
  }
  target.values[update.row] = update.value;
  return Fate::Won;
}

}  // namespace warpsheet::sheet
