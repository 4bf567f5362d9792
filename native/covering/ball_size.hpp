// Counts the points of a ball without walking it.
#pragma once

#include <algorithm>
#include <numeric>

#include "native/covering/space.hpp"

namespace warpsheet::covering {

// They differ where an axis does not wrap. The corner is the point 0, whose count is exact. No ball passes the
// middle's.
enum class Centre { Middle, Corner };

inline uint32_t shiftsWithin(const Axis& axis, Run run, Centre centre) {
  if (centre == Centre::Corner && !axis.wraps) run.lowest = std::clamp(0, run.lowest, run.highest + 1);
  return std::min(run.length(), axis.size);
}

inline uint64_t ballSizeOf(const Space& space, Centre centre) {
  std::vector<uint64_t> spending(space.budget + 1);
  spending[0] = 1;
  for (const Axis& axis : space.axes) {
    std::vector<uint64_t> next(spending.size());
    for (const Run& run : axis.runs) {
      const uint32_t shifts = shiftsWithin(axis, run, centre);
      for (uint32_t spent = run.cost; spent <= space.budget; ++spent) {
        next[spent] = std::min(space.points, next[spent] + spending[spent - run.cost] * shifts);
      }
    }
    spending = std::move(next);
  }
  return std::min(space.points, std::reduce(spending.begin(), spending.end()));
}

}  // namespace warpsheet::covering
