/* The C ABI of a covering problem. docs/covering-plugins.md is the guide.
 *
 * A plugin says what a step along each axis costs, and what a ball may spend. A word covers a point when the costs of
 * the gaps between their digits add up to no more than that budget. So the relation is symmetric, and the engine can
 * apply it to a whole space one axis at a time, on any back end.
 *
 * Functions keep no state, write only to memory that the caller gives them, and return WS_COVER_OK or a fault. */
#ifndef WARPSHEET_COVER_H
#define WARPSHEET_COVER_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Changes when a plugin must be compiled again. New capabilities are appended to the table, and do not change it. */
#define WS_COVER_ABI 1

#define WS_COVER_OK 0
/* The problem is not defined on this cell. Codes above zero mean the same, and are the plugin's own to explain. */
#define WS_COVER_UNSUPPORTED (-1)

#define WS_COVER_MAX_AXES 32
#define WS_COVER_MAX_BUDGET 4095

struct ws_cover_cell {
  uint32_t axes;
  uint32_t sizes[WS_COVER_MAX_AXES];
  uint32_t radius;
};

struct ws_cover_shape {
  uint32_t budget;
  /* Bit i is set if axis i is a circle, where the gap between two digits is the shorter way round. */
  uint32_t wrapping;
};

/* Every gap from `nearest` to `farthest` has this cost. A gap in no band is out of reach. */
struct ws_cover_band {
  uint32_t nearest;
  uint32_t farthest;
  uint32_t cost;
};

struct ws_cover_plugin {
  uint32_t abi;  /* WS_COVER_ABI */
  uint32_t size; /* sizeof(struct ws_cover_plugin). What lies beyond it counts as null. */

  int32_t (*init)(const struct ws_cover_cell* cell, struct ws_cover_shape* shape);
  /* Writes the bands of an axis, of which there is room for `cell->sizes[axis]`. They ascend and do not overlap, and
   * the first begins at gap 0 and costs nothing. Gaps too wide for the axis and costs over the budget are ignored. */
  int32_t (*bands)(const struct ws_cover_cell* cell, uint32_t axis, struct ws_cover_band* bands, uint32_t* count);

  /* Optional capabilities, each of which may be null. */

  /* A number of words below which there is no covering, so that a search can stop there. */
  int32_t (*fewest_words)(const struct ws_cover_cell* cell, uint64_t* words);
  /* Writes a sentence on one of the plugin's own codes, with its closing zero, in at most `capacity` bytes. */
  int32_t (*explain)(int32_t code, char* text, uint32_t capacity);
};

/* The one symbol that a shared library exports. */
const struct ws_cover_plugin* warpsheet_cover_plugin(void);

#ifdef __cplusplus
}
#endif

#endif
