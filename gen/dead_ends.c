// The dead-ends family has a maze with its ends far apart, and pickups that no route needs in its
// dead ends. A search carries every set of them through the whole maze, and a program that thinks
// it must fetch them goes wrong.
#include "gen/dig.h"
#include "gen/family.h"
#include "gen/populate.h"
#include "model/edit.h"

enum { MOST_PICKUPS = 32 };

// Whether the walker would carry something else if this move took it onto the letter, and not onto
// floor.
static bool changes_carried(struct gen_state *gen, struct state start, int move, int letter) {
  struct rollmaze_case *c = gen->c;
  struct state plain = start, other = start;
  if (rules_step(solver_begin(&gen->solver, c), &plain, move, 0) == RM_ILLEGAL ||
      same_point(plain.at, start.at) || case_square(c, plain.at) != c->puzzle->floor ||
      !put_square(c, plain.at, letter))
    return false;
  bool is_legal = rules_step(solver_begin(&gen->solver, c), &other, move, 0) != RM_ILLEGAL;
  case_set_square(c, plain.at, c->puzzle->floor);
  return is_legal && memcmp(plain.carried, other.carried, sizeof plain.carried) != 0;
}

// A description does not say which letters are pickups, so each is tried beside the start.
static int list_pickups(struct gen_state *gen, int pickups[MOST_PICKUPS]) {
  const struct puzzle *puzzle = gen->puzzle;
  struct state start;
  if (rules_next_start(solver_begin(&gen->solver, gen->c), &BEFORE_GRID, &start) == RM_ILLEGAL)
    return 0;
  int count = 0;
  for (int i = 1; i < puzzle->square_count && count < MOST_PICKUPS; i++) {
    int letter = puzzle->squares[i].value, move = 0, most = square_kind(puzzle, letter)->most;
    if (letter == puzzle->wall || puzzle->squares[i].roles & (IS_START | IS_GOAL) ||
        (most && case_count(gen->c, letter) >= most))
      continue;
    while (move < puzzle->move_count && !changes_carried(gen, start, move, letter)) move++;
    if (move < puzzle->move_count) pickups[count++] = letter;
  }
  return count;
}

static bool is_dead_end(const struct grid *terrain, struct point p) {
  int exits = 0;
  for (enum direction direction = 0; direction < DIRECTIONS; direction++)
    exits += grid_is_open(terrain, neighbour(p, direction));
  return exits == 1 && grid_is_open(terrain, p);
}

// It goes outwards from the corner, so that every pickup can be had early. A letter whose count is
// limited goes in at most that often.
static void fill_dead_ends(struct gen_state *gen, struct point corner, int copies) {
  struct rollmaze_case *c = gen->c;
  struct point size = gen_board_size(gen);
  int pickups[MOST_PICKUPS], count = list_pickups(gen, pickups), placed = 0;
  for (int i = 0; i < count; i++) {
    int most = square_kind(c->puzzle, pickups[i])->most;
    if (most) copies = MIN(copies, most - case_count(c, pickups[i]));
  }
  for (int far = 0; far < size.x + size.y; far++)
    for (int x = MAX(far - size.y + 1, 0); x <= MIN(far, size.x - 1) && placed < count * copies;
         x++) {
      struct point p = {abs(corner.x - x), abs(corner.y - (far - x))};
      if (!is_dead_end(gen->terrain, p)) continue;
      p = on_case(gen, p);
      if (is_vacant(c, p)) placed += put_square(c, p, pickups[placed % count]);
    }
}

static bool make_dead_ends(struct gen_state *gen) {
  if (!gen_begin_terrain(gen, pick_size(gen), false)) return false;
  struct dig_plan plan = {.root = pick_corner(gen), .turn_chance = 100};
  struct contents contents = {
      .items = NO_ITEMS, .has_ends = true, .start = plan.root, .goal = dig(gen, &plan)};
  if (!populate(gen, &contents)) return false;
  fill_dead_ends(gen, plan.root,
                 random_percent(&gen->random, 50) ? random_between(&gen->random, 1, 3)
                                                  : case_area(gen->c));
  return gen_is_valid(gen);
}

const struct family dead_ends_family = {
    .name = "dead-ends",
    .summary = "a maze with pickups, such as keys, in its dead ends",
    .make = make_dead_ends,
    .needs_wall = true,
};
