// The order of updates. Spins of one colour share no coupling, so updating them at once is updating them in turn.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace warpsheet::ising {

// Each pair of different variables comes at most once.
struct Graph {
  uint32_t variables;
  std::span<const uint32_t> heads;
  std::span<const uint32_t> tails;
};

struct Link {
  uint32_t other;
  uint32_t edge;
};

class Adjacency {
 public:
  explicit Adjacency(const Graph& graph);

  [[nodiscard]] uint32_t size() const { return starts_.size() - 1; }
  [[nodiscard]] std::span<const Link> of(uint32_t variable) const {
    return std::span(links_).subspan(starts_[variable], starts_[variable + 1] - starts_[variable]);
  }

 private:
  std::vector<uint32_t> starts_;
  std::vector<Link> links_;
};

struct Colouring {
  std::vector<uint32_t> order;   // The variable at each position: by colour, then by falling degree.
  std::vector<uint32_t> starts;  // The first position of each colour, and then the end.
};

Colouring colour(const Adjacency& adjacency);

}  // namespace warpsheet::ising
