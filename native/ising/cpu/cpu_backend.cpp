// Each thread takes whole groups, and each vector lane a read or a word of reads.
#include <algorithm>
#include <array>
#include <cstring>
#include <vector>

#include "native/device/thread_pool.hpp"
#include "native/ising/backend.hpp"
#include "native/ising/cpu/passes.hpp"

namespace warpsheet::ising {
namespace {

class CpuBackend final : public Backend {
 public:
  explicit CpuBackend(int threads) : pool_(threads) {}

  [[nodiscard]] uint32_t vectorWords() const override { return kCpuVectorWords; }

  void* allocate(size_t bytes) override { return memory_.emplace_back((bytes - 1) / sizeof(Line) + 1).data(); }
  void write(void* target, const void* source, size_t bytes) override { std::memcpy(target, source, bytes); }
  void read(void* target, const void* source, size_t bytes) override { std::memcpy(target, source, bytes); }

  void bind(const Ensemble& ensemble, std::span<const uint32_t> /*colourStarts*/) override { ensemble_ = &ensemble; }

  void scatter(const Step& step, Span span) override {
    forEachGroup([&](const Ensemble& ensemble, const Group& group) {
      for (size_t spin = span.begin; spin < span.end; ++spin)
        for (uint32_t word = 0; word < ensemble.width; ++word)
          group.spins[spin * ensemble.width + word] = randomWord(step, group.firstWord + word, spin);
    });
  }

  void prime(Span span) override {
    forEachGroup([&](const Ensemble& ensemble, const Group& group) { primeDense(ensemble, group, span); });
  }

  void sweep(std::span<const Step> steps, Span span) override {
    forEachGroup([&](const Ensemble& ensemble, const Group& group) {
      (ensemble.dense() ? sweepDense : sweepSparse)(ensemble, group, steps, span);
    });
  }

  void measure(Span span) override {
    if (span.begin == 0) std::fill_n(ensemble_->energies, ensemble_->readCount(), 0);
    forEachGroup([&](const Ensemble& ensemble, const Group& group) {
      (ensemble.dense() ? measureDense : measureSparse)(ensemble, group, span);
    });
  }

 private:
  struct alignas(64) Line {
    std::array<std::byte, 64> bytes;
  };

  template <class Pass>
  void forEachGroup(Pass pass) {
    pool_.forEach(ensemble_->groupCount, [&](int32_t index) { pass(*ensemble_, ensemble_->group(index)); });
  }

  device::ThreadPool pool_;
  std::vector<std::vector<Line>> memory_;
  const Ensemble* ensemble_ = nullptr;
};

}  // namespace

std::unique_ptr<Backend> openCpuBackend(int threads) { return std::make_unique<CpuBackend>(threads); }

}  // namespace warpsheet::ising
