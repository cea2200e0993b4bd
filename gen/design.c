#include "gen/design.h"

#include "gen/dig.h"
#include "model/edit.h"

// ---- Patterns ----

struct pattern pick_pattern(struct gen_state *gen, int stripes_percent) {
  struct random *random = &gen->random;
  struct pattern pattern = {.letter = gen->puzzle->wall, .skew = 1, .phases = 1};
  if (pattern.letter == NO_SQUARE || random_percent(random, 30))
    pattern.letter = pick_free_letter(gen);
  if (random_percent(random, stripes_percent)) {
    pattern.period = random_between(random, 1, 4);
    return pattern;
  }
  pattern.period = random_between(random, 2, LONGEST_PERIOD);
  pattern.skew = random_below(random, pattern.period);
  for (int more = random_below(random, pattern.period / 2); more; more--)
    pattern.phases |= 1U << random_below(random, pattern.period);
  pattern.offset = random_below(random, pattern.period);
  return pattern;
}

void draw_pattern(struct rollmaze_case *c, struct pattern pattern) {
  for (struct point p = {0, 0}; pattern.period && p.y < c->grid.height; p.y++)
    for (p.x = 0; p.x < c->grid.width; p.x++)
      if (pattern.phases >> (pattern.offset + p.x + pattern.skew * p.y) % pattern.period & 1 &&
          is_vacant(c, p))
        put_square(c, p, pattern.letter);
}

// ---- Corridors ----

// Picks one of the outermost slots, which must be close together for a key to stand near its door.
static int pick_slot(struct random *random) {
  enum { OUTERMOST = 4 };
  int choice = random_below(random, ENDS * OUTERMOST);
  return slot_at(choice / OUTERMOST, choice % OUTERMOST);
}

void clear_slots(struct design *design) {
  for (int slot = 0; slot < SLOTS; slot++) design->items[slot] = NO_SQUARE;
}

// Fills some slots with letters at the same positions of their kinds, such as a key and its door.
static void pick_items(struct gen_state *gen, struct design *design) {
  const struct puzzle *puzzle = gen->puzzle;
  clear_slots(design);
  int positions = random_below(&gen->random, 3);
  for (int i = 1; i < puzzle->square_count; i++) {
    const struct square *square = &puzzle->squares[i];
    const struct rm_squares *kind = square_kind(puzzle, square->value);
    if (kind->is_wall || kind->least || square->roles & (IS_START | IS_GOAL)) continue;
    if (i - positions >= 0 && puzzle->squares[i - positions].kind == square->kind) continue;
    design->items[pick_slot(&gen->random)] = square->value;
  }
}

struct design pick_design(struct gen_state *gen) {
  static const int widths[][2] = {{1, 1}, {1, 1}, {1, 1}, {1, 1}, {1, 2}, {1, 3},
                                  {2, 1}, {2, 1}, {2, 2}, {3, 1}, {3, 2}};
  struct random *random = &gen->random;
  const int *width = widths[random_below(random, COUNT_OF(widths))];
  struct design design = {.corridor_width = width[0], .wall_width = width[1]};
  design.is_staircase = width[0] == width[1] && random_percent(random, 50);
  design.is_framed = !gen->puzzle->goal.type && random_percent(random, 70);
  design.corner = pick_corner_sides(gen);
  design.start_slot = pick_slot(random);
  design.goal_slot = slot_at(random_below(random, ENDS), 0);
  design.contents.has_ends = true;
  design.contents.items = random_percent(random, 80) ? NO_ITEMS : ONE_LETTER;
  design.contents.numbers = (enum numbers)random_between(random, ANY_NUMBERS, MOST_NUMBERS);
  pick_items(gen, &design);
  design.seed = random_next(random);
  return design;
}

// The corridor is dug one square wide in a sketch, whose even lines are then widened into corridors
// and whose odd lines into walls. The last line takes up what is left over.
static int sketch_side(const struct design *design, int side) {
  int lanes = (side - 2 * design->is_framed + design->wall_width) /
              (design->corridor_width + design->wall_width);
  return 2 * MAX(lanes, 1) - 1;
}

