// A grid as one search sees it.
#pragma once

#include "model/grid.h"

// The squares to move on: those that are open in the grid, except for the few in `closed`.
struct terrain {
  const struct grid *grid;
  const struct point *closed;
  int closed_count;
};

// Squares are coloured 0 and 1 as on a chessboard, so every step changes the colour.
static inline int chess_colour(struct point p) { return (p.x + p.y) & 1; }
