#include <algorithm>

#include "kernels/covering/kernels.hpp"
#include "native/covering/backend.hpp"
#include "native/device/cuda.hpp"

namespace warpsheet::covering {
namespace {

// A slice takes about a millisecond of an H100 or several of a bus, and under 50 ms on a small card.
constexpr uint64_t kResidentSliceWork = uint64_t{1} << 30;
constexpr uint64_t kStreamedSliceWork = uint64_t{1} << 25;

class CudaBackend final : public Backend {
 public:
  explicit CudaBackend(int device) : context_(device) { prepareTiles(); }

  // Queued work may still be using the pinned memory.
  ~CudaBackend() override { cudaStreamSynchronize(context_.stream()); }

  void* allocate(size_t bytes, Placement placement) override {
    context_.enter();
    if (placement == Placement::Host) return pinned_.emplace_back(bytes).data();
    return resident_.emplace_back(context_, bytes).data();
  }

  void clear(void* memory, size_t bytes) override {
    device::check(cudaMemsetAsync(memory, 0, bytes, stream()), "clearing memory");
  }

  void write(void* to, const void* from, size_t bytes) override {
    device::check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyHostToDevice, stream()), "receiving data");
  }

  void read(void* to, const void* from, size_t bytes) override {
    device::check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDeviceToHost, stream()), "returning data");
    wait();
  }

  void run(const Sweep& sweep, Range units) override {
    std::visit([&](const auto& pass) { start(pass, units); }, sweep.pass);
    device::check(cudaGetLastError(), "starting a pass");
  }

  void wait() override { context_.wait(); }

  [[nodiscard]] uint64_t sliceWork(Placement placement) const override {
    return placement == Placement::Host ? kStreamedSliceWork : kResidentSliceWork;
  }

 private:
  cudaStream_t stream() {
    context_.enter();
    return context_.stream();
  }

  template <class AnyPass>
  void start(const AnyPass& pass, Range units) {
    launch(pass, units, stream());
  }

  void start(const BallPass& pass, Range units) {
    cudaStream_t queue = stream();
    if (offsets_.size() == 0) offsets_ = {context_, std::max<size_t>(kResolvedOffsets, pass.ball.shiftCount)};
    launch(pass, units, {offsets_.data(), offsets_.size()}, queue);
  }

  device::Context context_;
  std::vector<device::Buffer<std::byte>> resident_;
  std::vector<device::PinnedBuffer<std::byte>> pinned_;
  device::Buffer<int64_t> offsets_;
};

}  // namespace

std::unique_ptr<Backend> openCudaBackend(int device) { return std::make_unique<CudaBackend>(device); }

}  // namespace warpsheet::covering
