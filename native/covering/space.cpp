#include "native/covering/space.hpp"

#include <algorithm>
#include <array>

#include "native/covering/ball_size.hpp"

namespace warpsheet::covering {
namespace {

void require(bool holds, const std::string& complaint) {
  if (!holds) throw Refusal(complaint);
}

void check(const ws_cover_plugin& plugin, int32_t code) {
  if (code == WS_COVER_OK) return;
  std::array<char, 256> text{};
  const bool explained =
      code > 0 && plugin.explain != nullptr && plugin.explain(code, text.data(), text.size() - 1) == WS_COVER_OK;
  throw Refusal(explained ? text.data()
                          : "The metric is not defined on this cell (code " + std::to_string(code) + ").");
}

// The bands that a ball can use, with neighbours of one cost joined.
std::vector<ws_cover_band> usableBands(const ws_cover_plugin& plugin, const ws_cover_cell& cell, uint32_t axis,
                                       uint32_t widestGap, uint32_t budget) {
  std::vector<ws_cover_band> bands(cell.sizes[axis]);
  uint32_t count = 0;
  check(plugin, plugin.bands(&cell, axis, bands.data(), &count));
  const std::string subject = "The plugin's bands for axis " + std::to_string(axis + 1);
  require(count <= bands.size(), subject + " are more than there is room for.");
  require(count > 0 && bands[0].nearest == 0 && bands[0].cost == 0, subject + " must begin at gap 0 and cost 0.");

  std::vector<ws_cover_band> usable;
  for (uint32_t index = 0; index < count; ++index) {
    ws_cover_band band = bands[index];
    if (band.nearest > band.farthest || (index > 0 && band.nearest <= bands[index - 1].farthest)) {
      throw Refusal(subject + " must ascend and not overlap.");
    }
    if (band.nearest > widestGap || band.cost > budget) continue;
    band.farthest = std::min(band.farthest, widestGap);
    if (!usable.empty() && usable.back().cost == band.cost && usable.back().farthest + 1 == band.nearest) {
      usable.back().farthest = band.farthest;
    } else {
      usable.push_back(band);
    }
  }
  return usable;
}

Axis describeAxis(const ws_cover_plugin& plugin, const ws_cover_cell& cell, const ws_cover_shape& shape,
                  uint32_t index) {
  const uint32_t size = cell.sizes[index];
  const bool circle = (shape.wrapping >> index & 1) != 0;
  const uint32_t widestGap = circle ? size / 2 : size - 1;
  const auto bands = usableBands(plugin, cell, index, widestGap, shape.budget);

  const ws_cover_band& last = bands.back();
  const auto others = static_cast<int32_t>(size - 1);
  if (last.farthest == 0) return {size, 0, true, true, shape.budget + 1, {{0, 0, 0}}};
  if (last.nearest <= 1 && last.farthest == widestGap) {
    return {size, 0, true, true, last.cost, {{0, 0, 0}, {1, others, last.cost}}};
  }

  Axis axis{size, 0, circle, false, 0, {}};
  for (const ws_cover_band& band : bands) {
    const auto nearest = static_cast<int32_t>(band.nearest);
    const auto farthest = static_cast<int32_t>(band.farthest);
    // Half way round an even circle, both directions lead to one digit.
    const int32_t back = circle ? std::min(farthest, others / 2) : farthest;
    axis.runs.push_back({nearest == 0 ? -back : nearest, farthest, band.cost});
    if (nearest > 0 && back >= nearest) axis.runs.push_back({-back, -nearest, band.cost});
  }
  return axis;
}

}  // namespace

Space describe(const ws_cover_plugin& plugin, const ws_cover_cell& cell) {
  require(cell.axes >= 1 && cell.axes <= WS_COVER_MAX_AXES, "A space has from 1 to 32 axes.");
  Space space{{}, 0, 1, 0, 0};
  for (uint32_t index = 0; index < cell.axes; ++index) {
    require(cell.sizes[index] >= 2 && cell.sizes[index] <= kMaxAxisSize, "An axis has from 2 to 65,536 values.");
    space.points *= cell.sizes[index];
    require(space.points <= kMaxPoints, "A space has at most 2^40 points.");
  }

  ws_cover_shape shape{};
  check(plugin, plugin.init(&cell, &shape));
  require(shape.budget <= WS_COVER_MAX_BUDGET, "The radius is too large for this metric: its ball may spend " +
                                                   std::to_string(shape.budget) + ", and the limit is 4095.");
  space.budget = shape.budget;
  Point stride = space.points;
  for (uint32_t index = 0; index < cell.axes; ++index) {
    space.axes.push_back(describeAxis(plugin, cell, shape, index));
    space.axes.back().stride = stride /= cell.sizes[index];
  }

  space.ballSize = ballSizeOf(space, Centre::Middle);
  if (plugin.fewest_words != nullptr) check(plugin, plugin.fewest_words(&cell, &space.fewestWords));
  space.fewestWords = std::max(space.fewestWords, (space.points + space.ballSize - 1) / space.ballSize);
  return space;
}

}  // namespace warpsheet::covering
