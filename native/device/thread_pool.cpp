#include "native/device/thread_pool.hpp"

#include <chrono>

namespace warpsheet::device {
namespace {

// The loops of one recalculation follow each other closely, and waking a sleeping thread takes longer than many do.
constexpr std::chrono::microseconds kStayAwake{100};

}  // namespace

ThreadPool::~ThreadPool() {
  publish(nullptr);
  for (std::thread& worker : workers_) worker.join();
}

void ThreadPool::Loop::drain() {
  for (int32_t index = next++; index < count; index = next++) {
    (*body)(index);
    ++done;
  }
}

void ThreadPool::publish(std::shared_ptr<Loop> loop) {
  {
    const std::lock_guard lock(mutex_);
    loop_ = std::move(loop);
    ++generation_;
  }
  published_.notify_all();
}

void ThreadPool::forEach(int32_t count, const std::function<void(int32_t)>& body) {
  if (count <= 1 || size_ == 1) {
    for (int32_t index = 0; index < count; ++index) body(index);
    return;
  }
  while (static_cast<int>(workers_.size()) < size_ - 1)
    workers_.emplace_back(&ThreadPool::work, this, generation_.load());

  const auto loop = std::make_shared<Loop>();
  loop->body = &body;
  loop->count = count;
  publish(loop);
  loop->drain();
  while (loop->done < count) std::this_thread::yield();
}

void ThreadPool::work(uint64_t seen) {
  for (;;) {
    const auto deadline = std::chrono::steady_clock::now() + kStayAwake;
    while (generation_ == seen && std::chrono::steady_clock::now() < deadline) std::this_thread::yield();

    std::unique_lock lock(mutex_);
    published_.wait(lock, [&] { return generation_ != seen; });
    seen = generation_;
    const std::shared_ptr<Loop> loop = loop_;
    lock.unlock();
    if (!loop) return;
    loop->drain();
  }
}

}  // namespace warpsheet::device
