// What the CPU and the GPU each do for a sampler. Every call has finished its work when it returns.
#pragma once

#include <memory>
#include <span>

#include "native/ising/semantics/ensemble.hpp"

namespace warpsheet::ising {

class Backend {
 public:
  virtual ~Backend() = default;

  // The words in a group of a sparse multi-spin ensemble.
  [[nodiscard]] virtual uint32_t vectorWords() const = 0;

  // Zeroed memory that lasts as long as the back end.
  virtual void* allocate(size_t bytes) = 0;
  virtual void write(void* target, const void* source, size_t bytes) = 0;
  virtual void read(void* target, const void* source, size_t bytes) = 0;

  // The ensemble points into allocated memory. It outlives the back end, as do the starts of the colours.
  virtual void bind(const Ensemble& ensemble, std::span<const uint32_t> colourStarts) = 0;

  virtual void scatter(const Step& step, Span span) = 0;
  // Adds these spins' rows to the local fields of a dense ensemble, which start afresh with the first spin.
  virtual void prime(Span span) = 0;
  virtual void sweep(std::span<const Step> steps, Span span) = 0;
  // Adds these spins' shares to the energies, which start afresh with the first spin.
  virtual void measure(Span span) = 0;
};

std::unique_ptr<Backend> openCpuBackend(int threads);
std::unique_ptr<Backend> openCudaBackend(int device);

}  // namespace warpsheet::ising
