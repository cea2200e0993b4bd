#include "model/grid.h"

#include "base/memory.h"

bool grid_resize(struct grid *grid, int width, int height) {
  size_t words = grid_words(&(struct grid){.width = width, .height = height}) + GRID_SLACK_WORDS;
  if (words > grid->capacity) {
    uint64_t *open = realloc(grid->open, words * sizeof *open);
    if (!is_allocated(open)) return false;
    grid->open = open;
    grid->capacity = words;
  }
  grid->width = width;
  grid->height = height;
  return true;
}

bool grid_reset(struct grid *grid, int width, int height, bool open) {
  if (!grid_resize(grid, width, height)) return false;
  memset(grid->open, 0, grid_words(grid) * sizeof *grid->open);
  if (!open) return true;

  size_t bits = grid_bits(grid);
  memset(grid->open, 0xff, bits / 64 * sizeof *grid->open);
  grid->open[bits / 64] = (UINT64_C(1) << bits % 64) - 1;
  for (int y = 0; y < height; y++) grid_set(grid, (struct point){width, y}, false);
  return true;
}

bool grid_copy(struct grid *to, const struct grid *from) {
  if (!grid_resize(to, from->width, from->height)) return false;
  memcpy(to->open, from->open, grid_words(from) * sizeof *from->open);
  return true;
}

void grid_free(struct grid *grid) {
  free(grid->open);
  *grid = (struct grid){0};
}
