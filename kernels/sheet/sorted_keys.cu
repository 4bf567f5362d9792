// Builds SortedKeys: one thread a cell makes its key, with neighbouring threads down a column, and a radix sort orders
// them. The sort's eight passes over memory are the bottleneck.
#include <cub/device/device_radix_sort.cuh>

#include "kernels/sheet/kernels.hpp"
#include "native/device/cuda.hpp"
#include "native/sheet/semantics/statistics.hpp"

namespace warpsheet::sheet {
namespace {

constexpr int kThreads = 256;

__global__ void makeKeys(const __grid_constant__ KeySort sort, uint64_t* keys) {
  const auto offset = static_cast<int32_t>(blockIdx.x * kThreads + threadIdx.x);
  const auto column = static_cast<int32_t>(blockIdx.y);
  if (offset >= sort.rows.size()) return;
  keys[column * sort.rows.size() + offset] =
      sortKeyOf(sort.columns[column][sort.rows.first + offset], offset * sort.width + column);
}

// Scratch holds the unsorted keys, then the sort's own memory.
size_t unsortedBytes(int32_t cells) { return (cells * sizeof(uint64_t) + 255) / 256 * 256; }

size_t sortBytes(int32_t cells) {
  size_t bytes = 0;
  device::check(cub::DeviceRadixSort::SortKeys<uint64_t>(nullptr, bytes, nullptr, nullptr, cells), "planning a sort");
  return bytes;
}

}  // namespace

size_t sortScratchBytes(int32_t cells) { return unsortedBytes(cells) + sortBytes(cells); }

void launchSortKeys(const KeySort& sort, std::byte* scratch, cudaStream_t stream) {
  const int32_t cells = sort.rows.size() * sort.width;
  auto* keys = reinterpret_cast<uint64_t*>(scratch);
  size_t bytes = sortBytes(cells);
  makeKeys<<<dim3(sort.rows.size() / kThreads + 1, sort.width), kThreads, 0, stream>>>(sort, keys);
  device::check(cudaGetLastError(), "sorting a range");
  device::check(
      cub::DeviceRadixSort::SortKeys(scratch + unsortedBytes(cells), bytes, keys, sort.keys, cells, 0, 64, stream),
      "sorting a range");
}

}  // namespace warpsheet::sheet
