// The parts of the SVG picture. On the board, a square is SQUARE units wide.
#pragma once

#include "show/route.h"

enum {
  SQUARE = 100,
  CHIP_RADIUS = 10, // of a state's chip as it is defined, before any scaling
  MOST_GLYPHS = 32,
};

struct svg {
  struct text *out;
  const struct route *route;
  double zoom; // pixels to a unit of the board
  // Each state's glyph on the route, once. Its chip has the id "s" and the glyph's code.
  char glyphs[MOST_GLYPHS + 1];
};

// A length on the board that is `units` long, or more if that would be under `pixels`.
static inline double svg_at_least(const struct svg *svg, double units, double pixels) {
  return MAX(units, pixels / svg->zoom);
}

void svg_add_escaped(struct svg *svg, const char *string, size_t size);

// These draw in the units of the board.
void svg_draw_squares(struct svg *svg);
void svg_draw_marks(struct svg *svg);
void svg_draw_route(struct svg *svg);
void svg_draw_vehicle(struct svg *svg);
