#include "native/ising/colouring.hpp"

#include <algorithm>
#include <numeric>
#include <stdexcept>

namespace warpsheet::ising {

Adjacency::Adjacency(const Graph& graph) : starts_(graph.variables + 1), links_(2 * graph.heads.size()) {
  for (size_t edge = 0; edge < graph.heads.size(); ++edge) {
    const uint32_t head = graph.heads[edge];
    const uint32_t tail = graph.tails[edge];
    if (std::max(head, tail) >= graph.variables || head == tail)
      throw std::invalid_argument("A coupler must join two of the variables.");
    ++starts_[head + 1];
    ++starts_[tail + 1];
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  std::vector<uint32_t> next = starts_;
  for (uint32_t edge = 0; edge < graph.heads.size(); ++edge) {
    links_[next[graph.heads[edge]]++] = {graph.tails[edge], edge};
    links_[next[graph.tails[edge]]++] = {graph.heads[edge], edge};
  }
}

// Welsh and Powell's: by falling degree, each variable takes the first colour that no neighbour has.
Colouring colour(const Adjacency& adjacency) {
  const uint32_t none = adjacency.size();
  std::vector<uint32_t> byDegree(adjacency.size());
  std::iota(byDegree.begin(), byDegree.end(), 0);
  std::stable_sort(byDegree.begin(), byDegree.end(),
                   [&](uint32_t a, uint32_t b) { return adjacency.of(a).size() > adjacency.of(b).size(); });

  std::vector<uint32_t> colours(adjacency.size(), none);
  std::vector<uint32_t> barredFor(adjacency.size() + 1, none);
  Colouring result{std::vector<uint32_t>(adjacency.size()), {0}};
  for (const uint32_t variable : byDegree) {
    for (const Link& link : adjacency.of(variable)) barredFor[colours[link.other]] = variable;
    uint32_t first = 0;
    while (barredFor[first] == variable) ++first;
    colours[variable] = first;
    if (first + 1 == result.starts.size()) result.starts.push_back(0);
    ++result.starts[first + 1];
  }

  std::partial_sum(result.starts.begin(), result.starts.end(), result.starts.begin());
  std::vector<uint32_t> next = result.starts;
  for (const uint32_t variable : byDegree) result.order[next[colours[variable]]++] = variable;
  return result;
}

}  // namespace warpsheet::ising
