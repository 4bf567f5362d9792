/* Round balls on a grid: a facility serves every point within a straight-line distance of it.
 *
 *   cc -shared -fPIC -I native/covering/plugins -o euclid.so examples/covering-plugin/euclid.c */
#include <stdio.h>

#include "warpsheet_cover.h"

enum { RADIUS_TOO_LARGE = 1 };

/* Squares add up over the axes, as the distances themselves do not. */
static int32_t init(const struct ws_cover_cell* cell, struct ws_cover_shape* shape) {
  if ((uint64_t)cell->radius * cell->radius > WS_COVER_MAX_BUDGET) return RADIUS_TOO_LARGE;
  shape->budget = cell->radius * cell->radius;
  shape->wrapping = 0;
  return WS_COVER_OK;
}

static int32_t bands(const struct ws_cover_cell* cell, uint32_t axis, struct ws_cover_band* out, uint32_t* count) {
  uint32_t gap = 0;
  for (; gap <= cell->radius && gap < cell->sizes[axis]; ++gap) out[gap] = (struct ws_cover_band){gap, gap, gap * gap};
  *count = gap;
  return WS_COVER_OK;
}

static int32_t explain(int32_t code, char* text, uint32_t capacity) {
  if (code != RADIUS_TOO_LARGE) return WS_COVER_UNSUPPORTED;
  snprintf(text, capacity, "A round ball has a radius of at most 63.");
  return WS_COVER_OK;
}

const struct ws_cover_plugin* warpsheet_cover_plugin(void) {
  static const struct ws_cover_plugin plugin = {
      .abi = WS_COVER_ABI, .size = sizeof plugin, .init = init, .bands = bands, .explain = explain};
  return &plugin;
}
