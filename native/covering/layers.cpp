// After some of the axes, layer c holds for each point the selected points that it reaches along them by spending at
// most c. A layer of the next axis is a sum of windows on these, and the last axis leaves the layer of the budget.
// Only the layers that it depends on are made, from the highest down, so that each frees its plane for the next.
#include <algorithm>

#include "native/covering/transform.hpp"

namespace warpsheet::covering {
namespace {

// Up to this length, adding a window up afresh for each point beats sliding it, since neighbours go in step.
constexpr int32_t kShortWindow = 16;
// A read of a sliding window is not vectorised, so it costs about this many sequential visits.
constexpr uint64_t kSlidingWork = 8;

constexpr int32_t kFromSelection = -1;
constexpr int32_t kUnused = -2;

// For each level of a layer, the slot that holds it.
using Slots = std::vector<int32_t>;

// The most that the first 0, 1, 2... axes can spend. Any higher layer equals that one.
std::vector<uint32_t> ceilingsOf(const Space& space) {
  std::vector<uint32_t> ceilings{0};
  for (const Axis& axis : space.axes) {
    ceilings.push_back(std::min(space.budget, ceilings.back() + std::ranges::max(axis.runs, {}, &Run::cost).cost));
  }
  return ceilings;
}

std::vector<std::vector<bool>> neededLevels(const Space& space) {
  std::vector<std::vector<bool>> needed;
  for (const uint32_t ceiling : ceilingsOf(space)) needed.emplace_back(ceiling + 1);
  needed.back().back() = true;
  for (size_t axis = space.axes.size(); axis-- > 0;) {
    for (size_t level = 0; level < needed[axis + 1].size(); ++level) {
      if (!needed[axis + 1][level]) continue;
      for (const Run& run : space.axes[axis].runs) {
        if (run.cost <= level) needed[axis][std::min(level - run.cost, needed[axis].size() - 1)] = true;
      }
    }
  }
  return needed;
}

struct Layer {
  const Axis& axis;
  size_t level;
  int32_t slot;
  const Slots& inputs;
};

struct SlotUse {
  int32_t count;
  int32_t ofResult;
};

// Gives each layer a slot, and visits them in the order of their making.
template <class Visit>
SlotUse forEachLayer(const Space& space, Visit visit) {
  const auto needed = neededLevels(space);
  int32_t count = 0;
  Slots vacant;
  Slots inputs{kFromSelection};
  const auto keepOnly = [&](size_t levels) {
    for (; inputs.size() > levels; inputs.pop_back()) {
      if (inputs.back() >= 0) vacant.push_back(inputs.back());
    }
  };

  for (size_t index = 0; index < space.axes.size(); ++index) {
    Slots outputs(needed[index + 1].size(), kUnused);
    for (size_t level = outputs.size(); level-- > 0;) {
      if (!needed[index + 1][level]) continue;
      keepOnly(level + 1);
      if (vacant.empty()) vacant.push_back(count++);
      outputs[level] = vacant.back();
      vacant.pop_back();
      visit(Layer{space.axes[index], level, outputs[level], inputs});
    }
    keepOnly(0);
    inputs = std::move(outputs);
  }
  return {count, inputs.back()};
}

SlotUse slotUseOf(const Space& space) {
  return forEachLayer(space, [](const Layer& /*layer*/) {});
}

// Neighbouring runs that read one layer become one window.
std::vector<Window> windowsOf(const Layer& layer, const std::vector<uint32_t*>& planes) {
  auto runs = layer.axis.runs;
  std::erase_if(runs, [&](const Run& run) { return run.cost > layer.level; });
  std::ranges::sort(runs, {}, &Run::lowest);
  std::vector<Window> windows;
  for (const Run& run : runs) {
    const int32_t slot = layer.inputs[std::min(layer.level - run.cost, layer.inputs.size() - 1)];
    const uint32_t* plane = slot == kFromSelection ? nullptr : planes[slot];
    if (!windows.empty() && windows.back().plane == plane && windows.back().highest + 1 == run.lowest) {
      windows.back().highest = run.highest;
    } else {
      windows.push_back({plane, run.lowest, run.highest});
    }
  }
  return windows;
}

}  // namespace

uint32_t scratchLayers(const Space& space) { return slotUseOf(space).count - 1; }

std::vector<Sweep> planLayers(const Space& space, const TransformPlanes& planes, Backend& backend) {
  std::vector<Sweep> sweeps;
  for (const ResiduePlane& map : planes.map) {
    auto slots = planes.scratch;
    slots.insert(slots.begin() + slotUseOf(space).ofResult, map.residues);
    forEachLayer(space, [&](const Layer& layer) {
      const auto windows = windowsOf(layer, slots);
      int32_t longest = 0;
      uint64_t entries = 0;
      for (const Window& window : windows) {
        longest = std::max(longest, window.highest - window.lowest + 1);
        entries += window.highest - window.lowest + 1;
      }
      const auto size = static_cast<int32_t>(layer.axis.size);
      const int32_t stretch = longest <= kShortWindow ? 1 : std::min(size, 2 * longest);
      const WindowPass pass{.plane = slots[layer.slot],
                            .counts = planes.counts,
                            .selection = {},
                            .modulus = map.modulus,
                            .windows = backend.copyOf<Window>(windows),
                            .windowCount = static_cast<uint32_t>(windows.size()),
                            .stride = layer.axis.stride,
                            .size = size,
                            .wraps = layer.axis.wraps,
                            .stretch = stretch};
      const uint64_t reads = entries + 2 * windows.size() * (stretch - 1);
      sweeps.push_back({pass, space.points / size * pass.stretches(), (stretch == 1 ? 2 : kSlidingWork) * reads});
    });
  }
  return sweeps;
}

}  // namespace warpsheet::covering
