#include "native/ising/plain_annealer.hpp"

#include <cmath>
#include <random>

namespace warpsheet::ising {

void annealPlainly(const Graph& graph, std::span<const int32_t> fields, std::span<const int32_t> couplings,
                   std::span<const double> betas, uint32_t seed, std::span<double> energies) {
  const Adjacency adjacency(graph);
  std::mt19937_64 random(seed);
  const auto uniform = [&] { return static_cast<double>(random() >> 11) * 0x1p-53; };
  std::vector<int32_t> spins(graph.variables);
  const auto localField = [&](uint32_t variable) {
    int64_t sum = fields[variable];
    for (const Link& link : adjacency.of(variable)) sum += int64_t{couplings[link.edge]} * spins[link.other];
    return sum;
  };

  for (double& energy : energies) {
    for (int32_t& spin : spins) spin = uniform() < 0.5 ? -1 : 1;
    for (const double beta : betas) {
      for (uint32_t variable = 0; variable < graph.variables; ++variable) {
        const double change = -2.0 * spins[variable] * localField(variable);
        if (change <= 0 || uniform() < std::exp(-beta * change)) spins[variable] = -spins[variable];
      }
    }
    energy = 0;
    for (uint32_t variable = 0; variable < graph.variables; ++variable)
      energy += 0.5 * spins[variable] * (localField(variable) + fields[variable]);
  }
}

}  // namespace warpsheet::ising
