#include "native/ising/layout.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <stdexcept>

namespace warpsheet::ising {
namespace {

// Shared memory serves this many 16-byte reads at once, if their addresses differ modulo as many.
constexpr uint32_t kBanks = 8;
constexpr size_t kBankLookahead = 24;

using Links = std::vector<Link>;

// Reorders the neighbours of spins that are updated side by side, so that each turn reads different banks.
void spreadOverBanks(std::span<Links> spins) {
  for (size_t turn = 0; turn < spins.front().size(); ++turn) {
    std::array<int, kBanks> readers{};
    const auto quieter = [&](Link a, Link b) { return readers[a.other % kBanks] < readers[b.other % kBanks]; };
    for (Links& links : spins) {
      if (turn >= links.size()) break;
      const auto next = links.begin() + turn;
      std::iter_swap(next, std::min_element(next, next + std::min(kBankLookahead, links.size() - turn), quieter));
      ++readers[next->other % kBanks];
    }
  }
}

std::vector<uint32_t> positionsOf(const Colouring& colouring) {
  std::vector<uint32_t> positions(colouring.order.size());
  for (uint32_t spin = 0; spin < positions.size(); ++spin) positions[colouring.order[spin]] = spin;
  return positions;
}

// Spins of equal depth take turns, a quad each.
void interleave(std::span<const Links> warp, Wiring& wiring) {
  while (!warp.empty()) {
    const uint32_t depth = warp.front().size() / 4;
    uint32_t run = 1;
    while (run < warp.size() && warp[run].size() / 4 == depth) ++run;
    const uint32_t firstQuad = wiring.neighbours.size();
    for (uint32_t lane = 0; lane < run; ++lane) wiring.rows.push_back({firstQuad + lane, depth, run});
    for (size_t turn = 0; turn < depth; ++turn) {
      for (const Links& links : warp.first(run)) {
        Quad<uint32_t>& quad = wiring.neighbours.emplace_back();
        for (size_t k = 0; k < 4; ++k) {
          quad.at[k] = links[4 * turn + k].other;
          wiring.edges.push_back(links[4 * turn + k].edge);
        }
      }
    }
    warp = warp.subspan(run);
  }
}

void weigh(const Batch& batch, size_t problem, const Colouring& colouring, Coefficients& packed) {
  const auto& [variables, heads, tails] = batch.graph;
  const auto fields = batch.fields.subspan(problem * variables, variables);
  const auto couplings = batch.couplings.subspan(problem * heads.size(), heads.size());
  const bool floats = batch.precision == Precision::Float32;
  const auto sizeOf = [&](int32_t bits) { return floats ? std::abs(sameBits<float>(bits)) : std::abs(1.0 * bits); };
  const double largest = std::ldexp(1, bitsOf(batch.precision) - 1) - 1;
  std::vector<double> weights(variables);
  for (size_t edge = 0; edge < couplings.size(); ++edge) {
    const double size = sizeOf(couplings[edge]);
    if (size > largest) throw std::invalid_argument("A coupling is too large for its precision.");
    packed.unit = packed.unit && size == 1;
    weights[heads[edge]] += size;
    weights[tails[edge]] += size;
  }
  for (const uint32_t variable : colouring.order) {
    const double weight = weights[variable] + sizeOf(fields[variable]);
    if (!(weight <= kLargestBound)) throw std::invalid_argument("A local field is too large for the kernels.");
    const auto whole = static_cast<int32_t>(weight);
    packed.bound = std::max(packed.bound, whole);
    packed.sites.push_back({fields[variable], floats ? sameBits<int32_t>(static_cast<float>(weight)) : whole});
  }
}

// `forEachEntry` says which edge's coupling goes in each entry.
template <class ForEachEntry>
Coefficients pack(const Batch& batch, const Colouring& colouring, size_t entries, ForEachEntry forEachEntry) {
  const size_t edges = batch.graph.heads.size();
  const int bits = bitsOf(batch.precision);
  Coefficients packed;
  packed.unit = batch.precision == Precision::Binary;
  packed.couplingBytes = couplingBytesOf(entries, batch.precision);
  const size_t blocks = packed.couplingBytes / 16;
  packed.couplings.resize(blocks * batch.problems);
  packed.sites.reserve(batch.fields.size());
  for (size_t problem = 0; problem < batch.problems; ++problem) {
    weigh(batch, problem, colouring, packed);
    const auto couplings = batch.couplings.subspan(problem * edges, edges);
    forEachEntry([&](size_t entry, uint32_t edge) {
      const size_t bit = entry * bits;
      packed.couplings[problem * blocks + bit / 128].at[bit / 32 % 4] |= (couplings[edge] & ~0U >> (32 - bits))
                                                                         << bit % 32;
    });
  }
  return packed;
}

Layout layOutDense(const Batch& batch) {
  const Adjacency adjacency(batch.graph);
  Layout layout;
  const Colouring& colouring = layout.wiring.colouring = colour(adjacency);
  const std::vector<uint32_t> positions = positionsOf(colouring);
  const size_t columns = denseColumns(adjacency.size());
  layout.coefficients = pack(batch, colouring, adjacency.size() * columns, [&](auto place) {
    for (uint32_t spin = 0; spin < adjacency.size(); ++spin)
      for (const Link& link : adjacency.of(colouring.order[spin]))
        place(spin * columns + positions[link.other], link.edge);
  });
  return layout;
}

}  // namespace

// No entry is near enough to a tie for maths libraries to round it differently.
std::vector<int32_t> thresholdTable() {
  std::vector<int32_t> logs(kLogCount);
  for (int i = 0; i < kLogCount; ++i)
    logs[i] = std::lround(std::ldexp(std::log2(1 + (i + 0.5) / kLogCount), kLogFractionBits));
  return logs;
}

Wiring wireSparse(const Graph& graph, bool spreadBanks) {
  const Adjacency adjacency(graph);
  Wiring wiring;
  const auto& [order, starts] = wiring.colouring = colour(adjacency);
  const std::vector<uint32_t> positions = positionsOf(wiring.colouring);
  const auto depthOf = [&](uint32_t variable) { return (adjacency.of(variable).size() + 3) / 4; };
  size_t quads = 0;
  for (const uint32_t variable : order) quads += depthOf(variable);
  wiring.rows.reserve(order.size());
  wiring.neighbours.reserve(quads);
  wiring.edges.reserve(4 * quads);

  std::array<Links, kLanes> links;
  for (size_t colour = 0; colour + 1 < starts.size(); ++colour) {
    for (uint32_t first = starts[colour]; first < starts[colour + 1]; first += kLanes) {
      const auto warp = std::span(links).first(std::min<uint32_t>(kLanes, starts[colour + 1] - first));
      for (uint32_t lane = 0; lane < warp.size(); ++lane) {
        const uint32_t variable = order[first + lane];
        warp[lane].clear();
        for (const Link& link : adjacency.of(variable)) warp[lane].push_back({positions[link.other], link.edge});
        warp[lane].resize(4 * depthOf(variable), {first + lane, kNoEdge});
      }
      for (size_t lane = 0; spreadBanks && lane < warp.size(); lane += kBanks)
        spreadOverBanks(warp.subspan(lane, std::min<size_t>(kBanks, warp.size() - lane)));
      interleave(warp, wiring);
    }
  }
  return wiring;
}

Coefficients packSparse(const Batch& batch, const Wiring& wiring) {
  return pack(batch, wiring.colouring, wiring.edges.size(), [&](auto place) {
    for (size_t entry = 0; entry < wiring.edges.size(); ++entry)
      if (wiring.edges[entry] != kNoEdge) place(entry, wiring.edges[entry]);
  });
}

Layout layOut(const Batch& batch, Tier tier, bool spreadBanks) {
  if (tier == Tier::Dense) return layOutDense(batch);
  Layout layout{wireSparse(batch.graph, spreadBanks), {}};
  layout.coefficients = packSparse(batch, layout.wiring);
  return layout;
}

}  // namespace warpsheet::ising
