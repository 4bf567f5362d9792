// One thread, which touches no memory and traps. The harm ends with the process.
#include "kernels/device/trap.hpp"

namespace warpsheet::device {
namespace {

__global__ void fail() { __trap(); }

}  // namespace

void trap() {
  fail<<<1, 1, 0, cudaStreamPerThread>>>();
  cudaStreamSynchronize(cudaStreamPerThread);
}

}  // namespace warpsheet::device
