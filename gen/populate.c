#include "gen/populate.h"

#include "model/edit.h"
#include "model/flood.h"

enum { PLACING_TRIES = 24, MOST_PALETTE = 32 };

// Picks a number of the range, with its ends and their neighbours as likely as all the rest.
static int pick_favouring_bounds(struct random *random, struct interval range) {
  switch (random_below(random, 8)) {
  case 0: return range.least;
  case 1: return range.most;
  case 2: return MIN(range.least + 1, range.most);
  case 3:
  case 4: return random_between(random, range.least, MIN(range.least + 5, range.most));
  default: return random_between(random, range.least, range.most);
  }
}

int pick_free_letter(struct gen_state *gen) {
  const struct puzzle *puzzle = gen->puzzle;
  for (;;) { // the floor has no count, so this ends
    struct interval kind = letters_of_kind(puzzle, random_below(&gen->random, kind_count(puzzle)));
    if (puzzle->squares[kind.least].counter >= 0) continue;
    return puzzle->squares[pick_favouring_bounds(&gen->random, kind)].value;
  }
}

static int pick_field_value(struct gen_state *gen, const struct field *field,
                            enum numbers numbers) {
  struct interval range = field_range(&gen->puzzle->layout, field, layer_size(gen->c));
  if (field->type == FIELD_NUMBER && numbers != ANY_NUMBERS)
    return numbers == LEAST_NUMBERS ? range.least : range.most;
  if (range.least >= range.most) return range.least;
  if (field->type == FIELD_NUMBER) return pick_favouring_bounds(&gen->random, range);
  return random_between(&gen->random, range.least, range.most);
}

