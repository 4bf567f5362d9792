// Builds a KeyIndex: one thread a row hashes its key, a stable radix sort orders the rows by hash, and one thread a
// bucket finds where it starts. The sort's eight passes over memory are the bottleneck.
#include <cub/device/device_radix_sort.cuh>

#include "kernels/sheet/kernels.hpp"
#include "native/device/cuda.hpp"
#include "native/sheet/semantics/lookup.hpp"

namespace warpsheet::sheet {
namespace {

constexpr int kThreads = 256;

__global__ void hashKeys(IndexBuild build, uint64_t* hashes, int32_t* rows) {
  const auto i = static_cast<int32_t>(blockIdx.x * kThreads + threadIdx.x);
  if (i >= build.rows.size()) return;
  const Value key = build.column[build.rows.first + i];
  hashes[i] = hashOf(key);
  rows[i] = build.rows.first + i;
  if (kindOf(key) == Kind::NumericText) *build.hasNumericText = 1;
}

__global__ void findBuckets(IndexBuild build) {
  const auto bucket = static_cast<int32_t>(blockIdx.x * kThreads + threadIdx.x);
  if (bucket > 1 << build.bucketBits) return;
  int32_t low = 0;
  for (int32_t high = build.rows.size(); low < high;) {
    const int32_t middle = (low + high) / 2;
    if (bucketOf(build.hashes[middle], build.bucketBits) < bucket) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  build.buckets[bucket] = low;
}

// Scratch holds the unsorted hashes, then their rows, then the sort's own memory.
size_t unsortedBytes(int32_t rows) { return (rows * (sizeof(uint64_t) + sizeof(int32_t)) + 255) / 256 * 256; }

size_t sortBytes(int32_t rows) {
  size_t bytes = 0;
  device::check(
      cub::DeviceRadixSort::SortPairs<uint64_t, int32_t>(nullptr, bytes, nullptr, nullptr, nullptr, nullptr, rows),
      "planning an index");
  return bytes;
}

}  // namespace

size_t indexScratchBytes(int32_t rows) { return unsortedBytes(rows) + sortBytes(rows); }

void launchBuildIndex(const IndexBuild& build, std::byte* scratch, cudaStream_t stream) {
  const int32_t count = build.rows.size();
  auto* hashes = reinterpret_cast<uint64_t*>(scratch);
  auto* rows = reinterpret_cast<int32_t*>(hashes + count);
  size_t bytes = sortBytes(count);

  device::check(cudaMemsetAsync(build.hasNumericText, 0, sizeof(int32_t), stream), "indexing a column");
  hashKeys<<<count / kThreads + 1, kThreads, 0, stream>>>(build, hashes, rows);
  device::check(cub::DeviceRadixSort::SortPairs(scratch + unsortedBytes(count), bytes, hashes, build.hashes, rows,
                                                build.sortedRows, count, 0, 64, stream),
                "indexing a column");
  findBuckets<<<(1 << build.bucketBits) / kThreads + 1, kThreads, 0, stream>>>(build);
  device::check(cudaGetLastError(), "indexing a column");
}

}  // namespace warpsheet::sheet
