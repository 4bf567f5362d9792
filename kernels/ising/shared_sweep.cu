// Many sweeps with the spins in shared memory. A block owns a group. Each thread updates one spin of the current
// colour for all the group's reads, and a barrier ends the colour. The graph streams from the L2 cache, coalesced.
// Logical operations are the bottleneck, with the reads of shared memory close behind.
#include <algorithm>

#include "kernels/ising/common.cuh"
#include "native/ising/semantics/multi_spin.hpp"

namespace warpsheet::ising {
namespace {

constexpr uint32_t kRegistersPerMultiprocessor = 1 << 16;

template <class Rule>
__global__ void __launch_bounds__(kMostThreads<Rule>, 1)
    sweepShared(const Ensemble ensemble, const __grid_constant__ Steps steps) {
  using Word = typename Rule::Word;
  extern __shared__ Words chip[];
  auto* logs = reinterpret_cast<int32_t*>(chip);
  auto* spins = reinterpret_cast<Word*>(logs + kLogCount);
  const Group group = ensemble.group(blockIdx.x);
  auto* home = reinterpret_cast<Word*>(group.spins);
  for (uint32_t i = threadIdx.x; i < kLogCount; i += blockDim.x) logs[i] = ensemble.logs[i];
  for (uint32_t spin = threadIdx.x; spin < ensemble.spinCount; spin += blockDim.x) spins[spin] = home[spin];
  __syncthreads();

  const Rule rule(group);
  for (uint32_t step = 0; step < steps.count; ++step) {
    Dice dice = ensemble.dice(group, steps.at[step]);
    dice.logs = logs;
    for (uint32_t colour = 0, begin = 0; begin < ensemble.spinCount; ++colour) {
      const uint32_t end = ensemble.colourStarts[colour + 1];
      for (uint32_t spin = begin + threadIdx.x; spin < end; spin += blockDim.x)
        spins[spin] = spins[spin] ^ rule.flips(group.problem, spins, spin, dice);
      begin = end;
      __syncthreads();
    }
  }
  for (uint32_t spin = threadIdx.x; spin < ensemble.spinCount; spin += blockDim.x) home[spin] = spins[spin];
}

}  // namespace

// Two or more blocks on a multiprocessor fill each other's waits at the barrier. They share out the warps that its
// registers allow, in fours, so that its four schedulers get the same load.
uint32_t prepareSharedSweep(const Ensemble& ensemble, std::span<const uint32_t> colourStarts, const device::Gpu& gpu) {
  uint32_t widest = 0;
  for (size_t colour = 1; colour < colourStarts.size(); ++colour)
    widest = std::max(widest, piecesOf(colourStarts[colour] - colourStarts[colour - 1], kLanes));
  const uint32_t fit = gpu.sharedMemoryBytes / sharedBytesOf(ensemble);
  const uint32_t groupsEach = piecesOf(ensemble.groupCount, gpu.multiprocessors);
  const uint32_t together = piecesOf(groupsEach, piecesOf(groupsEach, fit));
  return withRule<Words>(ensemble, [&]<class Rule>(Chosen<Rule>) {
    cudaFuncSetAttribute(sweepShared<Rule>, cudaFuncAttributeMaxDynamicSharedMemorySize, gpu.sharedMemoryBytes);
    cudaFuncAttributes kernel{};
    cudaFuncGetAttributes(&kernel, sweepShared<Rule>);
    const uint32_t warps = kRegistersPerMultiprocessor / kLanes / std::max(kernel.numRegs, 64);
    return std::min({widest, std::max(warps / together / 4 * 4, 4U), kMostThreads<Rule> / kLanes}) * kLanes;
  });
}

void launchSharedSweep(const Ensemble& ensemble, uint32_t threads, const Steps& steps, cudaStream_t stream) {
  withRule<Words>(ensemble, [&]<class Rule>(Chosen<Rule>) {
    sweepShared<Rule><<<ensemble.groupCount, threads, sharedBytesOf(ensemble), stream>>>(ensemble, steps);
  });
}

}  // namespace warpsheet::ising
