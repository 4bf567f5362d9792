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
      wish_ = Wish::Abandon;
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

  // A task that is done, or null if the wait ends first. Taking them `inOrder` makes what follows free of timing.
  std::unique_ptr<Task> take(std::chrono::milliseconds wait, bool inOrder) {
    std::unique_lock lock(mutex_);
    auto found = tasks_.end();
    const auto isReady = [&] {
      found = std::ranges::find_if(tasks_, &Task::done);
      return found != tasks_.end() && (!inOrder || found == tasks_.begin());
    };
    if (!finished_.wait_for(lock, wait, isReady)) return nullptr;
    std::unique_ptr<Task> task = std::move(*found);
    tasks_.erase(found);
    return task;
  }

  // From now on, every task is in a hurry.
  void hurry() { wish_ = Wish::Hurry; }

 private:
  void work() {
    std::unique_lock lock(mutex_);
    for (;;) {
      submitted_.wait(lock, [&] { return wish_ == Wish::Abandon || !waiting_.empty(); });
      if (wish_ == Wish::Abandon) return;
      Task& task = *waiting_.front();
      waiting_.pop_front();
      lock.unlock();
      Effort effort(task.seed, wish_);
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
  std::atomic<Wish> wish_ = Wish::Work;
  std::deque<std::unique_ptr<Task>> tasks_;
  std::deque<Task*> waiting_;
  std::vector<std::jthread> threads_;  // Last, so that they are joined before the rest goes.
};

}  // namespace warpsheet::covering
