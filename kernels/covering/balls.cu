// Gathers and changes over balls. First a thread for each shift of each word works out its offset. Then a warp owns a
// piece of 256 points, eight for each lane, whose accesses are all in flight together. The points are scattered over
// the plane, so the bottleneck is the rate at which memory serves single sectors.
#include <algorithm>

#include "kernels/covering/kernels.hpp"

namespace warpsheet::covering {
namespace {

constexpr uint32_t kThreads = 128;
constexpr uint32_t kPointsPerLane = kPiecePoints / kWarp;

__global__ void __launch_bounds__(kThreads)
    resolveShifts(const BallTables ball, const uint64_t* words, const uint32_t blocksPerWord, int64_t* offsets) {
  __shared__ int32_t digits[kWarp];
  const uint32_t word = blockIdx.x / blocksPerWord;
  if (threadIdx.x < ball.axisCount) {
    digits[threadIdx.x] = words[word] / ball.axes[threadIdx.x].stride % ball.axes[threadIdx.x].size;
  }
  __syncthreads();
  const uint32_t index = blockIdx.x % blocksPerWord * kThreads + threadIdx.x;
  if (index >= ball.shiftCount) return;
  int64_t offset = 0;
  for (Shift shift = ball.shifts[index]; shift.amount != 0; shift = ball.shifts[shift.parent]) {
    offset += offsetOf(ball.axes[shift.axis], digits[shift.axis], shift.amount);
  }
  offsets[word * ball.shiftCount + index] = offset;
}

template <BallAction kAction>
__device__ uint32_t countWithout(uint32_t* count, uint32_t amount) {
  if (kAction == BallAction::Gather) return __ldg(count);
  return kAction == BallAction::Add ? atomicAdd(count, amount) : atomicSub(count, amount) - amount;
}

template <BallAction kAction>
__global__ void __launch_bounds__(kThreads)
    walkPieces(const BallPass pass, const Range units, const uint64_t firstWord, const int64_t* __restrict__ resolved) {
  const uint64_t unit = units.begin + (uint64_t{blockIdx.x} * kThreads + threadIdx.x) / kWarp;
  if (unit >= units.end) return;
  const uint32_t lane = threadIdx.x % kWarp;
  const uint64_t word = unit / pass.ball.pieces;
  const uint64_t piece = unit % pass.ball.pieces;
  const Block block = pass.ball.blockOf(piece);
  const uint64_t first = (piece - block.firstPiece) * kPiecePoints;
  const int64_t* lows = resolved + (word - firstWord) * pass.ball.shiftCount;
  const auto centre = static_cast<int64_t>(pass.words[word]);

  // A lane moves on by a warp's width each turn, which saves all but the first division.
  auto high = static_cast<uint32_t>((first + lane) / block.lows);
  auto low = static_cast<uint32_t>((first + lane) % block.lows);
  const uint32_t highStep = kWarp / block.lows;
  const uint32_t lowStep = kWarp % block.lows;
  int64_t points[kPointsPerLane];
  WS_UNROLL
  for (int64_t& point : points) {
    point = high < block.highs ? centre + lows[block.firstHigh + high] + lows[low] : kOutside;
    const bool carries = (low += lowStep) >= block.lows;
    low -= carries ? block.lows : 0;
    high += highStep + carries;
  }

  const uint32_t amount = pass.amountOf(word);
  uint32_t counts[kPointsPerLane];
  WS_UNROLL
  for (uint32_t turn = 0; turn < kPointsPerLane; ++turn) {
    counts[turn] = points[turn] >= 0 ? countWithout<kAction>(pass.plane + points[turn], amount) : 0;
  }
  uint32_t selected = 0;
  WS_UNROLL
  for (uint32_t turn = 0; turn < kPointsPerLane; ++turn) {
    selected += __popc(__ballot_sync(kWholeWarp, points[turn] >= 0 && pass.selection(counts[turn]) != 0));
  }
  if (lane == 0) pass.report(word, selected);
}

}  // namespace

void launch(const BallPass& pass, Range units, std::span<int64_t> offsets, cudaStream_t stream) {
  const auto walk = pass.action == BallAction::Gather ? walkPieces<BallAction::Gather>
                    : pass.action == BallAction::Add  ? walkPieces<BallAction::Add>
                                                      : walkPieces<BallAction::Remove>;
  const BallTables& ball = pass.ball;
  const uint32_t blocksPerWord = blocksFor(ball.shiftCount, kThreads);
  while (units.begin < units.end) {
    const uint64_t firstWord = units.begin / ball.pieces;
    const Range part{units.begin, std::min(units.end, (firstWord + offsets.size() / ball.shiftCount) * ball.pieces)};
    const uint32_t words = (part.end - 1) / ball.pieces + 1 - firstWord;
    resolveShifts<<<words * blocksPerWord, kThreads, 0, stream>>>(ball, pass.words + firstWord, blocksPerWord,
                                                                  offsets.data());
    walk<<<blocksFor(part.end - part.begin, kThreads / kWarp), kThreads, 0, stream>>>(pass, part, firstWord,
                                                                                      offsets.data());
    units.begin = part.end;
  }
}

}  // namespace warpsheet::covering
