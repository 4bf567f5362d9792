// The reads of a batch of problems, on one back end. Schedules and restarts are the business of electron/ising.
//
// Each operation passes over a span of the spins, so a caller can cut work of any size into short calls.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "native/ising/backend.hpp"
#include "native/ising/layout.hpp"

namespace warpsheet::ising {

struct SamplerOptions {
  Method method;
  Tier tier;
  uint32_t reads;  // Of each problem.
  uint32_t seed;
};

class Sampler {
 public:
  Sampler(std::unique_ptr<Backend> backend, const Batch& batch, const SamplerOptions& options);

  [[nodiscard]] const std::vector<uint32_t>& order() const { return colouring_.order; }
  [[nodiscard]] size_t bytes() const { return bytes_; }
  [[nodiscard]] uint32_t problems() const { return ensemble_.groupCount / ensemble_.groupsPerProblem; }
  [[nodiscard]] uint32_t reads() const { return options_.reads; }

  // `clock` numbers the passes that draw noise. No two may have the same number.
  void scatter(uint64_t clock, Span span);
  // Must pass over all the spins after they are scattered or written.
  void prime(Span span);
  // One sweep for each beta, at successive clocks.
  void sweep(uint64_t clock, std::span<const double> betas, Span span);
  void measure(Span span) { backend_->measure(span); }

  // These two hold a value for each read of each problem. From now on, each read is swept at its own beta.
  void setLadder(std::span<const double> betas);
  void readEnergies(std::span<double> energies);

  // Sets, in an entry for every variable, the bits that one read has in the span.
  void readBits(uint32_t problem, uint32_t read, Span span, std::span<uint8_t> bits);
  // Whole words of reads, each with one entry for every variable.
  void readWords(uint32_t problem, uint32_t firstWord, std::span<uint32_t> words);
  void writeWords(uint32_t problem, uint32_t firstWord, std::span<const uint32_t> words);

 private:
  struct Groups;

  template <class T>
  T* allocate(size_t count);
  template <class T>
  const T* upload(const std::vector<T>& values);
  [[nodiscard]] size_t paddedReads() const { return ensemble_.readCount() / problems(); }
  Groups fetch(uint32_t problem, uint32_t firstWord, size_t entries);

  SamplerOptions options_;
  Colouring colouring_;
  Ensemble ensemble_{};
  Heat* ladder_ = nullptr;
  size_t bytes_ = 0;
  std::unique_ptr<Backend> backend_;
};

}  // namespace warpsheet::ising
