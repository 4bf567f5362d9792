// The GPU's aids and tables of texts. Whatever they queue goes on the context's stream.
#pragma once

#include <optional>

#include "kernels/sheet/kernels.hpp"
#include "native/device/cuda.hpp"
#include "native/sheet/aid_cache.hpp"

namespace warpsheet::sheet {

class DeviceAids {
 public:
  explicit DeviceAids(device::Context& context) : context_(context) {}

  // Whether the strip's aids need no more than the refolding of so many blocks each.
  [[nodiscard]] bool areReady(const Strip& strip, int32_t mostBlocks) const;
  // Call only when no strip that is bound to an aid has yet to be queued.
  void trim();
  // Its blocks, if any, are the caller's to refresh.
  TreeUpdate treeFor(const Strip& strip, size_t range);
  KeyIndex indexFor(const Strip& strip, size_t range, DeviceColumn column);
  SortedKeys sortedFor(const Strip& strip, size_t range, const DeviceColumn* columns);

  void setTexts(Texts texts) { unsentTexts_ = texts; }
  [[nodiscard]] bool hasUnsentTexts() const { return unsentTexts_.has_value(); }
  Texts texts();

 private:
  struct Index {
    device::Buffer<uint64_t> hashes;
    device::Buffer<int32_t> rows;
    device::Buffer<int32_t> buckets;  // The flag for numeric text comes first.
    int32_t bucketBits = 1;
  };

  struct Sorted {
    device::Buffer<uint64_t> keys;
    int32_t size = 0;
  };

  device::Context& context_;
  AidCache<device::Buffer<Value>> trees_{kCachedTrees};
  AidCache<Index> indexes_{kCachedIndexes};
  AidCache<Sorted> sorted_{kCachedSorts};
  device::Buffer<std::byte> scratch_;

  std::optional<Texts> unsentTexts_;
  Texts texts_{};
  device::Buffer<uint32_t> ranks_;
  device::Buffer<Concatenation> concatenations_;
};

}  // namespace warpsheet::sheet
