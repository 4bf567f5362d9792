// Plans the passes that count, for every point at once, the selected points of its ball.
#pragma once

#include <vector>

#include "native/covering/backend.hpp"
#include "native/covering/space.hpp"

namespace warpsheet::covering {

struct ResiduePlane {
  uint32_t* residues;
  Modulus modulus;
};

// The selection is left for the caller to fill in.
struct TransformPlanes {
  const uint32_t* counts;
  std::vector<ResiduePlane> map;
  std::vector<uint32_t*> scratch;
};

// For spaces of flat axes, such as Hamming's. It works in place, on several axes a pass.
bool suitsDiagonal(const Space& space);
uint64_t diagonalTableBytes(const Space& space);
std::vector<Sweep> planDiagonal(const Space& space, const TransformPlanes& planes, Backend& backend);

// For any space.
uint32_t scratchLayers(const Space& space);
std::vector<Sweep> planLayers(const Space& space, const TransformPlanes& planes, Backend& backend);

}  // namespace warpsheet::covering
