// A tile as an array of diagonals, each a word with a bit for each column. A step in any direction
// moves every square of a diagonal to the next diagonal or to the one before.
#pragma once

#include "bitboard/rows.h"

// There is empty room at both ends, for passes that overshoot.
enum { SPARE_DIAGONALS = TILE_SIDE / 2, DIAGONALS = 2 * TILE_SIDE + 2 * SPARE_DIAGONALS };

// The open squares of each diagonal, with a bit for each column.
struct diagonal_grid {
  _Alignas(64) uint32_t open[DIAGONALS];
};

// The two directions that lead from one square toward another.
struct quadrant {
  enum direction horizontal, vertical;
};

ALWAYS_INLINE struct quadrant quadrant_of(struct point from, struct point to) {
  return (struct quadrant){to.x >= from.x ? EAST : WEST, to.y >= from.y ? SOUTH : NORTH};
}

ALWAYS_INLINE struct quadrant reversed(struct quadrant quadrant) {
  return (struct quadrant){opposite(quadrant.horizontal), opposite(quadrant.vertical)};
}

// Whether the diagonals that are crossed on the way into the quadrant rise from west to east.
ALWAYS_INLINE bool is_rising(struct quadrant quadrant) {
  return (quadrant.horizontal == EAST) == (quadrant.vertical == SOUTH);
}

// The number of a square's diagonal, which has the parity of the square's colour.
ALWAYS_INLINE int diagonal_of(struct point p, struct quadrant quadrant) {
  return SPARE_DIAGONALS + p.y + (is_rising(quadrant) ? p.x : TILE_SIDE - p.x);
}

ALWAYS_INLINE int diagonal_step(struct quadrant quadrant) {
  return quadrant.vertical == SOUTH ? 1 : -1;
}

// Turns rows into diagonals by moving column x by x places along the array. The first stage moves
// the columns that need it by 16 places, the next by 8, and so on.
ALWAYS_INLINE void shear(struct diagonal_grid *restrict grid, const uint32_t rows[TILE_SIDE],
                         bool rising) {
  static const uint32_t columns[] = {0xffff0000, 0xff00ff00, 0xf0f0f0f0, 0xcccccccc, 0xaaaaaaaa};
  struct diagonal_grid other;
  UNROLLED
  for (int i = 0; i < DIAGONALS; i += 8) { // small pieces compile to plain stores
    memset(grid->open + i, 0, 8 * sizeof *rows);
    memset(other.open + i, 0, 8 * sizeof *rows);
  }
  memcpy(other.open + SPARE_DIAGONALS + !rising * TILE_SIDE, rows, TILE_SIDE * sizeof *rows);
  UNROLLED
  for (int stage = 0; stage < 5; stage++) {
    const uint32_t *from = stage % 2 ? grid->open : other.open;
    uint32_t *to = stage % 2 ? other.open : grid->open;
    int distance = (rising ? 1 : -1) * (16 >> stage);
    for (int i = SPARE_DIAGONALS; i < DIAGONALS - SPARE_DIAGONALS; i++)
      to[i] = (from[i] & ~columns[stage]) | (from[i - distance] & columns[stage]);
  }
}
