// Sweeps of a dense problem. A block owns one read, and keeps its local fields in shared memory if they fit. The
// first warp settles 32 spins at a time, one in each lane; then all the threads add the rows of those that flipped.
// Reading rows from the L2 cache is the bottleneck when hot, and the latency of the first warp when cold.
#include <algorithm>
#include <type_traits>

#include "kernels/ising/common.cuh"
#include "native/ising/semantics/dense.hpp"

namespace warpsheet::ising {
namespace {

constexpr uint32_t kMostThreads = 256;
constexpr uint32_t kQuadsPerThread = 4;
constexpr size_t kMostSharedBytes = 32 << 10;

// Of 32 successive spins, those whose rows are to be added, and those that are now up.
struct Change {
  uint32_t rows;
  uint32_t ups;
};

template <class Field>
struct Read {
  Group group;
  uint32_t lane;
  uint32_t columns;
  Field* fields;

  __device__ explicit Read(const Ensemble& ensemble)
      : group(ensemble.group(blockIdx.x / kLanes)),
        lane(blockIdx.x % kLanes),
        columns(denseColumns(ensemble.spinCount)),
        fields(reinterpret_cast<Field*>(ensemble.localFields) + size_t{blockIdx.x} * columns) {}

  // The other bits of the word belong to other blocks, so it is read from where their atomic changes land.
  __device__ bool isUp(uint32_t spin) const {
    return (*static_cast<volatile uint32_t*>(group.spins + spin) >> lane & 1) != 0;
  }

  // With the precision fixed, a thread's loads of one row are all in flight at once.
  __device__ void addRows(uint32_t first, Change change, Field times) const {
    const Precision precision = std::is_same_v<Field, float> ? Precision::Float32 : group.problem.precision;
    if (precision == Precision::Binary) return addRowsOf<Precision::Binary>(first, change, times);
    if (precision == Precision::Int8) return addRowsOf<Precision::Int8>(first, change, times);
    addRowsOf<Precision::Int32>(first, change, times);
  }

  template <Precision Stored>
  __device__ void addRowsOf(uint32_t first, Change change, Field times) const {
    const Problem matrix{nullptr, nullptr, group.problem.couplings, nullptr, Stored};
    const uint32_t quads = columns / 4;
    auto* fieldQuads = reinterpret_cast<Quad<Field>*>(fields);
    for (uint32_t start = threadIdx.x; start < quads; start += kQuadsPerThread * blockDim.x) {
      uint32_t own[kQuadsPerThread];
      Quad<Field> sums[kQuadsPerThread];
      WS_UNROLL
      for (uint32_t i = 0; i < kQuadsPerThread; ++i) {
        // Past the end, a thread does its first quad again.
        own[i] = start + i * blockDim.x < quads ? start + i * blockDim.x : start;
        sums[i] = fieldQuads[own[i]];
      }
      for (uint32_t rows = change.rows; rows != 0; rows &= rows - 1) {
        const int row = __ffs(rows) - 1;
        const Field factor = towards((change.ups >> row & 1) != 0, times);
        WS_UNROLL
        for (uint32_t i = 0; i < kQuadsPerThread; ++i) {
          const Quad<int32_t> couplings = matrix.couplingsAt(size_t{first + row} * quads + own[i]);
          WS_UNROLL
          for (int k = 0; k < 4; ++k) sums[i].at[k] += factor * sameBits<Field>(couplings.at[k]);
        }
      }
      WS_UNROLL
      for (uint32_t i = 0; i < kQuadsPerThread; ++i) fieldQuads[own[i]] = sums[i];
    }
  }

