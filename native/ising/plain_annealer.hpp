// The textbook annealer, which shares nothing with the samplers. Their speed and quality are measured against it.
#pragma once

#include <span>

#include "native/ising/colouring.hpp"

namespace warpsheet::ising {

// Anneals one read for each of `energies`, with one sweep at each beta.
void annealPlainly(const Graph& graph, std::span<const int32_t> fields, std::span<const int32_t> couplings,
                   std::span<const double> betas, uint32_t seed, std::span<double> energies);

}  // namespace warpsheet::ising
