#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

namespace warpsheet::sheet {

// Finds the quickest of a few ways to do recurring work, by doing the work itself each way in turn.
template <size_t kWays, size_t kHeats>
class Race {
 public:
  [[nodiscard]] size_t next() const {
    return runs_ < kWays * kHeats ? runs_ % kWays : std::min_element(best_.begin(), best_.end()) - best_.begin();
  }

  // Of the way that `next` gave.
  void record(double cost) {
    if (runs_ < kWays) best_[runs_] = cost;
    if (runs_ < kWays * kHeats) best_[runs_ % kWays] = std::min(best_[runs_ % kWays], cost);
    runs_ = (runs_ + 1) % kRunsPerRace;
  }

 private:
  // The work, and what else the machine is doing, can change.
  static constexpr size_t kRunsPerRace = 64 * kWays * kHeats;

  std::array<double, kWays> best_{};
  size_t runs_ = 0;
};

}  // namespace warpsheet::sheet
