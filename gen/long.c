// The long family has very long routes. It digs one corridor, wound as tightly as it goes, with the
// marks at its ends.
#include "gen/dig.h"
#include "gen/family.h"

// A corridor that is being dug from one corner to the opposite one. Its end, `at`, is measured from
// the first corner, so that the same code serves all four.
struct stairs {
  struct grid *grid;
  struct point corner, at;
  bool eastward; // the diagonal that it is on runs north-east, and not south-west
};

static struct point end_square(const struct stairs *stairs) {
  struct point p = stairs->at, corner = stairs->corner;
  return (struct point){corner.x ? corner.x - p.x : p.x, corner.y ? corner.y - p.y : p.y};
}

static bool extend(struct stairs *stairs, enum direction direction) {
  struct point next = neighbour(stairs->at, direction);
  if (!grid_contains(stairs->grid, next)) return false;
  stairs->at = next;
  grid_set(stairs->grid, end_square(stairs), true);
  return true;
}

// Digs a square away from the first corner. Returns false at the opposite corner.
static bool extend_outward(struct stairs *stairs) {
  return extend(stairs, stairs->eastward ? EAST : SOUTH) ||
         extend(stairs, stairs->eastward ? SOUTH : EAST);
}

// Digs a square back towards the first corner. Returns false at the end of a diagonal.
static bool extend_inward(struct stairs *stairs) {
  if (stairs->eastward) return stairs->at.x + 1 < stairs->grid->width && extend(stairs, NORTH);
  return stairs->at.y + 1 < stairs->grid->height && extend(stairs, WEST);
}

// Diagonal staircases cover two thirds of a board, and turn at every square. Returns their end.
static struct point dig_staircases(struct gen_state *gen, struct point corner) {
  struct stairs stairs = {.grid = &gen->c->grid, .corner = corner};
  stairs.eastward = random_percent(&gen->random, 50);
  for (int offset = random_below(&gen->random, 3); offset; offset--) extend_outward(&stairs);
  while (extend_outward(&stairs)) {
    if (extend_inward(&stairs)) continue;
    extend_outward(&stairs);
    stairs.eastward = !stairs.eastward;
    extend_outward(&stairs);
  }
  return end_square(&stairs);
}

// A corridor that goes straight on while it can is a spiral. One that keeps to its first side
// while it can runs in rows.
static bool dig_rows_or_spiral(struct gen_state *gen, struct point corner, struct point *end) {
  struct dig_plan plan = {.root = corner, .turn_chance = random_below(&gen->random, 3)};
  bool is_spiral = random_percent(&gen->random, 33);
  int first_side = corner.y ? SOUTH : NORTH;
  if (random_percent(&gen->random, 50)) first_side = corner.x ? EAST : WEST;
  for (int heading = 0; heading < DIRECTIONS; heading++)
    for (int direction = 0; direction < DIRECTIONS; direction++)
      plan.rank[heading][direction] =
          is_spiral ? direction != heading
                    : (direction == (first_side ^ 2)) - (direction == first_side);
  return dig(gen, &plan, end);
}

// In a corridor, the walker's state may depend only on where it stands. A room at the far end lets
// it change that state, so each mark at the near end may cost a journey there and back.
static void place_marks_at_ends(struct gen_state *gen, struct point near, struct point far) {
  struct rollmaze_case *c = gen->c;
  struct point size = gen_board_size(gen);
  struct point corner = {MAX(MIN(far.x - 1, size.x - 3), 0), MAX(MIN(far.y - 1, size.y - 3), 0)};
  fill_box(&c->grid, corner, (struct point){corner.x + 2, corner.y + 2}, true);
  bool alternates = random_percent(&gen->random, 50);
  for (int position = 1; position < c->puzzle->mark_count; position++) {
    bool is_far = alternates ? position % 2 : position == c->puzzle->mark_count - 1;
    place_mark_in_alcove(gen, nth_mark(c, position), is_far ? far : near);
  }
}

static bool make_long(struct gen_state *gen) {
  if (!gen_begin_board(gen, pick_size(gen), false)) return false;
  struct point near = pick_corner(gen), far;
  if (random_percent(&gen->random, 80))
    far = dig_staircases(gen, near);
  else if (!dig_rows_or_spiral(gen, near, &far))
    return false;
  place_mark(gen, START, near);
  if (gen->c->puzzle->mark_count == 2) return place_mark(gen, nth_mark(gen->c, 1), far);
  place_marks_at_ends(gen, near, far);
  return true;
}

const struct family long_family = {
    .name = "long",
    .summary = "very long routes, along staircases, rows or a spiral",
    .make_packed = make_long,
    .defaults_to_largest = true,
};
