#include "kernels/sheet/fold_tree.cuh"
#include "native/device/cuda.hpp"

namespace warpsheet::sheet {
namespace {

constexpr int kWarpsPerBlock = 4;
constexpr int kLevelThreads = 1024;

__global__ void foldBlocks(const __grid_constant__ TreeRefresh refresh) {
  const Rows blocks = refresh.tree.blocks;
  const int32_t block = blocks.first + static_cast<int32_t>(blockIdx.x * kWarpsPerBlock + threadIdx.x / kWarp);
  if (block < blocks.end) foldBlock(refresh.tree, refresh.columns, block);
}

__global__ void joinTree(TreeUpdate tree) { joinLevels(tree); }

}  // namespace

void launchRefreshTree(const TreeRefresh& refresh, cudaStream_t stream) {
  const int32_t blocks = refresh.tree.blocks.size();
  foldBlocks<<<(blocks + kWarpsPerBlock - 1) / kWarpsPerBlock, kWarp * kWarpsPerBlock, 0, stream>>>(refresh);
  joinTree<<<1, kLevelThreads, 0, stream>>>(refresh.tree);
  device::check(cudaGetLastError(), "summing a range");
}

}  // namespace warpsheet::sheet
