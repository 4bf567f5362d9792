// What the CPU and the GPU each do for a rack.
#pragma once

#include <chrono>
#include <memory>

#include "native/mining/semantics/slot.hpp"

namespace warpsheet::mining {

class Backend {
 public:
  virtual ~Backend() = default;

  // Zeroed memory that lasts as long as the back end. The slots are the host's to read and write as well.
  virtual void* allocate(size_t bytes) = 0;
  virtual Slot* allocateSlots(size_t count) = 0;
  virtual void write(void* target, const void* source, size_t bytes) = 0;
  virtual void read(void* target, const void* source, size_t bytes) = 0;

  // Sweeps each slot until it is done, the slice is over or the turn is interrupted, and at least once.
  virtual void advance(const RackView& rack, uint32_t turn, std::chrono::microseconds slice) = 0;
  // The only call that may come from another thread while one advances.
  virtual void interrupt(uint32_t turn) = 0;
};

std::unique_ptr<Backend> openCpuBackend(int threads);
std::unique_ptr<Backend> openCudaBackend(int device);

}  // namespace warpsheet::mining
