// Packs a batch of problems for the kernels. electron/ising/footprint.ts counts these bytes beforehand.
#pragma once

#include <span>
#include <vector>

#include "native/ising/colouring.hpp"
#include "native/ising/semantics/dice.hpp"

namespace warpsheet::ising {

enum class Tier : uint8_t { Shared, Spill, Dense };

struct Batch {
  Graph graph;
  uint32_t problems;
  Precision precision;
  std::span<const int32_t> fields;  // Problem after problem, as are the couplings.
  std::span<const int32_t> couplings;
};

constexpr uint32_t kNoEdge = ~0U;

// What depends on the graph alone. A dense one has only its colouring.
struct Wiring {
  Colouring colouring;
  std::vector<Row> rows;
  std::vector<Quad<uint32_t>> neighbours;
  std::vector<uint32_t> edges;  // For each neighbour, the edge that leads to it, or kNoEdge.
};

struct Coefficients {
  std::vector<Quad<uint32_t>> couplings;  // Bytes, aligned for the widest load.
  size_t couplingBytes = 0;               // Of each problem.
  std::vector<Site> sites;
  int32_t bound = 0;
  bool unit = true;
};

struct Layout {
  Wiring wiring;
  Coefficients coefficients;
};

// With `spreadBanks`, neighbours are ordered for 16-byte reads of shared memory.
Wiring wireSparse(const Graph& graph, bool spreadBanks);
Coefficients packSparse(const Batch& batch, const Wiring& wiring);
Layout layOut(const Batch& batch, Tier tier, bool spreadBanks);

// The `logs` of the dice.
std::vector<int32_t> thresholdTable();

constexpr size_t couplingBytesOf(size_t couplings, Precision precision) {
  return (couplings * bitsOf(precision) + 127) / 128 * 16;
}

}  // namespace warpsheet::ising
