#include "gen/mutate.h"

#include "gen/furnish.h"
#include "model/edit.h"

// Picks a square that is neither floor nor wall. Returns false if there is none.
static bool pick_item(struct gen_state *gen, struct point *item) {
  const struct rollmaze_case *c = gen->c;
  int count = 0;
  for (struct point p = {0, 0}; p.y < c->grid.height; p.y++)
    for (p.x = 0; p.x < c->grid.width; p.x++) {
      int square = case_square(c, p);
      if (square == c->puzzle->floor || square == c->puzzle->wall) continue;
      if (random_below(&gen->random, ++count) == 0) *item = p;
    }
  return count > 0;
}

// Moves such a square, or copies it, to a neighbour or to anywhere.
static bool move_item(struct gen_state *gen, bool keeps_original) {
  struct rollmaze_case *c = gen->c;
  struct point to = pick_case_square(gen), from = to;
  if (!pick_item(gen, &from)) return false;
  if (random_percent(&gen->random, 40))
    to = neighbour(from, (enum direction)random_below(&gen->random, DIRECTIONS));
  if (same_point(from, to) || !put_square(c, to, case_square(c, from))) return false;
  if (!keeps_original) case_set_square(c, from, c->puzzle->floor);
  return true;
}

// Adds or removes a square of a kind whose count may vary.
static bool change_count(struct gen_state *gen) {
  struct rollmaze_case *c = gen->c;
  const struct puzzle *puzzle = c->puzzle;
  if (!puzzle->counted_count) return false;
  int square = puzzle->counted[random_below(&gen->random, puzzle->counted_count)];
  if (square_kind(puzzle, square)->least == square_kind(puzzle, square)->most) return false;
  struct point p = pick_case_square(gen);
  if (random_percent(&gen->random, 50)) return put_square(c, p, square);
  if (!pick_item(gen, &p) || case_square(c, p) != square) return false;
  case_set_square(c, p, puzzle->floor);
  return true;
}

static bool change_field(struct gen_state *gen) {
  struct rollmaze_case *c = gen->c;
  const struct layout *layout = &c->puzzle->layout;
  const struct field *field = &layout->fields[random_below(&gen->random, layout->field_count)];
  if (field->type == FIELD_ORDER) {
    int i = random_below(&gen->random, layout->order_length);
    edit_swap_order(c, i, random_below(&gen->random, layout->order_length));
    return true;
  }
  if (!field_is_variable(field)) return false;
  struct interval range = field_range(layout, field, case_size(c));
  int value = pick_field_value(gen, field);
  if (random_percent(&gen->random, 50))
    value = case_field(c, field) + (random_percent(&gen->random, 50) ? 1 : -1);
  case_set_field(c, field, clamp(value, range.least, range.most));
  return true;
}

static bool change_square(struct gen_state *gen, bool toggles_wall) {
  struct rollmaze_case *c = gen->c;
  struct point p = pick_case_square(gen);
  int old = case_square(c, p), square = pick_free_letter(gen);
  if (toggles_wall && c->puzzle->wall != NO_SQUARE)
    square = old == c->puzzle->floor ? c->puzzle->wall : c->puzzle->floor;
  return square != old && put_square(c, p, square);
}

void mutate(struct gen_state *gen) {
  enum { TRIES = 16 };
  for (int try = 0; try < TRIES; try++) {
    int roll = random_below(&gen->random, 100);
    if (roll < 55   ? change_square(gen, roll < 40)
        : roll < 76 ? move_item(gen, roll < 59)
        : roll < 80 ? change_count(gen)
                    : change_field(gen))
      return;
  }
}

void obstruct(struct gen_state *gen, struct point p) {
  const struct puzzle *puzzle = gen->c->puzzle;
  if (random_percent(&gen->random, 25))
    p = pick_point(gen, (struct point){p.x - 1, p.y - 1}, (struct point){p.x + 1, p.y + 1});
  bool takes_wall = puzzle->wall != NO_SQUARE && random_percent(&gen->random, 80);
  put_square(gen->c, p, takes_wall ? puzzle->wall : pick_free_letter(gen));
}

bool move_goal(struct rollmaze_case *c, struct point p) {
  struct location goal = c->puzzle->goal;
  struct point old = BEFORE_GRID;
  if (goal.type == AT_CORNER || !location_next(c, goal, &old) || same_point(old, p)) return false;
  if (goal.type == AT_POINT) {
    c->points[goal.index] = p;
    return true;
  }
  if (!put_square(c, p, case_square(c, old))) return false;
  case_set_square(c, old, c->puzzle->floor);
  return true;
}
