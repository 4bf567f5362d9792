#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

namespace warpsheet::device {

// Runs short loops across threads. The caller takes part, and never waits for a worker that has not woken yet.
class ThreadPool {
 public:
  // `threads` counts the caller. The workers start when first needed.
  explicit ThreadPool(int threads) : size_(threads) {}
  ~ThreadPool();
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;

  [[nodiscard]] int size() const { return size_; }
  // Calls `body` once for each number below `count`. It must not throw.
  void forEach(int32_t count, const std::function<void(int32_t)>& body);

 private:
  struct Loop {
    const std::function<void(int32_t)>* body = nullptr;
    int32_t count = 0;
    std::atomic<int32_t> next = 0;
    std::atomic<int32_t> done = 0;

    void drain();
  };

  void publish(std::shared_ptr<Loop> loop);
  void work(uint64_t seen);

  int size_;
  std::vector<std::thread> workers_;
  std::mutex mutex_;
  std::condition_variable published_;
  std::atomic<uint64_t> generation_ = 0;
  std::shared_ptr<Loop> loop_;  // Null tells the workers to end.
};

}  // namespace warpsheet::device
