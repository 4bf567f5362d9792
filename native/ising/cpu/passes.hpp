// One group's share of each operation of a Backend. Each is compiled for every vector width.
#pragma once

#include <span>

#include "native/ising/semantics/ensemble.hpp"

namespace warpsheet::ising {

constexpr uint32_t kCpuVectorWords = 8;

void sweepSparse(const Ensemble& ensemble, const Group& group, std::span<const Step> steps, Span span);
void measureSparse(const Ensemble& ensemble, const Group& group, Span span);

void primeDense(const Ensemble& ensemble, const Group& group, Span span);
void sweepDense(const Ensemble& ensemble, const Group& group, std::span<const Step> steps, Span span);
void measureDense(const Ensemble& ensemble, const Group& group, Span span);

}  // namespace warpsheet::ising
