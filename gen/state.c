#include "gen/state.h"

#include <stdlib.h>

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

enum { TRIES_ANYWHERE = 16, TRIES_NEAR = 96, TRIES_A_RING = 12 };

void lift_marks(struct draft *draft) {
  struct rollmaze_case *c = draft->c;
  for (int mark = 0; mark < MAX_MARKS; mark++) c->marks[mark] = (struct point){-1, -1};
  for (int i = 0; i < c->puzzle->mark_count - 1; i++) {
    int other = random_below(&draft->random, i + 1);
    c->order[i] = c->order[other];
    c->order[other] = (uint8_t)(i + 1);
  }
}

bool put_mark(struct draft *draft, int mark, struct point p) {
  struct rollmaze_case *c = draft->c;
  if (!grid_contains(&c->grid, p) || case_mark_at(c, p) != NO_MARK) return false;
  c->marks[mark] = p;
  grid_set(&c->grid, p, true);
  return true;
}

static struct point next_square(const struct grid *grid, struct point p) {
  if (p.x + 1 < grid->width) return (struct point){p.x + 1, p.y};
  return (struct point){0, (p.y + 1) % grid->height};
}

bool find_floor(const struct grid *grid, struct point *p) {
  size_t index = grid_index(grid, *p), words = grid_words(grid), i = index / 64;
  uint64_t word = grid->open[i] >> index % 64 << index % 64;
  for (size_t left = words; !word && left; left--) {
    i = (i + 1) % words;
    word = grid->open[i];
  }
  if (!word) return false;
  index = 64 * i + (size_t)__builtin_ctzll(word);
  *p = (struct point){(int)(index % grid_pitch(grid)), (int)(index / grid_pitch(grid))};
  return true;
}

void drop_mark(struct draft *draft, int mark) {
  const struct grid *grid = &draft->c->grid;
  struct point p;
  for (int try = 0; try < TRIES_ANYWHERE; try++) {
    p = draw_square(draft);
    if (grid_is_open(grid, p) && put_mark(draft, mark, p)) return;
  }
  // Floor is scarce. Among as many open squares as there are marks, one is free.
  for (int try = 0; try < MAX_MARKS && find_floor(grid, &p); try++) {
    if (put_mark(draft, mark, p)) return;
    p = next_square(grid, p);
  }
  for (p = draw_square(draft); !put_mark(draft, mark, p);) p = next_square(grid, p);
}

void drop_marks(struct draft *draft) {
  for (int mark = 0; mark < draft->c->puzzle->mark_count; mark++) drop_mark(draft, mark);
}

// The more tries have failed, the further it strays.
static struct point draw_near(struct draft *draft, struct point p, int try) {
  struct point size = draft_size(draft);
  int reach = 1 + try / TRIES_A_RING;
  return draw_point(draft, (struct point){MAX(p.x - reach, 0), MAX(p.y - reach, 0)},
                    (struct point){MIN(p.x + reach, size.x - 1), MIN(p.y + reach, size.y - 1)});
}

void drop_mark_near(struct draft *draft, int mark, struct point p) {
  for (int try = 0; try < TRIES_NEAR; try++)
    if (put_mark(draft, mark, draw_near(draft, p, try))) return;
  drop_mark(draft, mark);
}

static bool is_alcove(const struct rollmaze_case *c, struct point p) {
  if (grid_is_open(&c->grid, p)) return false;
  for (enum direction direction = 0; direction < DIRECTIONS; direction++) {
    struct point beside = neighbour(p, direction);
    if (grid_is_open(&c->grid, beside) && case_mark_at(c, beside) == NO_MARK) return true;
  }
  return false;
}

void drop_mark_in_alcove(struct draft *draft, int mark, struct point p) {
  for (int try = 0; try < TRIES_NEAR; try++) {
    struct point near = draw_near(draft, p, try);
    if (is_alcove(draft->c, near) && put_mark(draft, mark, near)) return;
  }
  drop_mark_near(draft, mark, p);
}
