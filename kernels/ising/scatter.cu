// Random spins. A thread writes every word of one spin of a group; memory bandwidth is the bottleneck.
#include "kernels/ising/common.cuh"

namespace warpsheet::ising {
namespace {

constexpr uint32_t kThreads = 256;

__global__ void scatter(const Ensemble ensemble, const Step step, const Pieces pieces) {
  const Span span = pieces.own();
  const uint32_t spin = span.begin + threadIdx.x;
  if (spin >= span.end) return;
  const Group group = ensemble.group(pieces.owner());
  for (uint32_t word = 0; word < ensemble.width; ++word)
    group.spins[size_t{spin} * ensemble.width + word] = randomWord(step, group.firstWord + word, spin);
}

}  // namespace

void launchScatter(const Ensemble& ensemble, const Step& step, Span span, cudaStream_t stream) {
  const Pieces pieces{span, kThreads};
  scatter<<<ensemble.groupCount * pieces.count(), kThreads, 0, stream>>>(ensemble, step, pieces);
}

}  // namespace warpsheet::ising
