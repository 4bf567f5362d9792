// Gathers small strips into one batch for the resident worker, and brings their results back to the host.
#pragma once

#include <unordered_map>

#include "native/sheet/cuda/worker.hpp"
#include "native/sheet/race.hpp"

namespace warpsheet::sheet {

// No column that it has been given may move on the device until it has run.
class WorkingSet {
 public:
  static constexpr size_t kMostUpdates = 128;
  static constexpr int32_t kMostRefreshedBlocks = 8;
  static constexpr size_t kMostPatchesPerStrip = 16;

  // Whether the strip is small enough for the worker at all.
  static bool suits(const Strip& strip);

  explicit WorkingSet(Worker& worker) : worker_(worker), mailbox_(worker.mailbox()) { clear(); }

  [[nodiscard]] bool empty() const { return steps_.empty() && header_.updates.count == 0; }
  [[nodiscard]] bool hasRoomFor(const Strip& strip) const;

  // Only into an empty set.
  void addUpdates(std::span<const MergeTarget> targets, std::span<const Update> updates);
  // For a cell that the next strip reads.
  void addPatch(Patch patch) { patches_.push_back(patch); }
  // `launch` is the strip as bound to the device, and `trees` the refreshes that must come before it, by range.
  void addStrip(Strip& strip, const Launch& launch, std::span<const std::pair<size_t, TreeUpdate>> trees);
  void run(std::optional<Caching> forced);

 private:
  // What the steps do with one column.
  struct Use {
    Column* column;
    Value* values;
    int32_t end;  // The device has room for the rows before this.
    Rows written;
    Rows touched;  // Written or read.
    Window window;
  };

  template <class T>
  Items<T> put(std::span<const T> items);
  Use& useOf(Column* column, const Value* values);
  Items<Window> putColumns(std::span<Column* const> columns, const DeviceColumn* bound);
  void noteRead(const Strip& strip, const Launch& launch, size_t range, Rows rows);
  void chooseWindows(Caching caching);
  void expectResults();
  void takeResults();
  void clear();

  Worker& worker_;
  Mailbox& mailbox_;
  size_t bytes_ = 0;
  Batch header_{};
  std::vector<Patch> patches_;
  std::vector<Step> steps_;
  std::vector<Strip*> strips_;  // For each step; null for a tree's.
  std::vector<Use> uses_;
  std::vector<std::pair<Window*, size_t>> views_;  // In the batch, each with its place in uses_.
  std::vector<Window> windows_;
  Rows dirtyRows_{};
  uint32_t results_ = 0;

  // Batches of one shape, such as edits of one column, are taken to like the same caching.
  uint64_t shape_ = 0;
  std::unordered_map<uint64_t, Race<kCachings, 4>> races_;
};

}  // namespace warpsheet::sheet
