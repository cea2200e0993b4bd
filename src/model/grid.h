// A grid of open squares and walls, one bit a square.
//
// The bits are laid out like the characters of a file in the judge's exact format. Square (x, y) is
// bit y * (width + 1) + x, and the bit of each line break is a wall. So the reader turns text into
// a grid 64 bytes at a time, and a search needs no test for the east and west edges.
#pragma once

#include <stdlib.h>
#include <string.h>

#include "base/base.h"

enum { MAX_SIDE = 4096 };

// x runs east and y south.
struct point {
  int x, y;
};

enum direction { NORTH, EAST, SOUTH, WEST, DIRECTIONS };

// Initialise it with {0}.
struct grid {
  int width, height;
  uint64_t *open; // grid_words of them; every bit that is not a square is 0
  size_t capacity;
};

// The number of steps between them on an open board.
static inline int steps_apart(struct point a, struct point b) {
  return abs(a.x - b.x) + abs(a.y - b.y);
}

static inline bool same_point(struct point a, struct point b) { return a.x == b.x && a.y == b.y; }

static inline struct point neighbour(struct point p, enum direction direction) {
  return (struct point){p.x + (direction == EAST) - (direction == WEST),
                        p.y + (direction == SOUTH) - (direction == NORTH)};
}

// The square at this place in reading order.
static inline struct point square_in_order(struct point size, int place) {
  return (struct point){place % size.x, place / size.x};
}

static inline enum direction opposite(enum direction direction) { return direction ^ 2; }

static inline size_t grid_pitch(const struct grid *grid) { return (size_t)grid->width + 1; }

static inline size_t grid_bits(const struct grid *grid) {
  return grid_pitch(grid) * (size_t)grid->height;
}

// So many more are allocated, and never written, so that a vector can be loaded from any square.
enum { GRID_SLACK_WORDS = 4 };

// This includes one spare word, so that grid_run can start at any square.
static inline size_t grid_words(const struct grid *grid) { return (grid_bits(grid) + 63) / 64 + 1; }

static inline size_t grid_index(const struct grid *grid, struct point p) {
  return (size_t)p.y * grid_pitch(grid) + (size_t)p.x;
}

static inline bool grid_contains(const struct grid *grid, struct point p) {
  return p.x >= 0 && p.x < grid->width && p.y >= 0 && p.y < grid->height;
}

static inline bool grid_is_border(const struct grid *grid, struct point p) {
  return !p.x || !p.y || p.x == grid->width - 1 || p.y == grid->height - 1;
}

// Everything outside the grid is wall.
static inline bool grid_is_open(const struct grid *grid, struct point p) {
  size_t index = grid_index(grid, p);
  return grid_contains(grid, p) && (grid->open[index / 64] >> index % 64 & 1);
}

static inline void grid_set(struct grid *grid, struct point p, bool open) {
  size_t index = grid_index(grid, p);
  uint64_t *word = &grid->open[index / 64];
  *word = (*word & ~(UINT64_C(1) << index % 64)) | (uint64_t)open << index % 64;
}

static inline int grid_count_open(const struct grid *grid) {
  int count = 0;
  for (size_t i = 0; i < grid_words(grid); i++) count += __builtin_popcountll(grid->open[i]);
  return count;
}

// Returns the 32 bits that start at `index`.
static inline uint32_t grid_run(const struct grid *grid, size_t index) {
#if __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
  uint64_t bits;
  memcpy(&bits, (const char *)grid->open + index / 8, sizeof bits);
  return (uint32_t)(bits >> index % 8);
#else
  const uint64_t *word = &grid->open[index / 64];
  return (uint32_t)(word[0] >> index % 64 | word[1] << 1 << (63 - index % 64));
#endif
}

// These return false when memory runs out. grid_resize leaves every word for the caller to write.
bool grid_resize(struct grid *grid, int width, int height);
bool grid_reset(struct grid *grid, int width, int height, bool open);
bool grid_copy(struct grid *to, const struct grid *from);

void grid_free(struct grid *grid);
