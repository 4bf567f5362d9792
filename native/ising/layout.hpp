// Packs a batch of problems for the kernels. electron/ising/footprint.ts counts these bytes beforehand.
#pragma once

#include <span>
#include <vector>

#include "native/ising/colouring.hpp"
#include "native/ising/semantics/problem.hpp"

namespace warpsheet::ising {

enum class Tier : uint8_t { Shared, Spill, Dense };

struct Batch {
  Graph graph;
  uint32_t problems;
  Precision precision;
  std::span<const int32_t> fields;  // Problem after problem, as are the couplings.
  std::span<const int32_t> couplings;
};

struct Layout {
  Colouring colouring;
  std::vector<Row> rows;
  std::vector<Quad<uint32_t>> neighbours;
  std::vector<Quad<uint32_t>> couplings;  // Bytes, aligned for the widest load.
  size_t couplingBytes = 0;               // Of each problem.
  std::vector<Site> sites;
  int32_t bound = 0;
  bool unit = true;
};

// With `spreadBanks`, neighbours are ordered for 16-byte reads of shared memory.
Layout layOut(const Batch& batch, Tier tier, bool spreadBanks);

}  // namespace warpsheet::ising
