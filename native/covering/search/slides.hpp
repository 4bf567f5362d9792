// A weighted local search with no group, for a plain problem whose axes are all flat and of one cost. It keeps no rows,
// so it takes balls and spaces that are too large for the other two.
#pragma once

#include "native/covering/search/trial.hpp"

namespace warpsheet::covering {

bool canSlide(const Problem& problem, uint64_t bytes);

// Ignores the trial's group.
Finding slide(const Problem& problem, const Trial& trial, Effort& effort);

}  // namespace warpsheet::covering
