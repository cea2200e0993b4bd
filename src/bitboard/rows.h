// A tile is a part of a grid, 32 squares a side. Its plainest form is 32 rows of 32 bits.
#pragma once

#include "model/terrain.h"

// On a large grid, neighbouring tiles lie TILE_STRIDE apart and overlap by two margins.
enum { TILE_SIDE = 32, TILE_MARGIN = 4, TILE_STRIDE = TILE_SIDE - 2 * TILE_MARGIN };

static inline bool fits_tile(const struct grid *grid) {
  return MAX(grid->width, grid->height) <= TILE_SIDE;
}

// A square of the grid, as the tile at `corner` numbers it.
static inline struct point within(struct point corner, struct point p) {
  return (struct point){p.x - corner.x, p.y - corner.y};
}

ALWAYS_INLINE bool tile_contains(struct point p) {
  return (unsigned)p.x < TILE_SIDE && (unsigned)p.y < TILE_SIDE;
}

// `corner` is where the tile's square (0, 0) lies in the grid.
ALWAYS_INLINE void cut_rows(uint32_t rows[TILE_SIDE], struct terrain terrain, struct point corner) {
  const struct grid *grid = terrain.grid;
  int width = MIN(grid->width - corner.x, TILE_SIDE);
  int height = MIN(grid->height - corner.y, TILE_SIDE);
  uint32_t inside = UINT32_MAX >> (TILE_SIDE - width);
  size_t index = grid_index(grid, corner), pitch = grid_pitch(grid);
  memset(rows, 0, TILE_SIDE * sizeof *rows);
  for (int y = 0; y < height; y++, index += pitch) rows[y] = grid_run(grid, index) & inside;
  for (int i = 0; i < terrain.closed_count; i++) {
    struct point p = within(corner, terrain.closed[i]);
    if (tile_contains(p)) rows[p.y] &= ~(1u << p.x);
  }
}
