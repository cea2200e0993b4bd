// What the parts of the SVG picture share.
#pragma once

#include "base/utf8.h"
#include "show/route.h"

static const int SQUARE = 100;      // the width of a square, in the units of the drawn board
static const int BADGE_RADIUS = 10; // of a state's badge as it is defined, before any scaling

#define WALL_COLOUR "#3a3f47"
#define FLOOR_COLOUR "#fafaf7"
#define ROUTE_COLOUR "#0a46c8"
#define GAP_COLOUR "#dfe6f0"
#define HATCH_COLOUR "#888"
#define SECOND_SQUARE_COLOUR "#7a3fb0"
#define FAULT_COLOUR "#d40000"

// A cross in a disc, as large as a badge.
#define FAULT_SIGN                                                                                 \
  "<circle r=\"10\" fill=\"" FAULT_COLOUR "\" stroke=\"#fff\"/>"                                   \
  "<path d=\"M-4-4l8 8m0-8l-8 8\" stroke=\"#fff\" stroke-width=\"2.5\"/>"

struct canvas {
  struct text *out;
  const struct route *route;
  double zoom; // pixels to a unit of the board
  // Every id starts with this. A badge's goes on with "s" and the code of its glyph.
  const char *prefix;
};

// Returns a length on the board of `units`, or more if that would be shorter than `pixels`.
static inline double at_least(const struct canvas *canvas, double units, double pixels) {
  return MAX(units, pixels / canvas->zoom);
}

// `own` is the colour that the puzzle gives a mark, or NULL.
static inline const char *mark_colour(const char *own) { return own ? own : "silver"; }

static inline struct point centre_of(struct point square) {
  return (struct point){square.x * SQUARE + SQUARE / 2, square.y * SQUARE + SQUARE / 2};
}
