// Isomorph-free exhaustive search, for tiny cells.
#pragma once

#include "native/covering/search/reduced.hpp"

namespace warpsheet::covering {

constexpr uint32_t kMaxExhaustivePoints = 1024;

struct Exhaustion {
  // Of isometries of the cell.
  std::vector<Isometry> generators;
  // The most words of a covering that is sought, or the fewest of a packing.
  uint32_t size;
  // Where an earlier search with the same generators and size stopped.
  std::vector<uint32_t> path;
  uint64_t work;
};

struct Exhausted {
  // If there are no words and the search is complete, no such code exists.
  std::vector<Point> words;
  bool complete = false;
  std::vector<uint32_t> path;
  uint64_t nodes = 0;
};

Exhausted exhaust(const Problem& problem, const Exhaustion& exhaustion, Effort& effort);

}  // namespace warpsheet::covering
