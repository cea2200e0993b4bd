// Cases on the brink. Walls are added to a solvable board in a random order, and bisection finds
// the one that cuts the last route: without it the case is barely solvable, with it a near miss.
#include "gen/family.h"

// Above this many squares, the board starts with so many walls that every search stays near the
// planted route.
enum { MAX_ROOMY_AREA = 64 * 64 };

struct walls {
  uint32_t *bits; // the grid_index of each free square, shuffled
  int count, standing;
};

static bool list_walls(struct draft *draft, struct walls *walls) {
  struct rollmaze_case *c = draft->c;
  size_t bytes = grid_bits(&c->grid) * sizeof *walls->bits;
  *walls = (struct walls){.bits = buffer_reserve(&draft->scratch, bytes, 0)};
  if (!walls->bits || !grid_copy(&draft->spare, &c->grid)) return draft_got(draft, false);
  for (int mark = 0; mark < c->puzzle->mark_count; mark++)
    grid_set(&draft->spare, c->marks[mark], false);
  for (size_t i = 0; i < grid_words(&c->grid); i++)
    for (uint64_t word = draft->spare.open[i]; word; word &= word - 1) {
      int last = walls->count++, other = random_below(&draft->random, walls->count);
      if (other != last) walls->bits[last] = walls->bits[other];
      walls->bits[other] = (uint32_t)(64 * i) + (uint32_t)__builtin_ctzll(word);
    }
  return true;
}

// Builds or razes walls until the first `count` stand.
static void raise_walls(struct grid *grid, struct walls *walls, int count) {
  for (int i = MIN(count, walls->standing); i < MAX(count, walls->standing); i++)
    grid->open[walls->bits[i] / 64] ^= UINT64_C(1) << walls->bits[i] % 64;
  walls->standing = count;
}

static bool paint_solvable(struct draft *draft) {
  if (area_of(draft->largest) > MAX_ROOMY_AREA || random_percent(&draft->random, 50))
    return planted_family.paint(draft);
  return scatter_family.paint(draft) && draft_is_solvable(draft);
}

static bool paint_brink(struct draft *draft, bool solvable) {
  struct walls walls;
  if (!paint_solvable(draft) || !list_walls(draft, &walls)) return false;
  int most_passable = 0, fewest_blocking = walls.count + 1;
  while (fewest_blocking - most_passable > 1) {
    raise_walls(&draft->c->grid, &walls, (most_passable + fewest_blocking) / 2);
    *(draft_is_solvable(draft) ? &most_passable : &fewest_blocking) = walls.standing;
  }
  if (fewest_blocking > walls.count) return false; // the route needs no squares but the marks
  raise_walls(&draft->c->grid, &walls, solvable ? most_passable : fewest_blocking);
  return true;
}

static bool paint_near_miss(struct draft *draft) { return paint_brink(draft, false); }
static bool paint_barely(struct draft *draft) { return paint_brink(draft, true); }

const struct family near_miss_family = {
    .name = "near-miss",
    .summary = "no route, but one wall fewer would give one",
    .paint = paint_near_miss,
    .outcome = NEVER_SOLVABLE,
};

const struct family barely_family = {
    .name = "barely",
    .summary = "a route, but one wall more would cut it",
    .paint = paint_barely,
    .outcome = ALWAYS_SOLVABLE,
};
