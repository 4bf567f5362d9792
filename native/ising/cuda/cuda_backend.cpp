#include <algorithm>

#include "kernels/ising/kernels.hpp"
#include "native/device/cuda.hpp"
#include "native/device/gpus.hpp"
#include "native/ising/backend.hpp"

namespace warpsheet::ising {
namespace {

class CudaBackend final : public Backend {
 public:
  explicit CudaBackend(int device) : context_(device), gpu_(device::findGpus().found[device]) {}

  [[nodiscard]] uint32_t vectorWords() const override { return kGpuVectorWords; }

  void* allocate(size_t bytes) override {
    void* memory = memory_.emplace_back(context_, bytes).data();
    run([&](cudaStream_t stream) { cudaMemsetAsync(memory, 0, bytes, stream); });
    return memory;
  }

  void write(void* target, const void* source, size_t bytes) override {
    run([&](cudaStream_t stream) { cudaMemcpyAsync(target, source, bytes, cudaMemcpyHostToDevice, stream); });
  }

  void read(void* target, const void* source, size_t bytes) override {
    run([&](cudaStream_t stream) { cudaMemcpyAsync(target, source, bytes, cudaMemcpyDeviceToHost, stream); });
  }

  void bind(const Ensemble& ensemble, std::span<const uint32_t> colourStarts) override {
    ensemble_ = &ensemble;
    colourStarts_ = colourStarts;
    if (ensemble.colourStarts == nullptr) return;
    if (sharedBytesOf(ensemble) > gpu_.sharedMemoryBytes)
      throw std::invalid_argument("The spins do not fit in shared memory.");
    run([&](cudaStream_t /*stream*/) { sharedThreads_ = prepareSharedSweep(ensemble, colourStarts, gpu_); });
  }

  void scatter(const Step& step, Span span) override {
    run([&](cudaStream_t stream) { launchScatter(*ensemble_, step, span, stream); });
  }

  void prime(Span span) override {
    run([&](cudaStream_t stream) { launchPrimeDense(*ensemble_, span, stream); });
  }

  void sweep(std::span<const Step> steps, Span span) override {
    // Moving all the spins on and off the chip does not pay for part of a sweep.
    const bool onChip = sharedThreads_ > 0 && span.end - span.begin == ensemble_->spinCount;
    run([&](cudaStream_t stream) {
      if (!onChip && !ensemble_->dense()) return sweepSpilled(steps, span, stream);
      for (size_t first = 0; first < steps.size(); first += Steps::kMost) {
        Steps some{};
        some.count = std::min(Steps::kMost, steps.size() - first);
        std::copy_n(&steps[first], some.count, some.at);
        if (onChip) {
          launchSharedSweep(*ensemble_, sharedThreads_, some, stream);
        } else {
          launchDenseSweep(*ensemble_, some, span, stream);
        }
      }
    });
  }

  void measure(Span span) override {
    run([&](cudaStream_t stream) {
      if (span.begin == 0) cudaMemsetAsync(ensemble_->energies, 0, ensemble_->readCount() * sizeof(double), stream);
      launchMeasure(*ensemble_, span, stream);
    });
  }

 private:
  // Whatever `queue` failed to do is the thread's last error.
  template <class Queue>
  void run(Queue queue) {
    context_.enter();
    queue(context_.stream());
    device::check(cudaGetLastError(), "annealing");
    context_.wait();
  }

  void sweepSpilled(std::span<const Step> steps, Span span, cudaStream_t stream) const {
    for (const Step& step : steps) {
      auto colourEnd = std::ranges::upper_bound(colourStarts_, span.begin);
      for (uint32_t begin = span.begin; begin < span.end; begin = *colourEnd++)
        launchSpilledColour(*ensemble_, step, {begin, std::min(*colourEnd, span.end)}, stream);
    }
  }

  device::Context context_;
  const device::Gpu& gpu_;
  std::vector<device::Buffer<std::byte>> memory_;
  const Ensemble* ensemble_ = nullptr;
  std::span<const uint32_t> colourStarts_;
  uint32_t sharedThreads_ = 0;
};

}  // namespace

std::unique_ptr<Backend> openCudaBackend(int device) { return std::make_unique<CudaBackend>(device); }

}  // namespace warpsheet::ising
