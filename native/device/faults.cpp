#include "native/device/faults.hpp"

#include <atomic>
#include <cstdint>
#include <cstdlib>
#include <string_view>

#include "kernels/device/trap.hpp"

namespace warpsheet::device {
namespace {

// Comes due once, and never if the variable asks for another kind of fault.
class Countdown {
 public:
  explicit Countdown(std::string_view prefix) {
    const char* wish = std::getenv("WARPSHEET_FAULT");
    if (wish != nullptr && std::string_view(wish).starts_with(prefix))
      left_ = std::strtoll(wish + prefix.size(), nullptr, 10);
  }

  bool tick() { return left_.load(std::memory_order_relaxed) > 0 && --left_ == 0; }

 private:
  std::atomic<int64_t> left_ = 0;
};

}  // namespace

bool isAllocationDoomed() {
  static Countdown allocations("allocation:");
  return allocations.tick();
}

void trapWhenDue() {
  static Countdown calls("trap:");
  if (calls.tick()) trap();
}

}  // namespace warpsheet::device