bool is_vacant(const struct rollmaze_case *c, struct point p) {
  return case_square(c, p) == c->puzzle->floor && !location_contains(c, c->puzzle->start, p) &&
         !location_contains(c, c->puzzle->goal, p);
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

// The letters that are scattered on the floor of one case.
struct palette {
  int letters[MOST_PALETTE], count;
};

// Takes the letters at the same positions of each kind, so that a door comes with its key.
static struct palette pick_palette(struct gen_state *gen, bool is_full) {
  enum { MOST_FIRST = 1000 };
  const struct puzzle *puzzle = gen->puzzle;
  struct palette palette = {.count = 0};
  int first = random_percent(&gen->random, 50) ? random_below(&gen->random, MOST_FIRST) : 0;
  int width = random_between(&gen->random, 1, random_percent(&gen->random, 50) ? 2 : 10);
  if (is_full) width = MOST_PALETTE / 2;
  for (int kind = 0; kind < kind_count(puzzle); kind++) {
    struct interval range = letters_of_kind(puzzle, kind);
    int length = range.most - range.least + 1;
    if (puzzle->squares[range.least].counter >= 0) continue;
    if (!is_full && random_percent(&gen->random, 12)) continue;
    for (int i = 0; i < MIN(width, length) && palette.count < MOST_PALETTE; i++) {
      int letter = puzzle->squares[range.least + (first + i) % length].value;
      if (letter != puzzle->floor && letter != puzzle->wall)
        palette.letters[palette.count++] = letter;
    }
  }
  return palette;
}

static bool is_floor(const struct rollmaze_case *c, struct point p) {
  return grid_contains(&c->grid, p) && case_square(c, p) == c->puzzle->floor;
}

// Puts the same few copies of each letter on the floor, which suits squares that go in pairs.
static void scatter_few(struct gen_state *gen, bool has_every_letter) {
  struct palette palette = pick_palette(gen, has_every_letter);
  int copies = random_between(&gen->random, 1, 2);
  for (int i = 0; i < palette.count * copies; i++)
    for (int try = 0; try < PLACING_TRIES; try++) {
      struct point p = random_square(&gen->random, gen->c);
      if (is_floor(gen->c, p) && put_square(gen->c, p, palette.letters[i / copies])) break;
    }
}

// An empty palette stands for all the free letters.
static void scatter_letters(struct gen_state *gen, const struct palette *palette, int percent) {
  struct rollmaze_case *c = gen->c;
  for (struct point p = {0, 0}; p.y < c->grid.height; p.y++)
    for (p.x = 0; p.x < c->grid.width; p.x++) {
      if (!is_floor(c, p) || !random_percent(&gen->random, percent)) continue;
      int letter = palette->count ? palette->letters[random_below(&gen->random, palette->count)]
                                  : pick_free_letter(gen);
      if (letter != c->puzzle->wall) put_square(c, p, letter);
    }
}

static bool has_free_items(const struct puzzle *puzzle) {
  return puzzle->square_count > puzzle->counted_count + 1 + (puzzle->wall != NO_SQUARE);
}

// Without a wall, the letters are all that tells one square from another.
static enum items pick_items(struct gen_state *gen) {
  int roll = random_below(&gen->random, 100);
  if (gen->puzzle->wall == NO_SQUARE && roll < 70) return MANY_ITEMS;
  if (roll < 10) return NO_ITEMS;
  if (roll < 50) return FEW_ITEMS;
  return roll < 85 ? SOME_ITEMS : roll < 96 ? MANY_ITEMS : ONE_LETTER;
}

static void add_items(struct gen_state *gen, enum items items) {
  if (!has_free_items(gen->puzzle)) return;
  if (items == ANY_ITEMS) items = pick_items(gen);
  if (items == FEW_ITEMS || items == EVERY_LETTER) scatter_few(gen, items == EVERY_LETTER);
  if (items < SOME_ITEMS) return;
  struct palette palette = {.count = 0};
  int percent = 100;
  if (items == ONE_LETTER)
    palette.letters[palette.count++] = pick_free_letter(gen);
  else if (items == SOME_ITEMS || random_percent(&gen->random, 40))
    palette = pick_palette(gen, false);
  if (items == SOME_ITEMS) percent = random_between(&gen->random, 3, 30);
  if (items == MANY_ITEMS && random_percent(&gen->random, 40))
    percent = random_between(&gen->random, 40, 90);
  scatter_letters(gen, &palette, percent);
}

struct point on_case(const struct gen_state *gen, struct point on_terrain) {
  int border = border_width(gen->puzzle);
  if (!gen->is_folded) return (struct point){on_terrain.x + border, on_terrain.y + border};
  const int rows = gen->layer_rows, fold = on_terrain.y / rows, row = on_terrain.y % rows;
  return (struct point){on_terrain.x, 2 * fold * rows + (fold % 2 ? rows - 1 - row : row)};
}

// A square between two folds is open where it joins them.
static bool is_open_on_terrain(const struct gen_state *gen, struct point p) {
  int border = border_width(gen->puzzle);
  if (!gen->is_folded)
    return grid_is_open(gen->terrain, (struct point){p.x - border, p.y - border});
  const int rows = gen->layer_rows, layer = p.y / rows, fold = layer / 2;
  p.y = fold * rows + (fold % 2 ? rows - 1 - p.y % rows : p.y % rows);
  return grid_is_open(gen->terrain, p) &&
         (layer % 2 == 0 ||
          ((p.y + 1) % rows == 0 && grid_is_open(gen->terrain, neighbour(p, SOUTH))));
}

// It picks a wall only if the terrain has no floor.
static struct point pick_open_square(struct gen_state *gen) {
  struct point p = pick_square(gen);
  for (int try = 0; try < PLACING_TRIES && !grid_is_open(gen->terrain, p); try++)
    p = pick_square(gen);
  find_open_square(gen->terrain, &p);
  return on_case(gen, p);
}

static bool is_point(struct location location, int point) {
  return location.type == AT_POINT && location.index == point;
}

static void choose_numbers(struct gen_state *gen, enum numbers numbers) {
  const struct layout *layout = &gen->puzzle->layout;
  for (int i = 0; i < layout->field_count; i++) {
    const struct field *field = &layout->fields[i];
    if (field->type == FIELD_NUMBER || field->type == FIELD_WORD)
      case_set_field(gen->c, field, pick_field_value(gen, field, numbers));
  }
  shuffle_order(gen, layout->order_length);
}

static void choose_points(struct gen_state *gen, const struct contents *contents) {
  struct rollmaze_case *c = gen->c;
  const struct layout *layout = &c->puzzle->layout;
  for (int i = 0; i < layout->point_count; i++)
    if (contents->has_ends && is_point(c->puzzle->start, i))
      c->points[i] = on_case(gen, contents->start);
    else if (contents->has_ends && is_point(c->puzzle->goal, i))
      c->points[i] = on_case(gen, contents->goal);
    else
      c->points[i] = pick_open_square(gen);
  for (int i = 0; i < layout->field_count; i++) {
    const struct field *field = &layout->fields[i];
    if (field->type != FIELD_ROW && field->type != FIELD_COLUMN) continue;
    struct interval range = field_range(layout, field, layer_size(c));
    case_set_field(c, field, clamp(case_field(c, field), range.least, range.most));
  }
}

// Replaces a square that may not stand where it does by the first free letter that may.
static void keep_promises_at(struct rollmaze_case *c, struct point p) {
  if (!grid_contains(&c->grid, p) || may_stand(c, p, case_square(c, p))) return;
  for (int i = 0; i < c->puzzle->square_count; i++)
    if (c->puzzle->squares[i].counter < 0 && put_square(c, p, c->puzzle->squares[i].value)) return;
}

static void copy_terrain(struct gen_state *gen, int wall) {
  struct rollmaze_case *c = gen->c;
  for (struct point p = {0, 0}; p.y < c->grid.height; p.y++)
    for (p.x = 0; p.x < c->grid.width; p.x++) {
      if (!is_open_on_terrain(gen, p)) case_set_square(c, p, wall);
      if (grid_is_border(&c->grid, p)) keep_promises_at(c, p);
    }
  for (int i = 0; i < c->puzzle->layout.point_count; i++) keep_promises_at(c, c->points[i]);
}

// Puts a square at `p`, or else on open ground, or else wherever it may stand. Returns where.
static struct point place(struct gen_state *gen, int square, struct point p) {
  struct rollmaze_case *c = gen->c;
  for (int try = 0; try < PLACING_TRIES; try++, p = pick_open_square(gen))
    if (put_square(c, p, square)) return p;
  for (int i = p.y * c->grid.width + p.x, left = case_area(c); left; left--, i++) {
    p = square_in_order(case_size(c), i % case_area(c));
    if (put_square(c, p, square)) break;
  }
  return p;
}

static int pick_count(struct gen_state *gen, const struct rm_squares *kind, enum items items) {
  int most = kind->most ? kind->most : kind->least + 3;
  most = clamp(size_area(gen_board_size(gen)) / 3, kind->least, most);
  if (most == kind->least || items == NO_ITEMS) return kind->least;
  if (items == EVERY_LETTER) return most;
  return pick_favouring_bounds(&gen->random, (struct interval){kind->least, most});
}

// Copies of a letter often stand side by side, as the halves of one thing must.
static void place_copies(struct gen_state *gen, int square, int count, struct point first) {
  bool are_adjacent = count > 1 && random_percent(&gen->random, count == 2 ? 70 : 20);
  for (struct point p = first; count > 0; count--) {
    p = place(gen, square, p);
    p = are_adjacent ? pick_neighbour(gen, p) : pick_open_square(gen);
  }
}

// Places the squares that have a count, and a start and a goal even if they have none.
static void place_counted(struct gen_state *gen, const struct contents *contents) {
  const struct puzzle *puzzle = gen->puzzle;
  unsigned missing = IS_START | IS_GOAL;
  for (int i = 0; i < puzzle->square_count; i++) {
    const struct square *square = &puzzle->squares[i];
    unsigned roles = square->roles & missing;
    if (square->counter < 0 && !roles) continue;
    int count = pick_count(gen, square_kind(puzzle, square->value), contents->items);
    struct point p = pick_open_square(gen);
    if (roles && contents->has_ends)
      p = on_case(gen, roles & IS_START ? contents->start : contents->goal);
    place_copies(gen, square->value, MAX(count, roles != 0), p);
    missing &= ~roles;
  }
}

static void clear_round_start(struct rollmaze_case *c) {
  struct point start = BEFORE_GRID;
  if (!location_next(c, c->puzzle->start, &start)) return;
  for (struct point p = {0, start.y - 1}; p.y <= start.y + 1; p.y++)
    for (p.x = start.x - 1; p.x <= start.x + 1; p.x++)
      if (grid_contains(&c->grid, p) && case_square(c, p) == c->puzzle->wall)
        put_square(c, p, c->puzzle->floor);
}

bool mend_promises(struct gen_state *gen) {
  if (gen_is_valid(gen)) return true;
  clear_round_start(gen->c);
  return gen_is_valid(gen);
}

// On any but a tiny board, scattered walls shut some goal in, and then there is no answer. So most
// boards have such pockets filled, and a few have no start.
static void suit_flood(struct gen_state *gen, const struct contents *contents) {
  struct rollmaze_case *c = gen->c;
  const struct puzzle *puzzle = c->puzzle;
  struct point start = BEFORE_GRID;
  const int roll = contents->has_ends ? 99 : random_below(&gen->random, 100), area = case_area(c);
  if (puzzle->wall == NO_SQUARE || !location_next(c, puzzle->start, &start) ||
      (roll >= 3 && roll < 25))
    return;
  const int source = case_square(c, start);
  int *times = gen_scratch(gen, 2 * (size_t)area * sizeof *times);
  flood_from(c, source, puzzle->wall, times, times + area);
  for (int i = 0; i < area; i++)
    if (roll < 3 ? c->squares[i] == source
                 : !times[i] && square_has_role(puzzle, c->squares[i], IS_GOAL))
      put_square(c, square_in_order(case_size(c), i), puzzle->wall);
}

// What does not depend on the size is picked first, so that the same random numbers give a small
// terrain and a large one the same contents. A puzzle that has no wall gets another letter in the
// walls' places.
bool populate(struct gen_state *gen, const struct contents *contents) {
  struct rollmaze_case *c = gen->c;
  if (gen->terrain == &c->grid) {
    scatter_marks(gen);
    return true;
  }
  const int width = gen->terrain->width + 2 * border_width(c->puzzle);
  case_reset(c, (struct point){width, gen->layer_rows * gen->layers}, c->puzzle->floor);
  case_set_layers(c, gen->layers);
  int wall = c->puzzle->wall == NO_SQUARE ? pick_free_letter(gen) : c->puzzle->wall;
  choose_numbers(gen, contents->numbers);
  choose_points(gen, contents);
  copy_terrain(gen, wall);
  add_items(gen, contents->items);
  place_counted(gen, contents);
  if (c->puzzle->description->objective == RM_GREATEST_COST) suit_flood(gen, contents);
  return mend_promises(gen);
}

bool populate_from_seed(struct gen_state *gen, const struct contents *contents, uint64_t seed) {
  struct random outer = gen->random;
  gen->random = random_stream(seed, 1);
  bool is_valid = populate(gen, contents);
  gen->random = outer;
  return is_valid;
}
