#include "native/mining/rescore.hpp"

#include <algorithm>

#include "native/device/portable.hpp"

namespace warpsheet::mining {
namespace {

constexpr uint32_t kReads = 32;

// A term is its coefficient, or the negative of that for the reads whose bit of `negated` is set.
WS_EVERY_VECTOR_WIDTH
void sumTerms(const Scoring& scoring, const uint32_t* spins, int64_t* energies) {
  int64_t total = 0;
  int64_t negatedTotals[kReads] = {};
  const auto add = [&](int64_t coefficient, uint64_t negated) {
    total += coefficient;
    WS_LANES
    for (uint64_t read = 0; read < kReads; ++read)
      negatedTotals[read] += coefficient & -static_cast<int64_t>(negated >> read & 1);
  };
  for (size_t node = 0; node < scoring.fields.size(); ++node) add(scoring.fields[node], ~spins[node]);
  for (size_t edge = 0; edge < scoring.couplings.size(); ++edge)
    add(scoring.couplings[edge], spins[scoring.heads[edge]] ^ spins[scoring.tails[edge]]);
  for (uint32_t read = 0; read < kReads; ++read) energies[read] = total - 2 * negatedTotals[read];
}

WS_EVERY_VECTOR_WIDTH
void packReads(const uint32_t* spins, size_t nodes, uint8_t* packed) {
  const size_t bytes = (nodes + 7) / 8;
  for (size_t byte = 0; byte < bytes; ++byte) {
    uint32_t values[kReads] = {};
    for (size_t node = 8 * byte; node < std::min(8 * byte + 8, nodes); ++node) {
      WS_LANES
      for (uint32_t read = 0; read < kReads; ++read) values[read] |= (spins[node] >> read & 1) << node % 8;
    }
    for (uint32_t read = 0; read < kReads; ++read) packed[read * bytes + byte] = values[read];
  }
}

}  // namespace

void rescore(Scoring& scoring, device::ThreadPool& pool) {
  const size_t nodes = scoring.fields.size();
  const size_t words = scoring.words.size() / nodes;
  const size_t wordBytes = kReads * ((nodes + 7) / 8);
  scoring.energies.resize(words * kReads);
  scoring.packed.resize(words * wordBytes);
  pool.forEach(words, [&](size_t word) {
    sumTerms(scoring, &scoring.words[word * nodes], &scoring.energies[word * kReads]);
    packReads(&scoring.words[word * nodes], nodes, &scoring.packed[word * wordBytes]);
  });
}

}  // namespace warpsheet::mining
