// Long work, done a few milliseconds at a time.
#pragma once

#include <algorithm>
#include <deque>
#include <functional>

#include "native/covering/backend.hpp"

namespace warpsheet::covering {

class Agenda {
 public:
  Agenda(Backend& backend, uint64_t sliceWork) : backend_(backend), sliceWork_(sliceWork) {}

  void add(const Sweep& sweep) { steps_.emplace_back(sweep); }
  void add(std::function<void()> chore) { steps_.emplace_back(std::move(chore)); }

  // What has been added so far changes the counts, so it must be finished even if nobody waits for it.
  void commit() { committed_ = steps_.size(); }

  void dropUncommitted() {
    steps_.resize(committed_);
    if (steps_.empty()) unitsDone_ = 0;
  }

  // Works until a slice is full or nothing is left, and returns whether nothing is. Short work is not waited for, and
  // counts towards the next slice.
  bool advance() {
    while (!steps_.empty() && work_ < sliceWork_) {
      if (!proceed(steps_.front())) continue;
      steps_.pop_front();
      unitsDone_ = 0;
      if (committed_ > 0) --committed_;
    }
    if (work_ < sliceWork_) return true;
    backend_.wait();
    work_ = 0;
    return false;
  }

 private:
  using Step = std::variant<std::function<void()>, Sweep>;

  // Returns whether the step is done.
  bool proceed(const Step& step) {
    const auto* sweep = std::get_if<Sweep>(&step);
    if (sweep == nullptr) {
      std::get<0>(step)();
      return true;
    }
    const uint64_t units = std::min(sweep->units - unitsDone_, sliceWork_ / sweep->weight + 1);
    if (units > 0) backend_.run(*sweep, {unitsDone_, unitsDone_ + units});
    work_ += units * sweep->weight;
    unitsDone_ += units;
    return unitsDone_ == sweep->units;
  }

  Backend& backend_;
  uint64_t sliceWork_;
  std::deque<Step> steps_;
  size_t committed_ = 0;
  uint64_t unitsDone_ = 0;
  uint64_t work_ = 0;
};

}  // namespace warpsheet::covering
