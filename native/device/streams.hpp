#pragma once

#include <type_traits>

#include "native/device/cuda.hpp"

namespace warpsheet::device {

class Stream {
 public:
  Stream() {
    cudaStream_t stream = nullptr;
    check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), "starting");
    stream_.reset(stream);
  }

  [[nodiscard]] cudaStream_t get() const { return stream_.get(); }

 private:
  std::unique_ptr<std::remove_pointer_t<cudaStream_t>, decltype(&cudaStreamDestroy)> stream_{nullptr,
                                                                                             cudaStreamDestroy};
};

// A point in one stream, for others to wait for.
class Event {
 public:
  Event() : Event(0) {}
  explicit Event(unsigned flags) {
    cudaEvent_t event = nullptr;
    check(cudaEventCreateWithFlags(&event, cudaEventDisableTiming | flags), "starting");
    event_.reset(event);
  }

  // Moves it to the end of what is queued. Those that wait already keep to the old point.
  void mark(cudaStream_t stream) { check(cudaEventRecord(event_.get(), stream), "ordering its work"); }
  void holdBack(cudaStream_t stream) const { check(cudaStreamWaitEvent(stream, event_.get()), "ordering its work"); }
  // With cudaEventBlockingSync, this leaves the CPU to others.
  void sleepUntilReached() const { check(cudaEventSynchronize(event_.get()), "calculating"); }

 private:
  std::unique_ptr<std::remove_pointer_t<cudaEvent_t>, decltype(&cudaEventDestroy)> event_{nullptr, cudaEventDestroy};
};

}  // namespace warpsheet::device
