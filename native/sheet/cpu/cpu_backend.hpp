#pragma once

#include <atomic>
#include <deque>
#include <unordered_map>

#include "native/device/thread_pool.hpp"
#include "native/sheet/aid_cache.hpp"
#include "native/sheet/backend.hpp"
#include "native/sheet/cpu/host_column.hpp"
#include "native/sheet/cpu/host_web.hpp"
#include "native/sheet/cpu/key_index.hpp"

namespace warpsheet::sheet {

// The strips started before one `finish` run side by side, so none may read another. The caller brings all inputs to
// the host.
class CpuBackend final : public Backend {
 public:
  // What one thread takes at a time: some tens of microseconds, which is worth waking it for.
  static constexpr double kChunkWork = 1e5;

  explicit CpuBackend(int threads) : pool_(threads) {}

  void start(Strip& strip) override { started_.push_back(&strip); }
  void finish() override;
  WebOutcome run(const Web& web) override { return webs_.try_emplace(&web, web).first->second.run(texts_, pool_); }
  void forget(const Web& web) override { webs_.erase(&web); }
  void setTexts(Texts texts) override { texts_ = texts; }

  // See Engine::sweep. No aid may cover a row that the sweep writes.
  int32_t sweep(std::span<Strip> strips, bool upward);
  [[nodiscard]] int threads() const { return pool_.size(); }

 private:
  // What a HostFrame points to.
  struct Binding {
    std::vector<HostColumn> columns;
    std::vector<FoldTree> trees;
    std::vector<KeyIndex> indexes;
    std::vector<SortedKeys> sorted;
    HostFrame frame;
  };

  struct Running {
    Strip* strip;
    Binding binding;
    int32_t chunkRows;
    int32_t firstChunk;  // Among those of all the strips.
    std::atomic<int32_t> chunksLeft;
    std::atomic<bool> deferred;

    void runChunk(int32_t chunk);
  };

  struct CachedIndex {
    HostKeyIndex index;
    int64_t searchesWithout = 0;
  };

  void trimAids();
  void bind(Strip& strip, Binding& binding);
  FoldTree treeFor(const Strip& strip, size_t range, std::span<const HostColumn> columns);
  std::optional<KeyIndex> indexFor(const Strip& strip, size_t range);
  SortedKeys sortedFor(const Strip& strip, size_t range, std::span<const HostColumn> columns);

  device::ThreadPool pool_;
  AidCache<std::vector<Value>> trees_{kCachedTrees};
  AidCache<CachedIndex> indexes_{kCachedIndexes};
  AidCache<std::vector<uint64_t>> sorted_{kCachedSorts};
  std::vector<uint64_t> spareKeys_;
  Texts texts_{};
  std::vector<Strip*> started_;
  std::deque<Running> running_;  // Kept, so that a small strip allocates nothing.
  std::unordered_map<const Web*, HostWeb> webs_;
};

}  // namespace warpsheet::sheet
