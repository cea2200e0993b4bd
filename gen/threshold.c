// Two families lie at the threshold of being solvable. Walls are added to a solvable board in a
// random order, and bisection finds the one that cuts the last route. Without that wall the case is
// barely solvable, and with it the case is a near miss.
#include "gen/family.h"

// Above this many squares, the board starts with so many walls that every search stays near the
// planted route.
enum { MAX_SCATTERED_AREA = 64 * 64 };

struct walls {
  uint32_t *bits; // the grid_index of each free square, shuffled
  int count, standing;
};

static bool list_walls(struct gen_state *gen, struct walls *walls) {
  struct rollmaze_case *c = gen->c;
  size_t bytes = grid_bits(&c->grid) * sizeof *walls->bits;
  *walls = (struct walls){.bits = buffer_reserve(&gen->scratch, bytes, 0)};
  if (!walls->bits || !grid_copy(&gen->spare, &c->grid)) return gen_note_allocation(gen, false);
  for (int mark = 0; mark < c->puzzle->mark_count; mark++)
    grid_set(&gen->spare, c->marks[mark], false);
  for (size_t i = 0; i < grid_words(&c->grid); i++)
    for (uint64_t word = gen->spare.open[i]; word; word &= word - 1) {
      int last = walls->count++, other = random_below(&gen->random, walls->count);
      if (other != last) walls->bits[last] = walls->bits[other];
      walls->bits[other] = (uint32_t)(64 * i) + (uint32_t)__builtin_ctzll(word);
    }
  return true;
}

// Adds or removes walls until the first `count` stand.
static void set_standing_walls(struct grid *grid, struct walls *walls, int count) {
  for (int i = MIN(count, walls->standing); i < MAX(count, walls->standing); i++)
    grid->open[walls->bits[i] / 64] ^= UINT64_C(1) << walls->bits[i] % 64;
  walls->standing = count;
}

static bool make_solvable(struct gen_state *gen) {
  if (size_area(gen->largest) > MAX_SCATTERED_AREA || random_percent(&gen->random, 50))
    return planted_family.make_packed(gen);
  return scatter_family.make_packed(gen) && gen_is_solvable(gen);
}

static bool make_threshold(struct gen_state *gen, bool solvable) {
  struct walls walls;
  if (!make_solvable(gen) || !list_walls(gen, &walls)) return false;
  int most_passable = 0, fewest_blocking = walls.count + 1;
  while (fewest_blocking - most_passable > 1) {
    set_standing_walls(&gen->c->grid, &walls, (most_passable + fewest_blocking) / 2);
    *(gen_is_solvable(gen) ? &most_passable : &fewest_blocking) = walls.standing;
  }
  if (fewest_blocking > walls.count) return false; // the route needs no squares but the marks
  set_standing_walls(&gen->c->grid, &walls, solvable ? most_passable : fewest_blocking);
  return true;
}

static bool make_near_miss(struct gen_state *gen) { return make_threshold(gen, false); }
static bool make_barely(struct gen_state *gen) { return make_threshold(gen, true); }

const struct family near_miss_family = {
    .name = "near-miss",
    .summary = "no route, but one wall fewer would give one",
    .make_packed = make_near_miss,
    .solvability = NEVER_SOLVABLE,
};

const struct family barely_family = {
    .name = "barely",
    .summary = "a route, but one wall more would cut it",
    .make_packed = make_barely,
    .solvability = ALWAYS_SOLVABLE,
};
