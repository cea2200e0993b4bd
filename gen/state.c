#include "gen/state.h"

#include <stdlib.h>

#include "gen/marks.h"

struct point draw_point(struct draft *draft, struct point low, struct point high) {
  int x = random_between(&draft->random, low.x, high.x);
  int y = random_between(&draft->random, low.y, high.y);
  return (struct point){x, y};
}

struct point draw_square(struct draft *draft) {
  struct point size = draft_size(draft);
  return draw_point(draft, (struct point){0, 0}, (struct point){size.x - 1, size.y - 1});
}

struct point draw_corner(struct draft *draft) {
  struct point size = draft_size(draft);
  struct point far = draw_point(draft, (struct point){0, 0}, (struct point){1, 1});
  return (struct point){far.x * (size.x - 1), far.y * (size.y - 1)};
}

struct point roomy_size(struct draft *draft, struct point size) {
  while (area_of(size) < draft->c->puzzle->mark_count)
    if (random_percent(&draft->random, 50))
      size.x = MIN(size.x + 1, draft->largest.x);
    else
      size.y = MIN(size.y + 1, draft->largest.y);
  return size;
}

struct point draw_size(struct draft *draft) {
  return roomy_size(draft, draw_point(draft, draft->smallest, draft->largest));
}

int draw_density(struct draft *draft, int low, int high) {
  return draft->density == ANY_DENSITY ? random_between(&draft->random, low, high) : draft->density;
}

bool draft_begin(struct draft *draft, struct point size, bool open) {
  lift_marks(draft);
  return draft_got(draft, grid_reset(&draft->c->grid, size.x, size.y, open));
}

// Each bit is set with a chance of `fraction` / 2^bits. Going up the binary digits of the chance,
// an OR with fair bits takes p to (1 + p) / 2, and an AND to p / 2.
static uint64_t biased_bits(struct random *random, int fraction, int bits) {
  uint64_t word = 0;
  for (int digit = 0; digit < bits; digit++) {
    uint64_t fair = random_next(random);
    word = fraction >> digit & 1 ? word | fair : word & fair;
  }
  return word;
}

void scatter_walls(struct draft *draft, int percent) {
  enum { BITS = 9 };
  if (percent == 0) return;
  struct grid *grid = &draft->c->grid;
  struct random random = draft->random;
  int floor_fraction = (((100 - percent) << BITS) + 50) / 100;
  for (size_t i = 0, words = grid_words(grid) - 1; i < words; i++)
    grid->open[i] &= biased_bits(&random, floor_fraction, BITS);
  draft->random = random;
}

void fill_box(struct grid *grid, struct point low, struct point high, bool open) {
  for (int y = MAX(low.y, 0); y <= MIN(high.y, grid->height - 1); y++)
    for (int x = MAX(low.x, 0); x <= MIN(high.x, grid->width - 1); x++)
      grid_set(grid, (struct point){x, y}, open);
}

bool draft_is_solvable(struct draft *draft) {
  const struct rollmaze_case *c = draft->c;
  struct method method = auto_method(c->puzzle);
  // A puzzle that has only the reference engine is searched by it at any size.
  int64_t steps = method.engine->count_steps(&draft->solver, c, method.isa);
  return draft_got(draft, steps != SEARCH_NO_MEMORY) && steps != ROLLMAZE_UNREACHABLE;
}

void draft_free(struct draft *draft) {
  grid_free(&draft->map);
  for (int i = 0; i < draft->hard_case_count; i++) case_free(&draft->hard_cases[i]);
  free(draft->hard_cases);
  solver_free(&draft->solver);
  grid_free(&draft->spare);
  buffer_free(&draft->scratch);
}
