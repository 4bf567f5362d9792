#pragma once

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include "native/covering/search/effort.hpp"

namespace warpsheet::covering {

// Threads that work through a queue of tasks while their owner does other things.
template <class Result>
class Crew {
 public:
  struct Task {
    uint32_t id;
    uint64_t seed;
    std::function<Result(Effort&)> run;
    Result result{};
    std::exception_ptr failure{};
    uint64_t work = 0;
    bool done = false;
  };

  explicit Crew(int threads) {
    while (static_cast<int>(threads_.size()) < threads) threads_.emplace_back([this] { work(); });
  }

  ~Crew() {
    {
      const std::lock_guard lock(mutex_);
      abandoned_ = true;
    }
    submitted_.notify_all();
  }

  Crew(const Crew&) = delete;
  Crew& operator=(const Crew&) = delete;

  void submit(Task task) {
    const std::lock_guard lock(mutex_);
    waiting_.push_back(tasks_.emplace_back(std::make_unique<Task>(std::move(task))).get());
    submitted_.notify_one();
  }

  // The oldest task once it is done, so that what follows does not depend on timing. Null if the wait ends first.
  std::unique_ptr<Task> takeOldest(std::chrono::microseconds wait) {
    std::unique_lock lock(mutex_);
    const bool done = finished_.wait_for(lock, wait, [&] { return !tasks_.empty() && tasks_.front()->done; });
    return done ? take(tasks_.begin()) : nullptr;
  }

  // Any task that is done, or null.
  std::unique_ptr<Task> takeAny() {
    const std::lock_guard lock(mutex_);
    const auto found = std::ranges::find_if(tasks_, &Task::done);
    return found != tasks_.end() ? take(found) : nullptr;
  }

 private:
  using Tasks = std::deque<std::unique_ptr<Task>>;

  std::unique_ptr<Task> take(typename Tasks::iterator place) {
    std::unique_ptr<Task> task = std::move(*place);
    tasks_.erase(place);
    return task;
  }

  void work() {
    std::unique_lock lock(mutex_);
    for (;;) {
      submitted_.wait(lock, [&] { return abandoned_ || !waiting_.empty(); });
      if (abandoned_) return;
      Task& task = *waiting_.front();
      waiting_.pop_front();
      lock.unlock();
      Effort effort(task.seed, abandoned_);
      try {
        task.result = task.run(effort);
      } catch (...) {
        task.failure = std::current_exception();
      }
      lock.lock();
      task.work = effort.spent();
      task.done = true;
      finished_.notify_one();
    }
  }

  std::mutex mutex_;
  std::condition_variable submitted_;
  std::condition_variable finished_;
  std::atomic<bool> abandoned_ = false;
  Tasks tasks_;
  std::deque<Task*> waiting_;
  std::vector<std::jthread> threads_;  // Last, so that they are joined before the rest goes.
};

}  // namespace warpsheet::covering
