// The annealers' GPU operations. Each launch only queues work on the stream.
#pragma once

#include <cuda_runtime_api.h>

#include <span>

#include "native/device/gpus.hpp"
#include "native/ising/semantics/ensemble.hpp"

namespace warpsheet::ising {

constexpr uint32_t kGpuVectorWords = 4;

// These travel as a kernel's argument, so a launch needs no copy before it.
struct Steps {
  static constexpr size_t kMost = 256;

  Step at[kMost];
  uint32_t count;
};

inline size_t sharedBytesOf(const Ensemble& ensemble) {
  return (kLogCount + size_t{ensemble.spinCount} * ensemble.width) * sizeof(uint32_t);
}

// Returns how many threads a block should have.
uint32_t prepareSharedSweep(const Ensemble& ensemble, std::span<const uint32_t> colourStarts, const device::Gpu& gpu);
void launchSharedSweep(const Ensemble& ensemble, uint32_t threads, const Steps& steps, cudaStream_t stream);

// The span lies within one colour.
void launchSpilledColour(const Ensemble& ensemble, const Step& step, Span span, cudaStream_t stream);

void launchPrimeDense(const Ensemble& ensemble, Span span, cudaStream_t stream);
void launchDenseSweep(const Ensemble& ensemble, const Steps& steps, Span span, cudaStream_t stream);

void launchScatter(const Ensemble& ensemble, const Step& step, Span span, cudaStream_t stream);
void launchMeasure(const Ensemble& ensemble, Span span, cudaStream_t stream);

}  // namespace warpsheet::ising