static int line_in_sketch(const struct design *design, int line, int sketch_side) {
  int period = design->corridor_width + design->wall_width;
  line -= design->is_framed;
  return MIN(2 * (line / period) + (line % period >= design->corridor_width), sketch_side - 1);
}

static int middle_of_line(const struct design *design, int line) {
  int first = design->is_framed + line / 2 * (design->corridor_width + design->wall_width);
  return first +
         (line % 2 ? design->corridor_width + design->wall_width / 2 : design->corridor_width / 2);
}

static void widen(struct grid *terrain, const struct grid *sketch, const struct design *design) {
  int frame = design->is_framed;
  for (struct point p = {0, frame}; p.y < terrain->height - frame; p.y++) {
    struct point from = {0, line_in_sketch(design, p.y, sketch->height)};
    for (p.x = frame; p.x < terrain->width - frame; p.x++) {
      from.x = line_in_sketch(design, p.x, sketch->width);
      grid_set(terrain, p, grid_is_open(sketch, from));
    }
  }
}

// Follows the corridor in from one end, and gives the squares of the terrain that its slots have.
static void find_slots(const struct grid *sketch, const struct design *design, struct point end,
                       struct point slots[SLOTS_AT_AN_END]) {
  struct point at = end, before = end;
  for (int slot = 0; slot < SLOTS_AT_AN_END; slot++) {
    slots[slot] = (struct point){middle_of_line(design, at.x), middle_of_line(design, at.y)};
    for (enum direction direction = 0; direction < DIRECTIONS; direction++) {
      struct point next = neighbour(at, direction);
      if (!grid_is_open(sketch, next) || same_point(next, before)) continue;
      before = at;
      at = next;
      break;
    }
  }
}

static bool lay_corridor(struct gen_state *gen, const struct design *design, struct point size,
                         struct point slots[SLOTS]) {
  if (!gen_begin_terrain(gen, size, false)) return false;
  struct grid *terrain = gen->terrain, *sketch = &gen->spare;
  grid_reset(sketch, sketch_side(design, terrain->width), sketch_side(design, terrain->height),
             false);
  gen->terrain = sketch;
  struct point near = corner_square(gen_board_size(gen), design->corner);
  grid_set(sketch, near, true);
  struct point far =
      design->is_staircase ? dig_staircases(gen, near) : dig_rows_or_spiral(gen, near, 0);
  gen->terrain = terrain;
  widen(terrain, sketch, design);
  find_slots(sketch, design, near, slots);
  find_slots(sketch, design, far, slots + SLOTS_AT_AN_END);
  struct point gap = {design->corner.x * (terrain->width - 1), slots[0].y};
  if (design->is_framed) fill_box(terrain, gap, gap, true);
  return true;
}

// A square that may stand only once is taken from where it stood.
static void put_item(struct rollmaze_case *c, struct point p, int square) {
  int old = square_kind(c->puzzle, square)->most == 1 ? case_find(c, square, 0) : case_area(c);
  if (put_square(c, p, square) && old < case_area(c))
    case_set_square(c, square_in_order(case_size(c), old), c->puzzle->floor);
}

bool build_design(struct gen_state *gen, const struct design *design, struct point size) {
  struct point slots[SLOTS];
  struct random outer = gen->random;
  gen->random = random_stream(design->seed, 0);
  bool has_corridor = lay_corridor(gen, design, size, slots);
  gen->random = outer;
  if (!has_corridor) return false;
  struct contents contents = design->contents;
  contents.start = slots[design->start_slot];
  contents.goal = slots[design->goal_slot];
  if (!populate_from_seed(gen, &contents, design->seed)) return false;
  draw_pattern(gen->c, design->pattern);
  for (int slot = 0; slot < SLOTS; slot++)
    if (design->items[slot] != NO_SQUARE)
      put_item(gen->c, on_case(gen, slots[slot]), design->items[slot]);
  return gen_is_valid(gen);
}
