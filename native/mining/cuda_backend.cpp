#include <algorithm>
#include <optional>

#include "kernels/mining/advance.hpp"
#include "native/device/streams.hpp"
#include "native/mining/backend.hpp"

namespace warpsheet::mining {
namespace {

class CudaBackend final : public Backend {
 public:
  explicit CudaBackend(int device) : context_(device), gpu_(device::findGpus().found[device]) {
    interrupted_ = static_cast<uint32_t*>(CudaBackend::allocate(sizeof(uint32_t)));
    context_.wait();
  }

  void* allocate(size_t bytes) override {
    context_.enter();
    void* memory = memory_.emplace_back(context_, bytes).data();
    device::check(cudaMemsetAsync(memory, 0, bytes, context_.stream()), "reserving memory");
    return memory;
  }

  Slot* allocateSlots(size_t count) override {
    Slot* slots = slots_.emplace(count).data();
    std::fill_n(slots, count, Slot{});
    return slots;
  }

  // A copy from pageable memory has taken its source by the time that it returns.
  void write(void* target, const void* source, size_t bytes) override {
    context_.enter();
    device::check(cudaMemcpyAsync(target, source, bytes, cudaMemcpyHostToDevice, context_.stream()), "receiving data");
  }

  void read(void* target, const void* source, size_t bytes) override {
    context_.enter();
    device::check(cudaMemcpyAsync(target, source, bytes, cudaMemcpyDeviceToHost, context_.stream()), "returning data");
    context_.wait();
  }

  void advance(const RackView& rack, uint32_t turn, std::chrono::microseconds slice) override {
    context_.enter();
    if (!shape_) shape_ = prepareAdvance(rack.ensemble, gpu_);
    launchAdvance(rack, *shape_, {turn, static_cast<uint32_t>(1000 * slice.count()), interrupted_}, context_.stream());
    device::check(cudaGetLastError(), "annealing");
    finished_.mark(context_.stream());
    finished_.sleepUntilReached();
  }

  void interrupt(uint32_t turn) override {
    context_.enter();
    device::check(cudaMemcpyAsync(interrupted_, &turn, sizeof turn, cudaMemcpyHostToDevice, beside_.get()), "stopping");
  }

 private:
  device::Context context_;
  const device::Gpu& gpu_;
  std::vector<device::Buffer<std::byte>> memory_;
  std::optional<device::PinnedBuffer<Slot>> slots_;
  device::Stream beside_;
  device::Event finished_{cudaEventBlockingSync};
  uint32_t* interrupted_ = nullptr;
  std::optional<BlockShape> shape_;
};

}  // namespace

std::unique_ptr<Backend> openCudaBackend(int device) { return std::make_unique<CudaBackend>(device); }

}  // namespace warpsheet::mining
