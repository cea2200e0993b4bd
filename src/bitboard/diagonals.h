// A tile as diagonals, for searches that head straight for their target.
//
// Seen from the start, two directions lead toward the target and two lead back. A step either way
// moves to the next diagonal, and a route has as many steps as the distance, plus two for each step
// back. So routes with few steps back can be found in as few passes over the diagonals.
#pragma once

#include "bitboard/rows.h"

// There is empty room at both ends, for passes that overshoot.
enum { SPARE_DIAGONALS = TILE_SIDE / 2, DIAGONALS = 2 * TILE_SIDE + 2 * SPARE_DIAGONALS };

// The open squares of each diagonal, with a bit for each column.
struct diagonal_ground {
  _Alignas(64) uint32_t open[DIAGONALS];
};

// The two directions that lead toward the target.
struct course {
  enum direction across, along;
};

ALWAYS_INLINE struct course course_of(const struct leg *leg) {
  return (struct course){leg->to.x >= leg->from.x ? EAST : WEST,
                         leg->to.y >= leg->from.y ? SOUTH : NORTH};
}

ALWAYS_INLINE struct course reversed(struct course course) {
  return (struct course){opposite(course.across), opposite(course.along)};
}

// Whether the diagonals that it crosses rise from west to east.
ALWAYS_INLINE bool is_rising(struct course course) {
  return (course.across == EAST) == (course.along == SOUTH);
}

// Its number has the parity of the square's colour.
ALWAYS_INLINE int diagonal_of(struct point p, struct course course) {
  return SPARE_DIAGONALS + p.y + (is_rising(course) ? p.x : TILE_SIDE - p.x);
}

ALWAYS_INLINE int diagonal_step(struct course course) { return course.along == SOUTH ? 1 : -1; }

// Moves column x by x places along the array: by 16 those that need it, then by 8, and so on.
ALWAYS_INLINE void shear(struct diagonal_ground *restrict ground, const uint32_t rows[TILE_SIDE],
                         bool rising) {
  static const uint32_t columns[] = {0xffff0000, 0xff00ff00, 0xf0f0f0f0, 0xcccccccc, 0xaaaaaaaa};
  struct diagonal_ground other;
  UNROLLED
  for (int i = 0; i < DIAGONALS; i += 8) { // in pieces, which become plain stores
    memset(ground->open + i, 0, 8 * sizeof *rows);
    memset(other.open + i, 0, 8 * sizeof *rows);
  }
  memcpy(other.open + SPARE_DIAGONALS + !rising * TILE_SIDE, rows, TILE_SIDE * sizeof *rows);
  UNROLLED
  for (int stage = 0; stage < 5; stage++) {
    const uint32_t *from = stage % 2 ? ground->open : other.open;
    uint32_t *to = stage % 2 ? other.open : ground->open;
    int distance = (rising ? 1 : -1) * (16 >> stage);
    for (int i = SPARE_DIAGONALS; i < DIAGONALS - SPARE_DIAGONALS; i++)
      to[i] = (from[i] & ~columns[stage]) | (from[i - distance] & columns[stage]);
  }
}

// With under two squares in three open, routes with few steps back hardly exist.
ALWAYS_INLINE bool is_open_ground(const struct grid *grid) {
  int open = 0;
  for (size_t i = 0; i < grid_words(grid); i++) open += __builtin_popcountll(grid->open[i]);
  return 3 * open >= 2 * grid->width * grid->height;
}
