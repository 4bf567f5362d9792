// The shipped metrics. They reach the engine through the same table as anyone else's.
#include <algorithm>
#include <numeric>
#include <vector>

#include "native/covering/plugins/plugins.hpp"

namespace warpsheet::covering {
namespace {

constexpr uint32_t kEveryAxis = ~0U;

int32_t initHamming(const ws_cover_cell* cell, ws_cover_shape* shape) {
  *shape = {std::min(cell->radius, cell->axes), kEveryAxis};
  return WS_COVER_OK;
}

int32_t hammingBands(const ws_cover_cell* cell, uint32_t axis, ws_cover_band* bands, uint32_t* count) {
  bands[0] = {0, 0, 0};
  bands[1] = {1, cell->sizes[axis] / 2, 1};
  *count = 2;
  return WS_COVER_OK;
}

int32_t initLee(const ws_cover_cell* cell, ws_cover_shape* shape) {
  uint32_t diameter = 0;
  for (uint32_t axis = 0; axis < cell->axes; ++axis) diameter += cell->sizes[axis] / 2;
  *shape = {std::min(cell->radius, diameter), kEveryAxis};
  return WS_COVER_OK;
}

int32_t leeBands(const ws_cover_cell* cell, uint32_t axis, ws_cover_band* bands, uint32_t* count) {
  *count = cell->sizes[axis] / 2 + 1;
  for (uint32_t gap = 0; gap < *count; ++gap) bands[gap] = {gap, gap, gap};
  return WS_COVER_OK;
}

// A Chebyshev ball has nothing to spend: on each axis a gap is free, or out of reach.
template <uint32_t kWrapping>
int32_t initChebyshev(const ws_cover_cell* /*cell*/, ws_cover_shape* shape) {
  *shape = {0, kWrapping};
  return WS_COVER_OK;
}

int32_t chebyshevBands(const ws_cover_cell* cell, uint32_t /*axis*/, ws_cover_band* bands, uint32_t* count) {
  bands[0] = {0, cell->radius, 0};
  *count = 1;
  return WS_COVER_OK;
}

// Each slice across an axis needs a cover of its own, and a word serves as many slices as a ball is wide. On a grid a
// line needs a whole number of words, and the product of those numbers is attained. On a torus any order of
// the axes gives a bound, and the rounding makes some better than others.
template <bool kTorus>
int32_t fewestChebyshevWords(const ws_cover_cell* cell, uint64_t* words) {
  const uint64_t width = 2 * uint64_t{cell->radius} + 1;
  const auto extend = [&](uint64_t slice, uint64_t size) {
    return kTorus ? std::max(slice, (slice * size + width - 1) / width) : slice * ((size + width - 1) / width);
  };
  std::vector<uint64_t> sizes(cell->sizes, cell->sizes + cell->axes);
  std::ranges::sort(sizes);
  *words = std::max(std::accumulate(sizes.begin(), sizes.end(), uint64_t{1}, extend),
                    std::accumulate(sizes.rbegin(), sizes.rend(), uint64_t{1}, extend));
  return WS_COVER_OK;
}

constexpr ws_cover_plugin table(decltype(ws_cover_plugin::init) init, decltype(ws_cover_plugin::bands) bands,
                                decltype(ws_cover_plugin::fewest_words) fewestWords = nullptr) {
  return {WS_COVER_ABI, sizeof(ws_cover_plugin), init, bands, fewestWords, nullptr};
}

constexpr std::pair<const char*, ws_cover_plugin> kBuiltIn[] = {
    {"hamming", table(initHamming, hammingBands)},
    {"lee", table(initLee, leeBands)},
    {"torus_linf", table(initChebyshev<kEveryAxis>, chebyshevBands, fewestChebyshevWords<true>)},
    {"grid_linf", table(initChebyshev<0>, chebyshevBands, fewestChebyshevWords<false>)},
};

}  // namespace

const ws_cover_plugin* builtInPlugin(const std::string& name) {
  for (const auto& [known, plugin] : kBuiltIn) {
    if (name == known) return &plugin;
  }
  return nullptr;
}

}  // namespace warpsheet::covering