  // Every lane tests its spin at once. The first that flips is final, and those after it are tested again.
  __device__ Change settle(Method method, const Dice& dice, uint32_t first, uint32_t end) const {
    const uint32_t spin = first + threadIdx.x;
    const bool up = spin < end && isUp(spin);
    int32_t allowed[1];
    denseAllowances(method, dice, group.firstWord, spin, lane, allowed);
    Field field = fields[spin];
    Change change{0, __ballot_sync(kWholeWarp, up)};
    for (uint32_t waiting = kWholeWarp;;) {
      const uint32_t willing = waiting & __ballot_sync(kWholeWarp, spin < end && denseFlips(up, field, allowed[0]));
      if (willing == 0) break;
      const int row = __ffs(willing) - 1;
      waiting = ~1U << row;
      change.rows |= 1U << row;
      change.ups ^= 1U << row;
      const auto coupling = sameBits<Field>(group.problem.couplingAt(size_t{first + row} * columns + spin));
      field += towards((change.ups >> row & 1) != 0, 2 * coupling);
    }
    if ((change.rows >> threadIdx.x & 1) != 0) atomicXor(group.spins + spin, 1U << lane);
    return change;
  }
};

template <class Field>
__global__ void __launch_bounds__(kMostThreads) prime(const Ensemble ensemble, const Span span) {
  const Read<Field> read(ensemble);
  for (uint32_t spin = threadIdx.x; span.begin == 0 && spin < ensemble.spinCount; spin += blockDim.x)
    read.fields[spin] = sameBits<Field>(read.group.problem.sites[spin].field);
  __syncthreads();
  for (uint32_t first = span.begin; first < span.end; first += kLanes) {
    const uint32_t spin = first + threadIdx.x % kLanes;
    const bool inside = spin < span.end;
    read.addRows(first, {__ballot_sync(kWholeWarp, inside), __ballot_sync(kWholeWarp, inside && read.isUp(spin))}, 1);
  }
}

template <class Field>
__global__ void __launch_bounds__(kMostThreads)
    sweep(const Ensemble ensemble, const __grid_constant__ Steps steps, const Span span, const bool onChip) {
  extern __shared__ Words chip[];
  __shared__ Change settled;
  Read<Field> read(ensemble);
  Field* home = read.fields;
  if (onChip) {
    read.fields = reinterpret_cast<Field*>(chip);
    for (uint32_t i = threadIdx.x; i < read.columns; i += blockDim.x) read.fields[i] = home[i];
    __syncthreads();
  }
  for (uint32_t step = 0; step < steps.count; ++step) {
    const Dice dice = ensemble.dice(read.group, steps.at[step]);
    for (uint32_t first = span.begin; first < span.end; first += kLanes) {
      if (threadIdx.x < kLanes) {
        const Change change = read.settle(ensemble.method, dice, first, span.end);
        if (threadIdx.x == 0) settled = change;
      }
      __syncthreads();
      if (settled.rows != 0) read.addRows(first, settled, 2);
      __syncthreads();
    }
  }
  for (uint32_t i = threadIdx.x; onChip && i < read.columns; i += blockDim.x) home[i] = read.fields[i];
}

uint32_t threadsFor(const Ensemble& ensemble) {
  return std::min(piecesOf(ensemble.spinCount, 4 * kQuadsPerThread * kLanes) * kLanes, kMostThreads);
}

bool holdsFloats(const Ensemble& ensemble) { return ensemble.firstProblem.precision == Precision::Float32; }

}  // namespace

void launchPrimeDense(const Ensemble& ensemble, Span span, cudaStream_t stream) {
  const auto kernel = holdsFloats(ensemble) ? prime<float> : prime<int32_t>;
  kernel<<<ensemble.readCount(), threadsFor(ensemble), 0, stream>>>(ensemble, span);
}

void launchDenseSweep(const Ensemble& ensemble, const Steps& steps, Span span, cudaStream_t stream) {
  const size_t bytes = denseColumns(ensemble.spinCount) * sizeof(int32_t);
  const bool onChip = bytes <= kMostSharedBytes;
  const auto kernel = holdsFloats(ensemble) ? sweep<float> : sweep<int32_t>;
  kernel<<<ensemble.readCount(), threadsFor(ensemble), onChip ? bytes : 0, stream>>>(ensemble, steps, span, onChip);
}

}  // namespace warpsheet::ising
