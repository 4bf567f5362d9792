// On a flat axis of q values and cost c, a step is the matrix I + t^c (J - I), where powers of t count what is spent.
// In the basis of the sum and the differences from the first entry it is diagonal, with 1 + (q - 1) t^c at index 0 and
// 1 - t^c elsewhere. So a ball's eigenvalue is the product of these over the axes, summed up to the degree of the
// budget.
#include <algorithm>
#include <bit>
#include <numeric>

#include "native/covering/transform.hpp"

namespace warpsheet::covering {
namespace {

// Leaves room for the column of padding that a GPU adds.
constexpr uint32_t kInnerTileWords = 10240;
constexpr uint32_t kLeastInnerTileWords = 64;
// A row of an outer tile is at least 64 bytes, and longer while the tile stays small enough for many to be resident.
constexpr uint32_t kLeastColumns = 16;
constexpr uint32_t kSmallTileWords = 8192;
constexpr uint32_t kMaxRows = kMaxTileWords / kLeastColumns;
constexpr uint64_t kMaxClasses = 1 << 16;

// Fastest first, from here on.
using Axes = std::span<const Axis>;
std::vector<Axis> fastestFirst(const Space& space) { return {space.axes.rbegin(), space.axes.rend()}; }

uint64_t pointsOf(Axes axes) {
  return std::accumulate(axes.begin(), axes.end(), uint64_t{1},
                         [](uint64_t points, const Axis& axis) { return points * axis.size; });
}

Axes longestPrefix(Axes axes, uint64_t mostPoints) {
  while (pointsOf(axes) > mostPoints) axes = axes.first(axes.size() - 1);
  return axes;
}

// Alike axes. Each of them with a digit that is not zero adds `weight` to the class of an index.
struct Kind {
  const Axis* axis;
  uint32_t count;
  uint64_t weight;
};

std::vector<Kind> kindsOf(Axes axes) {
  std::vector<Kind> kinds;
  for (const Axis& axis : axes) {
    if (std::ranges::any_of(kinds, [&](const Kind& kind) { return kind.axis->alike(axis); })) continue;
    const auto count = std::ranges::count_if(axes, [&](const Axis& other) { return axis.alike(other); });
    const uint64_t weight = kinds.empty() ? 1 : kinds.back().weight * (kinds.back().count + 1);
    kinds.push_back({&axis, static_cast<uint32_t>(count), weight});
  }
  return kinds;
}

uint64_t classCount(const std::vector<Kind>& kinds) { return kinds.back().weight * (kinds.back().count + 1); }

std::vector<uint16_t> classesOf(Axes axes, const std::vector<Kind>& kinds) {
  std::vector<uint16_t> classes(pointsOf(axes));
  size_t known = 1;
  for (const Axis& axis : axes) {
    const auto weight = std::ranges::find_if(kinds, [&](const Kind& kind) { return kind.axis->alike(axis); })->weight;
    for (size_t index = known; index < known * axis.size; ++index) classes[index] = classes[index % known] + weight;
    known *= axis.size;
  }
  return classes;
}

std::vector<Factor> eigenvaluesOf(const std::vector<Kind>& kinds, uint32_t budget, Modulus modulus) {
  std::vector<Factor> eigenvalues(classCount(kinds));
  std::vector<uint32_t> product(budget + 1);
  for (size_t index = 0; index < eigenvalues.size(); ++index) {
    std::ranges::fill(product, 0);
    product[0] = 1;
    for (const auto& [axis, count, weight] : kinds) {
      const uint64_t nonzero = index / weight % (count + 1);
      for (uint32_t turn = 0; turn < count; ++turn) {
        const Factor step = modulus.factor(turn < nonzero ? modulus.prime - 1 : axis->size - 1);
        for (uint32_t degree = budget + 1; degree-- > axis->flatCost;) {
          product[degree] = modulus.add(product[degree], modulus.multiply(product[degree - axis->flatCost], step));
        }
      }
    }
    eigenvalues[index] = modulus.factor(std::reduce(product.begin(), product.end(), uint64_t{0}));
  }
  return eigenvalues;
}

// A pass that goes neither way as yet.
TilePass tilesOf(Axes axes, size_t columnAxes, const ResiduePlane& plane) {
  TilePass pass{};
  pass.plane = plane.residues;
  pass.modulus = plane.modulus;
  pass.rows = pointsOf(axes.subspan(columnAxes));
  pass.rowStride = axes[0].stride * pointsOf(axes.first(columnAxes));
  const uint32_t outerColumns = std::max(kLeastColumns, std::bit_floor(kSmallTileWords / pass.rows));
  pass.columns = columnAxes > 0 ? pass.rowStride : std::min<uint64_t>(pass.rowStride, outerColumns);
  pass.columnAxes = columnAxes;
  for (const Axis& axis : axes) pass.axes[pass.axisCount++] = {axis.size, plane.modulus.inverse(axis.size)};
  return pass;
}

Sweep sweepOf(TilePass pass, bool forward, bool backward, const Space& space) {
  pass.forward = forward;
  pass.backward = backward;
  const uint64_t visits = 1 + pass.axisCount * (forward && backward ? 2 : 1);
  return {pass, space.points / (pass.rows * pass.rowStride) * pass.tilesAcross(), visits * pass.rows * pass.columns};
}

}  // namespace

bool suitsDiagonal(const Space& space) {
  if (!std::ranges::all_of(space.axes, [](const Axis& axis) { return axis.flat && axis.size <= kMaxRows; }))
    return false;
  const auto axes = fastestFirst(space);
  return classCount(kindsOf(axes)) <= kMaxClasses &&
         pointsOf(longestPrefix(axes, kInnerTileWords)) >= std::min<uint64_t>(space.points, kLeastInnerTileWords);
}

uint64_t diagonalTableBytes(const Space& space) {
  const auto axes = fastestFirst(space);
  const uint64_t tileWords = pointsOf(longestPrefix(axes, kInnerTileWords));
  return (space.points / tileWords + tileWords + 1) * sizeof(uint16_t) + 2 * classCount(kindsOf(axes)) * sizeof(Factor);
}

std::vector<Sweep> planDiagonal(const Space& space, const TransformPlanes& planes, Backend& backend) {
  const auto axes = fastestFirst(space);
  const auto kinds = kindsOf(axes);
  const Axes inner = longestPrefix(axes, kInnerTileWords);
  const Axes outer = Axes(axes).subspan(inner.size());
  // An inner tile is about square, so that both its rows and its columns fill vectors.
  size_t columnAxes = 1;
  while (columnAxes + 1 < inner.size() && pointsOf(inner.first(columnAxes)) < pointsOf(inner.subspan(columnAxes))) {
    ++columnAxes;
  }
  const auto classTable = [&](Axes part) { return backend.copyOf<uint16_t>(classesOf(part, kinds)); };
  Eigenvalues eigenvalues{nullptr, classTable(outer), classTable(inner.subspan(columnAxes)),
                          classTable(inner.first(columnAxes))};

  std::vector<Sweep> sweeps;
  for (const ResiduePlane& plane : planes.map) {
    std::vector<TilePass> outerPasses;
    for (Axes rest = outer; !rest.empty(); rest = rest.subspan(outerPasses.back().axisCount)) {
      outerPasses.push_back(tilesOf(longestPrefix(rest, kMaxRows), 0, plane));
    }
    TilePass innerPass = tilesOf(inner, columnAxes, plane);
    eigenvalues.ofClass = backend.copyOf<Factor>(eigenvaluesOf(kinds, space.budget, plane.modulus));
    innerPass.eigenvalues = eigenvalues;

    const size_t first = sweeps.size();
    for (const TilePass& pass : outerPasses) sweeps.push_back(sweepOf(pass, true, false, space));
    sweeps.push_back(sweepOf(innerPass, true, true, space));
    for (const TilePass& pass : outerPasses) sweeps.push_back(sweepOf(pass, false, true, space));
    std::get<TilePass>(sweeps[first].pass).counts = planes.counts;
  }
  return sweeps;
}

}  // namespace warpsheet::covering
