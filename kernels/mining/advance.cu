// One time slice of a rack. A block owns a slot: it draws what the slot lacks, sweeps until the slot is done or the
// slice is over, and measures a finished probe. A thread updates one spin of the current colour, and a barrier ends the
// colour. The spins are in shared memory if they fit, and the graph and the couplings stream past, coalesced.
// Logical operations are the bottleneck of a solve. A probe also streams 32 bits for each neighbour from main memory.
#include <algorithm>

#include "kernels/ising/common.cuh"
#include "kernels/mining/advance.hpp"

namespace warpsheet::mining {
namespace {

using ising::Words;

// The racks that take probes are those of unit couplings on a graph of low degree.
template <class Rule>
constexpr bool kTakesProbes =
    std::is_same_v<Rule, ProbeRule<Words>> || std::is_same_v<Rule, ising::ScalarRule<ising::PackedTally<8>>>;

struct alignas(16) Chip {
  Order order;
  int32_t logs[ising::kLogCount];
  int32_t satisfied[kSlotReads];
};

__device__ uint64_t nanoseconds() {
  uint64_t now;
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(now));
  return now;
}

// A warp takes one block of the stream, with a lane for each salt. A ballot turns a word of each into one coupling's
// signs, which two of the lanes store.
__device__ void drawCouplings(const RackView& rack, const Order& order) {
  const uint32_t lane = threadIdx.x % kLanes;
  const Nonce nonce = rack.slots[blockIdx.x].nonces[lane];
  Quad<uint32_t>* negatives = rack.negativesOf(blockIdx.x);
  const uint32_t firstWord = rack.ensemble.spinCount;
  for (uint32_t index = firstWord / kBlockWords + threadIdx.x / kLanes;
       index * kBlockWords < firstWord + rack.edgeCount; index += blockDim.x / kLanes) {
    const Block block = chachaBlock(nonce, index);
    uint32_t own = 0;
#pragma unroll
    for (uint32_t word = 0; word < kBlockWords; ++word) {
      const uint32_t signs = __ballot_sync(ising::kWholeWarp, order.drawsNegative(block.at[word]));
      if (word == lane / 2) own = signs;
    }
    // The words of the fields wrap round to numbers that are too large.
    const uint32_t edge = index * kBlockWords + lane / 2 - firstWord;
    if (edge >= rack.edgeCount) continue;
    const uint32_t end = rack.edgeEnds[edge].at[lane % 2];
    negatives[end / 4].at[end % 4] = own;
  }
}

// Returns how many of the order's sweeps are done.
template <class Rule, class Terms>
__device__ __forceinline__ uint32_t sweep(const ising::Ensemble& ensemble, ising::Group group, const Terms& terms,
                                          Words* spins, const Chip& chip, const Turn& turn, uint64_t deadline) {
  // Under a scalar rule, a spin has a thread for each of its words.
  constexpr bool kScalar = std::is_same_v<typename Rule::Word, uint32_t>;
  const uint32_t sharers = kScalar ? chip.order.words : 1;
  const uint32_t word = threadIdx.x % sharers;
  const uint32_t first = threadIdx.x / sharers;
  const uint32_t stride = blockDim.x / sharers;
  group.firstWord += word;
  const Rule rule(group);

  uint32_t swept = chip.order.swept;
  for (bool stop = false; !stop && swept < chip.order.sweeps; ++swept) {
    const uint32_t interrupted = threadIdx.x == 0 ? __ldcv(turn.interrupted) : 0;
    ising::Dice dice = ensemble.dice(group, chip.order.stepAt(swept));
    dice.logs = chip.logs;
    for (uint32_t colour = 0, begin = 0; begin < ensemble.spinCount; ++colour) {
      const uint32_t end = ensemble.colourStarts[colour + 1];
      if (colour > 0) __syncthreads();
      for (uint32_t spin = begin + first; spin < end; spin += stride) {
        if constexpr (kScalar) {
          spins[spin][word] ^= rule.flips(terms, &spins[0][word], spin, dice, kSlotWords);
        } else {
          spins[spin] = spins[spin] ^ rule.flips(terms, spins, spin, dice);
        }
      }
      begin = end;
    }
    stop = __syncthreads_or(threadIdx.x == 0 && (interrupted == turn.number || nanoseconds() >= deadline));
  }
  return swept;
}

__device__ __forceinline__ void measureProbe(const RackView& rack, const Words* spins, Chip& chip) {
  for (uint32_t read = threadIdx.x; read < kSlotReads; read += blockDim.x) chip.satisfied[read] = 0;
  __syncthreads();
  countSatisfied(rack.probeTermsOf(blockIdx.x), spins, rack.ensemble.spinCount, threadIdx.x, blockDim.x,
                 [&](uint32_t read, int32_t count) { atomicAdd(&chip.satisfied[read], count); });
  __syncthreads();
  for (uint32_t read = threadIdx.x; read < kSlotReads; read += blockDim.x)
    rack.slots[blockIdx.x].satisfied[read] = chip.satisfied[read];
}

// Loads from shared memory are quicker if the compiler knows that they are, which only the production rule is told.
template <class Rule, bool KnownOnChip>
__global__ void __launch_bounds__(ising::kMostThreads<Rule>, 1)
    advance(const __grid_constant__ RackView rack, const Turn turn, const bool onChip) {
  extern __shared__ Words chipSpins[];
  __shared__ Chip chip;
  const uint64_t deadline = nanoseconds() + turn.nanoseconds;
  const ising::Ensemble& ensemble = rack.ensemble;
  const Order& order = chip.order;
  if (threadIdx.x == 0) chip.order = rack.slots[blockIdx.x].order;
  __syncthreads();
  if (order.swept == order.sweeps) return;

  const ising::Group group = rack.groupOf(blockIdx.x, order);
  Words* home = reinterpret_cast<Words*>(group.spins);
  Words* spins = KnownOnChip || onChip ? chipSpins : home;
  for (uint32_t i = threadIdx.x; i < ising::kLogCount; i += blockDim.x) chip.logs[i] = ensemble.logs[i];
  if (kTakesProbes<Rule> && order.draw) drawCouplings(rack, order);
  if (order.scatter) {
    const ising::Step step = order.scatterStep();
    for (uint32_t entry = threadIdx.x; entry < ensemble.spinCount * kSlotWords; entry += blockDim.x) {
      const uint32_t spin = entry / kSlotWords;
      const uint32_t word = entry % kSlotWords;
      spins[spin][word] = ising::randomWord(step, group.firstWord + word, spin);
    }
  } else if (onChip) {
    for (uint32_t spin = threadIdx.x; spin < ensemble.spinCount; spin += blockDim.x) spins[spin] = home[spin];
  }
  __syncthreads();

  uint32_t swept;
  if (kTakesProbes<Rule> && order.probe) {
    swept = sweep<ProbeRule<Words>>(ensemble, group, rack.probeTermsOf(blockIdx.x), spins, chip, turn, deadline);
    if (swept == order.sweeps) measureProbe(rack, spins, chip);
  } else {
    swept = sweep<Rule>(ensemble, group, group.problem, spins, chip, turn, deadline);
  }
  if (onChip)
    for (uint32_t spin = threadIdx.x; spin < ensemble.spinCount; spin += blockDim.x) home[spin] = spins[spin];
  if (threadIdx.x == 0) rack.slots[blockIdx.x].order.resumeAt(swept);
}

using Kernel = void (*)(RackView, Turn, bool);

Kernel kernelFor(const ising::Ensemble& ensemble, bool onChip) {
  return ising::withRule<Words>(ensemble, [&]<class Rule>(ising::Chosen<Rule>) -> Kernel {
    return onChip ? advance<Rule, std::is_same_v<Rule, ProbeRule<Words>>> : advance<Rule, false>;
  });
}

}  // namespace

