// A grid that is too large to draw square by square is divided into square blocks.
#pragma once

#include "model/grid.h"

struct blocks {
  const struct grid *grid;
  int side; // in squares; 1 if the grid fits as it is
  int columns, rows;
};

// Returns the smallest blocks that cover the grid in at most `most` rows and columns.
struct blocks blocks_over(const struct grid *grid, int most);

static inline struct point block_of(const struct blocks *blocks, struct point square) {
  return (struct point){square.x / blocks->side, square.y / blocks->side};
}

// Returns the share of walls in a block, on a scale from 0 (none) to `darkest` (all).
int block_shade(const struct blocks *blocks, struct point block, int darkest);
