// The diagonal transform. A block owns a tile, and a thread holds one line of it at a time in registers. The first
// stage reads the plane and the last writes it; between them the tile is in shared memory. The outer passes are bound
// by memory bandwidth, and the inner one, which has twice the stages, by integer arithmetic.
#include <algorithm>
#include <array>

#include "kernels/covering/kernels.hpp"
#include "kernels/covering/tile_stages.hpp"
#include "native/device/cuda.hpp"

namespace warpsheet::covering {
namespace {

constexpr uint32_t kMostThreads = 512;
constexpr uint32_t kWordsPerThread = 16;
constexpr uint32_t kLongestInRegisters = 10;

// The threads that a multiprocessor should hold, which sets how many registers each may have.
template <uint32_t kSize>
#if __CUDA_ARCH__ >= 800
constexpr uint32_t kMostResident = kSize > 0 ? 1536 : 1024;
#else
constexpr uint32_t kMostResident = 1024;
#endif

template <class Word, class Step>
struct Strided {
  Word* first;
  Step step;

  __device__ Word& operator[](uint32_t digit) const { return first[digit * step]; }
};

struct Work {
  const TilePass& pass;
  const Stage& stage;
  uint64_t index;
  TilePass::Tile tile;
  uint32_t* shared;
  uint32_t pitch;
  bool first;
  bool last;
};

template <class Line>
__device__ __forceinline__ void transformLine(const Work& work, Stage::Place start, Line& line, uint32_t size) {
  const Modulus modulus = work.pass.modulus;
  if (work.stage.forward) toEigenbasis(line, size, modulus);
  if (work.stage.forward && work.stage.backward) {
    const auto& [ofClass, tileClasses, rowClasses, columnClasses] = work.pass.eigenvalues;
    const Factor* factors = ofClass + tileClasses[work.index] + rowClasses[start.row];
    const Factor ofDifferences = factors[columnClasses[start.column + 1]];
    line[0] = modulus.multiply(line[0], factors[columnClasses[start.column]]);
    for (uint32_t digit = 1; digit < size; ++digit) line[digit] = modulus.multiply(line[digit], ofDifferences);
  }
  if (work.stage.backward) fromEigenbasis(line, size, work.stage.axis.inverseOfSize, modulus);
}

// With a `kSize` of zero the line is too long for registers, and is worked on in shared memory.
template <uint32_t kSize>
__device__ __forceinline__ void runStage(const Work& work) {
  const auto& [pass, stage, index, tile, shared, pitch, first, last] = work;
  const uint32_t size = kSize > 0 ? kSize : stage.axis.size;
  const uint32_t sharedStep = stage.spacing.value * (stage.alongRow ? 1 : pitch);
  const uint64_t planeStep = stage.spacing.value * (stage.alongRow ? 1 : pass.rowStride);
  const uint32_t* input = pass.counts != nullptr ? pass.counts : pass.plane;

  for (uint32_t number = threadIdx.x; number < stage.lines; number += blockDim.x) {
    const Stage::Place start = stage.startOf(number);
    if (start.column >= tile.filledColumns) continue;
    const Strided<uint32_t, uint32_t> staged{shared + start.row * pitch + start.column, sharedStep};
    const auto point = [&] { return work.tile.origin + start.row * work.pass.rowStride + start.column; };
    const auto process = [&](auto& line) {
      if (work.first) {
        const Strided<const uint32_t, uint64_t> source{input + point(), planeStep};
        for (uint32_t digit = 0; digit < size; ++digit) line[digit] = source[digit];
        if (work.pass.counts != nullptr) {
          for (uint32_t digit = 0; digit < size; ++digit) line[digit] = work.pass.selection(line[digit]);
        }
      } else if (kSize > 0) {
        for (uint32_t digit = 0; digit < size; ++digit) line[digit] = staged[digit];
      }
      transformLine(work, start, line, size);
      if (work.last) {
        const Strided<uint32_t, uint64_t> target{work.pass.plane + point(), planeStep};
        for (uint32_t digit = 0; digit < size; ++digit) target[digit] = line[digit];
      } else if (kSize > 0) {
        for (uint32_t digit = 0; digit < size; ++digit) staged[digit] = line[digit];
      }
    };
    if constexpr (kSize > 0) {
      uint32_t registers[kSize];
      process(registers);
    } else {
      process(staged);
    }
  }
}

template <uint32_t kSize>
__device__ __forceinline__ void runStageOfAnySize(const Work& work) {
  if constexpr (kSize <= kLongestInRegisters) {
    if (work.stage.axis.size != kSize) return runStageOfAnySize<kSize + 1>(work);
  }
  runStage<(kSize <= kLongestInRegisters ? kSize : 0)>(work);
}

// `kSize` is that of every axis of the pass, or zero if each stage must look. One size leaves room for more threads.
template <uint32_t kSize>
__global__ void __launch_bounds__(kMostThreads, kMostResident<kSize> / kMostThreads)
    transformTiles(const __grid_constant__ TilePass pass, const __grid_constant__ Stages stages, const uint64_t first) {
  extern __shared__ uint32_t shared[];
  const uint64_t index = first + blockIdx.x;
  const TilePass::Tile tile = pass.tile(index, stages.tilesAcross);
  for (uint32_t turn = 0; turn < stages.count; ++turn) {
    if (turn > 0) __syncthreads();
    const Work work{pass, stages.at[turn], index, tile, shared, stages.pitch, turn == 0, turn + 1 == stages.count};
    if constexpr (kSize > 0) {
      runStage<kSize>(work);
    } else {
      runStageOfAnySize<2>(work);
    }
  }
}

constexpr auto kAnySizes = transformTiles<0>;
constexpr std::array kOfSize{kAnySizes,
                             kAnySizes,
                             transformTiles<2>,
                             transformTiles<3>,
                             transformTiles<4>,
                             transformTiles<5>,
                             transformTiles<6>,
                             transformTiles<7>,
                             transformTiles<8>,
                             transformTiles<9>,
                             transformTiles<kLongestInRegisters>};

}  // namespace

void prepareTiles() {
  for (const auto kernel : kOfSize) {
    device::check(
        cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, kMaxTileWords * sizeof(uint32_t)),
        "reserving shared memory");
  }
}

void launch(const TilePass& pass, Range tiles, cudaStream_t stream) {
  const Stages stages = stagesOf(pass);
  const uint32_t size = pass.axes[0].size;
  const bool oneSize =
      std::all_of(pass.axes, pass.axes + pass.axisCount, [&](TileAxis axis) { return axis.size == size; });
  const auto kernel = oneSize && size < kOfSize.size() ? kOfSize[size] : kAnySizes;
  const uint32_t threads = std::min(kMostThreads, kWarp * blocksFor(pass.rows * pass.columns, kWarp * kWordsPerThread));
  kernel<<<tiles.end - tiles.begin, threads, pass.rows * stages.pitch * sizeof(uint32_t), stream>>>(pass, stages,
                                                                                                    tiles.begin);
}

}  // namespace warpsheet::covering
