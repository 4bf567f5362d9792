// After some of the axes, layer c holds for each point the selected points that it reaches along them by spending at
// most c. A layer of the next axis is a sum of windows on these, and the last axis leaves the layer of the budget.
// Only the layers that it depends on are made, from the highest down, so that each frees its plane for the next.
#include <algorithm>
#include <map>
#include <set>

#include "native/covering/transform.hpp"

namespace warpsheet::covering {
namespace {

// Up to this length, adding a window up afresh for each point beats sliding it, since neighbours go in step.
constexpr int32_t kShortWindow = 16;
constexpr int32_t kFromSelection = -1;

struct Term {
  int32_t slot;
  int32_t lowest;
  int32_t highest;
};

struct Layer {
  const Axis* axis;
  int32_t slot;
  std::vector<Term> terms;
};

struct Layers {
  std::vector<Layer> inOrder;
  int32_t slots = 0;
};

// The most that the first 0, 1, 2... axes can spend. Any higher layer equals that one.
std::vector<uint32_t> ceilingsOf(const Space& space) {
  std::vector<uint32_t> ceilings{0};
  for (const Axis& axis : space.axes) {
    ceilings.push_back(std::min(space.budget, ceilings.back() + std::ranges::max(axis.runs, {}, &Run::cost).cost));
  }
  return ceilings;
}

std::vector<std::set<uint32_t>> neededLayers(const Space& space, const std::vector<uint32_t>& ceilings) {
  std::vector<std::set<uint32_t>> needed(ceilings.size());
  needed.back() = {ceilings.back()};
  for (size_t axis = space.axes.size(); axis-- > 0;) {
    for (const uint32_t level : needed[axis + 1]) {
      for (const Run& run : space.axes[axis].runs) {
        if (run.cost <= level) needed[axis].insert(std::min(level - run.cost, ceilings[axis]));
      }
    }
  }
  return needed;
}

// `runs` ascend. Neighbours that read one layer become one window.
std::vector<Term> termsOf(const std::vector<Run>& runs, uint32_t level, uint32_t ceiling,
                          const std::map<uint32_t, int32_t>& inputs) {
  std::vector<Term> terms;
  for (const Run& run : runs) {
    if (run.cost > level) continue;
    const int32_t slot = inputs.at(std::min(level - run.cost, ceiling));
    if (!terms.empty() && terms.back().slot == slot && terms.back().highest + 1 == run.lowest) {
      terms.back().highest = run.highest;
    } else {
      terms.push_back({slot, run.lowest, run.highest});
    }
  }
  return terms;
}

Layers layersOf(const Space& space) {
  const auto ceilings = ceilingsOf(space);
  const auto needed = neededLayers(space, ceilings);
  Layers layers;
  std::vector<int32_t> vacant;
  std::map<uint32_t, int32_t> inputs{{0, kFromSelection}};
  const auto releaseFrom = [&](uint32_t level) {
    for (auto input = inputs.lower_bound(level); input != inputs.end(); input = inputs.erase(input)) {
      if (input->second != kFromSelection) vacant.push_back(input->second);
    }
  };

  for (size_t index = 0; index < space.axes.size(); ++index) {
    auto runs = space.axes[index].runs;
    std::ranges::sort(runs, {}, &Run::lowest);
    std::map<uint32_t, int32_t> outputs;
    for (auto level = needed[index + 1].rbegin(); level != needed[index + 1].rend(); ++level) {
      releaseFrom(*level + 1);
      if (vacant.empty()) vacant.push_back(layers.slots++);
      outputs[*level] = vacant.back();
      layers.inOrder.push_back({&space.axes[index], vacant.back(), termsOf(runs, *level, ceilings[index], inputs)});
      vacant.pop_back();
    }
    releaseFrom(0);
    inputs = std::move(outputs);
  }
  return layers;
}

}  // namespace

uint32_t scratchLayers(const Space& space) { return layersOf(space).slots - 1; }

std::vector<Sweep> planLayers(const Space& space, const TransformPlanes& planes, Backend& backend) {
  const Layers layers = layersOf(space);
  std::vector<Sweep> sweeps;
  for (const auto& [map, modulus] : planes.map) {
    auto slots = planes.scratch;
    slots.insert(slots.begin() + layers.inOrder.back().slot, map);
    for (const auto& [axis, slot, terms] : layers.inOrder) {
      std::vector<Window> windows;
      int32_t longest = 0;
      uint64_t entries = 0;
      for (const auto& [input, lowest, highest] : terms) {
        windows.push_back({input == kFromSelection ? nullptr : slots[input], lowest, highest});
        longest = std::max(longest, highest - lowest + 1);
        entries += highest - lowest + 1;
      }
      const auto size = static_cast<int32_t>(axis->size);
      const int32_t stretch = longest <= kShortWindow ? 1 : std::min(size, 2 * longest);
      const WindowPass pass{slots[slot],
                            planes.counts,
                            {},
                            modulus,
                            backend.copyOf<Window>(windows),
                            static_cast<uint32_t>(windows.size()),
                            axis->stride,
                            size,
                            axis->wraps,
                            stretch};
      const uint64_t reads = entries + 2 * windows.size() * (stretch - 1);
      sweeps.push_back({pass, space.points / size * pass.stretches(), (stretch == 1 ? 2 : 8) * reads});
    }
  }
  return sweeps;
}

}  // namespace warpsheet::covering
