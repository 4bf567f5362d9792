#include "native/ising/sampler.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <stdexcept>

#include "native/ising/semantics/multi_spin.hpp"

namespace warpsheet::ising {
namespace {

// A flip changes the energy by twice its cost, and the noise is in fixed-point bits.
Heat heatOf(double beta) {
  if (!(beta > 0)) throw std::invalid_argument("A beta must be above zero.");
  const double allowance = std::ldexp(std::numbers::ln2 / (2 * beta), -kLogFractionBits);
  int exponent = 0;
  const double mantissa = std::frexp(std::clamp(allowance, 0x1p-17, 0x1p40), &exponent);
  const int shift = exponent - 15;
  return static_cast<Heat>(std::ldexp(mantissa, 15)) << 16 | std::max(-shift, 0) << 8 | std::max(shift, 0);
}

}  // namespace

// A copy of the groups that hold some words of one problem.
struct Sampler::Groups {
  uint32_t* home;
  std::vector<uint32_t> spins;
  size_t spinCount;
  size_t width;
  size_t skipped;

  // Calls `visit` with each entry, and its index among the caller's.
  template <class Visit>
  void forEach(size_t entries, const std::vector<uint32_t>& order, Visit visit) {
    for (size_t word = 0; word * spinCount < entries; ++word) {
      uint32_t* first = &spins[(skipped + word) / width * width * spinCount + (skipped + word) % width];
      for (size_t spin = 0; spin < spinCount; ++spin) visit(first[spin * width], word * spinCount + order[spin]);
    }
  }
};

template <class T>
T* Sampler::allocate(size_t count) {
  bytes_ += count * sizeof(T);
  return count == 0 ? nullptr : static_cast<T*>(backend_->allocate(count * sizeof(T)));
}

template <class T>
const T* Sampler::upload(const std::vector<T>& values) {
  T* copy = allocate<T>(values.size());
  if (copy != nullptr) backend_->write(copy, values.data(), values.size() * sizeof(T));
  return copy;
}

Sampler::Sampler(std::unique_ptr<Backend> backend, const Batch& batch, const SamplerOptions& options)
    : options_(options), backend_(std::move(backend)) {
  const bool multiSpin = options.method == Method::MultiSpin;
  const bool dense = options.tier == Tier::Dense;
  auto [wiring, coefficients] = layOut(batch, options.tier, multiSpin && options.tier == Tier::Shared);
  if (multiSpin && (batch.precision == Precision::Float32 || coefficients.bound >> kMostPlanes != 0))
    throw std::invalid_argument("Multi-spin sums must be whole numbers of at most 24 bits.");
  colouring_ = std::move(wiring.colouring);

  ensemble_.firstProblem = {upload(wiring.rows), upload(wiring.neighbours),
                            reinterpret_cast<const uint8_t*>(upload(coefficients.couplings)),
                            upload(coefficients.sites), batch.precision};
  ensemble_.couplingBytes = coefficients.couplingBytes;
  ensemble_.spinCount = batch.graph.variables;
  ensemble_.bound = coefficients.bound;
  ensemble_.unit = coefficients.unit;
  ensemble_.method = options.method;
  ensemble_.width = multiSpin && !dense ? backend_->vectorWords() : 1;
  ensemble_.groupsPerProblem = (options.reads - 1) / (ensemble_.width * kLanes) + 1;
  ensemble_.groupCount = ensemble_.groupsPerProblem * batch.problems;

  const size_t reads = ensemble_.readCount();
  if (options.tier == Tier::Shared) {
    std::vector<uint32_t> starts = colouring_.starts;
    starts.resize(ensemble_.spinCount + 1, ensemble_.spinCount);
    ensemble_.colourStarts = upload(starts);
  }
  ensemble_.logs = upload(thresholdTable());
  ensemble_.spins = allocate<uint32_t>(reads / kLanes * ensemble_.spinCount);
  ensemble_.localFields = allocate<int32_t>(dense ? reads * denseColumns(ensemble_.spinCount) : 0);
  ensemble_.energies = allocate<double>(reads);
  ladder_ = allocate<Heat>(reads);
  backend_->bind(ensemble_, colouring_.starts);
}

void Sampler::scatter(uint64_t clock, Span span) { backend_->scatter(stepAt(options_.seed, clock, 0), span); }

void Sampler::prime(Span span) {
  if (ensemble_.dense()) backend_->prime(span);
}

void Sampler::sweep(uint64_t clock, std::span<const double> betas, Span span) {
  std::vector<Step> steps;
  steps.reserve(betas.size());
  for (const double beta : betas) steps.push_back(stepAt(options_.seed, clock++, heatOf(beta)));
  backend_->sweep(steps, span);
}

void Sampler::setLadder(std::span<const double> betas) {
  if (options_.method == Method::MultiSpin) throw std::invalid_argument("Multi-spin reads share one temperature.");
  std::vector<Heat> heats(ensemble_.readCount());
  for (size_t problem = 0; problem < problems(); ++problem)
    std::ranges::transform(betas.subspan(problem * reads(), reads()), &heats[problem * paddedReads()], heatOf);
  backend_->write(ladder_, heats.data(), heats.size() * sizeof(Heat));
  ensemble_.ladder = ladder_;
}

void Sampler::readEnergies(std::span<double> energies) {
  std::vector<double> doubled(ensemble_.readCount());
  backend_->read(doubled.data(), ensemble_.energies, doubled.size() * sizeof(double));
  for (size_t problem = 0; problem < problems(); ++problem)
    for (size_t read = 0; read < reads(); ++read)
      energies[problem * reads() + read] = doubled[problem * paddedReads() + read] / 2;
}

Sampler::Groups Sampler::fetch(uint32_t problem, uint32_t firstWord, size_t entries) {
  const size_t spinCount = ensemble_.spinCount;
  const size_t width = ensemble_.width;
  const size_t endWord = firstWord + entries / spinCount;
  if (problem >= problems() || entries == 0 || entries % spinCount != 0 || (endWord - 1) * kLanes >= reads())
    throw std::invalid_argument("The sampler has no such words.");
  const size_t groupCount = (endWord - 1) / width - firstWord / width + 1;
  Groups groups{ensemble_.group(problem * ensemble_.groupsPerProblem + firstWord / width).spins,
                std::vector<uint32_t>(groupCount * width * spinCount), spinCount, width, firstWord % width};
  backend_->read(groups.spins.data(), groups.home, groups.spins.size() * sizeof(uint32_t));
  return groups;
}

void Sampler::readBits(uint32_t problem, uint32_t read, Span span, std::span<uint8_t> bits) {
  if (problem >= problems() || read >= reads() || bits.size() != ensemble_.spinCount)
    throw std::invalid_argument("The sampler has no such read.");
  const auto [begin, end] = span;
  const size_t width = ensemble_.width;
  const size_t word = read / kLanes;
  const uint32_t* home = ensemble_.group(problem * ensemble_.groupsPerProblem + word / width).spins;
  std::vector<uint32_t> spins((end - begin) * width);
  backend_->read(spins.data(), home + begin * width, spins.size() * sizeof(uint32_t));
  for (size_t spin = begin; spin < end; ++spin)
    bits[order()[spin]] = spins[(spin - begin) * width + word % width] >> read % kLanes & 1;
}

void Sampler::readWords(uint32_t problem, uint32_t firstWord, std::span<uint32_t> words) {
  fetch(problem, firstWord, words.size()).forEach(words.size(), order(), [&](uint32_t entry, size_t index) {
    words[index] = entry;
  });
}

void Sampler::writeWords(uint32_t problem, uint32_t firstWord, std::span<const uint32_t> words) {
  Groups groups = fetch(problem, firstWord, words.size());
  groups.forEach(words.size(), order(), [&](uint32_t& entry, size_t index) { entry = words[index]; });
  backend_->write(groups.home, groups.spins.data(), groups.spins.size() * sizeof(uint32_t));
}

}  // namespace warpsheet::ising
