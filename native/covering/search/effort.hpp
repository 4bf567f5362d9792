// What every piece of the search carries: its dice, and a count of its work.
#pragma once

#include <atomic>
#include <cstdint>

namespace warpsheet::covering {

// Thrown through a task when its result is no longer wanted.
struct Abandoned {};

// What the owner of a task wants of it. A task in a hurry ends as soon as it has something to show.
enum class Wish { Work, Hurry, Abandon };

// Work is counted, not timed, so that a seed fixes a result. A unit is about a nanosecond of one core.
class Effort {
 public:
  Effort(uint64_t seed, const std::atomic<Wish>& wish) : state_(seed), wish_(wish) {}

  void spend(uint64_t units) {
    count(units);
    if (wish_.load(std::memory_order_relaxed) == Wish::Abandon) throw Abandoned{};
  }
  // For a function that is compiled for every vector width: GCC lets no exception out of one.
  void count(uint64_t units) { spent_ += units; }
  [[nodiscard]] uint64_t spent() const { return spent_; }
  [[nodiscard]] bool isPast(uint64_t deadline) const {
    return spent_ > deadline || wish_.load(std::memory_order_relaxed) != Wish::Work;
  }

  // A random number below `count`, by SplitMix64.
  uint32_t below(uint32_t count) {
    uint64_t bits = state_ += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return (bits >> 32) * count >> 32;
  }

  template <class List>
  auto pick(const List& list) {
    return list[below(list.size())];
  }

 private:
  uint64_t state_;
  uint64_t spent_ = 0;
  const std::atomic<Wish>& wish_;
};

}  // namespace warpsheet::covering
