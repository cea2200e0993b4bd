// A grid too large to draw square by square, seen in square blocks.
#pragma once

#include "model/grid.h"

struct blocks {
  const struct grid *grid;
  int side; // in squares; 1 if the grid fits as it is
  int columns, rows;
};

// The smallest blocks of which at most `most` span the grid either way.
struct blocks blocks_over(const struct grid *grid, int most);

static inline struct point block_of(const struct blocks *blocks, struct point square) {
  return (struct point){square.x / blocks->side, square.y / blocks->side};
}

// The share of walls in a block, to the nearest of 0 (none) to `darkest` (all).
int block_shade(const struct blocks *blocks, struct point block, int darkest);
