#pragma once

#include <utility>

#include "native/device/thread_pool.hpp"
#include "native/sheet/aid_cache.hpp"
#include "native/sheet/backend.hpp"
#include "native/sheet/cpu/host_column.hpp"
#include "native/sheet/cpu/key_index.hpp"

namespace warpsheet::sheet {

// The caller brings a strip's inputs to the host before it starts.
class CpuBackend final : public Backend {
 public:
  // What one thread takes at a time: some tens of microseconds, which is worth waking it for.
  static constexpr double kChunkWork = 1e5;

  explicit CpuBackend(int threads) : pool_(threads) {}

  [[nodiscard]] bool supports(const Strip& /*strip*/) const override { return true; }
  void start(Strip& strip, size_t number) override;
  std::optional<Shortfall> finish() override { return std::exchange(shortfall_, std::nullopt); }
  void setTexts(Texts texts) override { texts_ = texts; }

  // See Engine::sweep. No tree or index may cover a row that the sweep writes.
  int32_t sweep(std::span<Strip> strips, bool upward);
  [[nodiscard]] int threads() const { return pool_.size(); }

 private:
  // What a HostFrame points to.
  struct Binding {
    std::vector<HostColumn> columns;
    std::vector<FoldTree> trees;
    std::vector<KeyIndex> indexes;
    HostFrame frame;
  };

  struct CachedIndex {
    HostKeyIndex index;
    int64_t searchesWithout = 0;
  };

  void bind(Strip& strip, Binding& binding);
  FoldTree treeFor(const Strip& strip, size_t range, std::span<const HostColumn> columns);
  std::optional<KeyIndex> indexFor(const Strip& strip, size_t range);

  device::ThreadPool pool_;
  AidCache<std::vector<Value>> trees_{kCachedTrees};
  AidCache<CachedIndex> indexes_{kCachedIndexes};
  Texts texts_{};
  std::optional<Shortfall> shortfall_;
};

}  // namespace warpsheet::sheet
