// A board as one 64-bit word, for the smallest grids. It is the grid's own first word, line breaks
// and all, so there is nothing to pack. The operations are those of tile.h.
#pragma once

#include "core/leg.h"

typedef uint64_t board;

ALWAYS_INLINE board board_empty(void) { return 0; }
ALWAYS_INLINE board board_or(board a, board b) { return a | b; }
ALWAYS_INLINE board board_and(board a, board b) { return a & b; }
ALWAYS_INLINE board board_and_not(board a, board b) { return a & ~b; }
ALWAYS_INLINE bool board_meets(board a, board b) { return (a & b) != 0; }

struct ground {
  board open[2]; // both hold both colours
  int pitch;
};

ALWAYS_INLINE board ground_square(const struct ground *ground, struct point p) {
  return UINT64_C(1) << (p.y * ground->pitch + p.x);
}

ALWAYS_INLINE board ground_step(const struct ground *ground, board b, enum direction direction,
                                int colour) {
  (void)colour;
  int distance = direction == EAST || direction == WEST ? 1 : ground->pitch;
  return direction == EAST || direction == SOUTH ? b << distance : b >> distance;
}

ALWAYS_INLINE void ground_load(struct ground *ground, struct terrain terrain) {
  board open = terrain.grid->open[0];
  ground->pitch = terrain.grid->width + 1;
  for (int i = 0; i < terrain.closed_count; i++) open &= ~ground_square(ground, terrain.closed[i]);
  ground->open[0] = ground->open[1] = open;
}
