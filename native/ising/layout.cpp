#include "native/ising/layout.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <stdexcept>

namespace warpsheet::ising {
namespace {

constexpr uint32_t kNoEdge = ~0U;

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

class Packer {
 public:
  Packer(const Batch& batch, Layout& layout) : batch_(batch), adjacency_(batch.graph), layout_(layout) {
    layout.colouring = colour(adjacency_);
    positions_.resize(spinCount());
    for (uint32_t spin = 0; spin < spinCount(); ++spin) positions_[layout.colouring.order[spin]] = spin;
  }

  void packDense() {
    const size_t columns = denseColumns(spinCount());
    pack(spinCount() * columns, [&](auto place) {
      for (uint32_t spin = 0; spin < spinCount(); ++spin)
        for (const Link& link : linksOf(spin)) place(spin * columns + positions_[link.other], link.edge);
    });
  }

  void packSparse(bool spreadBanks) {
    size_t quads = 0;
    for (uint32_t spin = 0; spin < spinCount(); ++spin) quads += depthOf(spin);
    layout_.rows.reserve(spinCount());
    layout_.neighbours.reserve(quads);
    std::vector<uint32_t> edges;
    edges.reserve(4 * quads);

    const std::vector<uint32_t>& starts = layout_.colouring.starts;
    std::array<Links, kLanes> links;
    for (size_t colour = 0; colour + 1 < starts.size(); ++colour) {
      for (uint32_t first = starts[colour]; first < starts[colour + 1]; first += kLanes) {
        const auto warp = std::span(links).first(std::min<uint32_t>(kLanes, starts[colour + 1] - first));
        for (uint32_t lane = 0; lane < warp.size(); ++lane) listNeighbours(first + lane, warp[lane]);
        for (size_t lane = 0; spreadBanks && lane < warp.size(); lane += kBanks)
          spreadOverBanks(warp.subspan(lane, std::min<size_t>(kBanks, warp.size() - lane)));
        interleave(warp, edges);
      }
    }
    pack(edges.size(), [&](auto place) {
      for (size_t slot = 0; slot < edges.size(); ++slot)
        if (edges[slot] != kNoEdge) place(slot, edges[slot]);
    });
  }

 private:
  [[nodiscard]] uint32_t spinCount() const { return batch_.graph.variables; }
  [[nodiscard]] std::span<const Link> linksOf(uint32_t spin) const {
    return adjacency_.of(layout_.colouring.order[spin]);
  }
  [[nodiscard]] size_t depthOf(uint32_t spin) const { return (linksOf(spin).size() + 3) / 4; }

  void listNeighbours(uint32_t spin, Links& links) const {
    links.clear();
    for (const Link& link : linksOf(spin)) links.push_back({positions_[link.other], link.edge});
    links.resize(4 * depthOf(spin), {spin, kNoEdge});
  }

  // Spins of equal depth take turns, a quad each.
  void interleave(std::span<const Links> warp, std::vector<uint32_t>& edges) {
    while (!warp.empty()) {
      const uint32_t depth = warp.front().size() / 4;
      uint32_t run = 1;
      while (run < warp.size() && warp[run].size() / 4 == depth) ++run;
      const uint32_t firstQuad = layout_.neighbours.size();
      for (uint32_t lane = 0; lane < run; ++lane) layout_.rows.push_back({firstQuad + lane, depth, run});
      for (size_t turn = 0; turn < depth; ++turn) {
        for (const Links& links : warp.first(run)) {
          Quad<uint32_t>& quad = layout_.neighbours.emplace_back();
          for (size_t k = 0; k < 4; ++k) {
            quad.at[k] = links[4 * turn + k].other;
            edges.push_back(links[4 * turn + k].edge);
          }
        }
      }
      warp = warp.subspan(run);
    }
  }

  // `forEachSlot` says which edge's coupling goes in each slot.
  template <class ForEachSlot>
  void pack(size_t slots, ForEachSlot forEachSlot) {
    const size_t edges = batch_.graph.heads.size();
    const int bits = bitsOf(batch_.precision);
    const size_t blocks = (slots * bits + 127) / 128;
    layout_.couplingBytes = 16 * blocks;
    layout_.couplings.resize(blocks * batch_.problems);
    for (size_t problem = 0; problem < batch_.problems; ++problem) {
      const auto couplings = batch_.couplings.subspan(problem * edges, edges);
      weigh(batch_.fields.subspan(problem * spinCount(), spinCount()), couplings);
      forEachSlot([&](size_t slot, uint32_t edge) {
        const size_t bit = slot * bits;
        layout_.couplings[problem * blocks + bit / 128].at[bit / 32 % 4] |= (couplings[edge] & ~0U >> (32 - bits))
                                                                            << bit % 32;
      });
    }
  }

  void weigh(std::span<const int32_t> fields, std::span<const int32_t> couplings) {
    const bool floats = batch_.precision == Precision::Float32;
    const auto sizeOf = [&](int32_t bits) { return floats ? std::abs(sameBits<float>(bits)) : std::abs(1.0 * bits); };
    const double largest = std::ldexp(1, bitsOf(batch_.precision) - 1) - 1;
    std::vector<double> weights(spinCount());
    for (size_t edge = 0; edge < couplings.size(); ++edge) {
      const double size = sizeOf(couplings[edge]);
      if (size > largest) throw std::invalid_argument("A coupling is too large for its precision.");
      layout_.unit = layout_.unit && size == 1;
      weights[batch_.graph.heads[edge]] += size;
      weights[batch_.graph.tails[edge]] += size;
    }
    for (const uint32_t variable : layout_.colouring.order) {
      const double weight = weights[variable] + sizeOf(fields[variable]);
      if (!(weight <= kLargestBound)) throw std::invalid_argument("A local field is too large for the kernels.");
      const auto whole = static_cast<int32_t>(weight);
      layout_.bound = std::max(layout_.bound, whole);
      layout_.sites.push_back({fields[variable], floats ? sameBits<int32_t>(static_cast<float>(weight)) : whole});
    }
  }

  const Batch& batch_;
  Adjacency adjacency_;
  Layout& layout_;
  std::vector<uint32_t> positions_;
};

}  // namespace

Layout layOut(const Batch& batch, Tier tier, bool spreadBanks) {
  Layout layout;
  layout.unit = batch.precision == Precision::Binary;
  layout.sites.reserve(batch.fields.size());
  Packer packer(batch, layout);
  if (tier == Tier::Dense) {
    packer.packDense();
  } else {
    packer.packSparse(spreadBanks);
  }
  return layout;
}

}  // namespace warpsheet::ising
