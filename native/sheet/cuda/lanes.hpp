#pragma once

#include "native/device/streams.hpp"
#include "native/sheet/strip.hpp"

namespace warpsheet::sheet {

// The streams that strips are launched on. Transfers, trees and indexes all go on the main one, which is the context's.
class Lanes {
 public:
  explicit Lanes(device::Context& context) : context_(context) {}

  [[nodiscard]] cudaStream_t streamOf(Lane lane) const {
    return lane == kMainLane ? context_.stream() : side_[lane - kMainLane - 1].get();
  }

  // Each in turn, from the main one.
  Lane next() const { return kMainLane + entered_ % (kLanes - kMainLane); }

  // Call when the main lane has been given uploads, which any later strip may read.
  void noteUploads() {
    uploaded_.mark(context_.stream());
    lacksUploads_.set();
  }

  // Makes the lane wait for all that is queued on those others.
  void enter(Lane lane, std::bitset<kLanes> others) {
    for (Lane other = kMainLane; other < kLanes; ++other) {
      if (others[other] && other != lane) order(other, lane);
    }
    if (lane != kMainLane && lacksUploads_[lane]) uploaded_.holdBack(streamOf(lane));
    lacksUploads_.reset(lane);
    if (!others.test(lane)) ++entered_;
    unjoined_.set(lane);
  }

  // Makes the main lane wait for the rest.
  void join() {
    for (Lane lane = kMainLane + 1; lane < kLanes; ++lane) {
      if (unjoined_[lane]) order(lane, kMainLane);
    }
    unjoined_.reset();
  }

  // Call when all lanes are idle.
  void reset() {
    lacksUploads_.reset();
    entered_ = 0;
  }

 private:
  void order(Lane before, Lane after) {
    marks_[before - kMainLane].mark(streamOf(before));
    marks_[before - kMainLane].holdBack(streamOf(after));
  }

  device::Context& context_;
  std::array<device::Stream, kLanes - kMainLane - 1> side_;
  std::array<device::Event, kLanes - kMainLane> marks_;
  device::Event uploaded_;
  std::bitset<kLanes> lacksUploads_;
  std::bitset<kLanes> unjoined_;
  uint32_t entered_ = 0;
};

}  // namespace warpsheet::sheet