// Two blocks share a multiprocessor if their spins fit side by side. Each then fills the other's waits at the barrier.
BlockShape prepareAdvance(const ising::Ensemble& ensemble, const device::Gpu& gpu) {
  const size_t spinBytes = ensemble.spinCount * sizeof(Words);
  const uint32_t fit = gpu.sharedMemoryBytes / (spinBytes + sizeof(Chip));
  const Kernel kernel = kernelFor(ensemble, fit > 0);
  cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, gpu.sharedMemoryBytes - sizeof(Chip));
  cudaFuncAttributes attributes{};
  cudaFuncGetAttributes(&attributes, kernel);
  const uint32_t together = fit == 1 ? 1 : 2;
  const uint32_t warps = std::max(attributes.maxThreadsPerBlock / together / kLanes, 1U);
  return {warps * kLanes, fit > 0 ? static_cast<uint32_t>(spinBytes) : 0};
}

void launchAdvance(const RackView& rack, const BlockShape& shape, const Turn& turn, cudaStream_t stream) {
  const bool onChip = shape.spinBytes > 0;
  const Kernel kernel = kernelFor(rack.ensemble, onChip);
  kernel<<<rack.ensemble.groupCount, shape.threads, shape.spinBytes, stream>>>(rack, turn, onChip);
}

}  // namespace warpsheet::mining
