// Very long routes: one corridor, wound as tightly as it goes, with the marks at its ends.
#include "gen/dig.h"
#include "gen/family.h"

// A corridor on its way from one corner to the opposite one. It counts squares from its own.
struct climb {
  struct grid *grid;
  struct point corner, at;
  bool eastward; // the diagonal that it is on runs north-east, and not south-west
};

static struct point place_on_board(const struct climb *climb) {
  struct point p = climb->at, corner = climb->corner;
  return (struct point){corner.x ? corner.x - p.x : p.x, corner.y ? corner.y - p.y : p.y};
}

static bool go(struct climb *climb, enum direction direction) {
  struct point next = neighbour(climb->at, direction);
  if (!grid_contains(climb->grid, next)) return false;
  climb->at = next;
  grid_set(climb->grid, place_on_board(climb), true);
  return true;
}

// Away from the corner. False at the opposite one.
static bool go_out(struct climb *climb) {
  return go(climb, climb->eastward ? EAST : SOUTH) || go(climb, climb->eastward ? SOUTH : EAST);
}

// Back towards the corner. False at the end of a diagonal.
static bool go_in(struct climb *climb) {
  if (climb->eastward) return climb->at.x + 1 < climb->grid->width && go(climb, NORTH);
  return climb->at.y + 1 < climb->grid->height && go(climb, WEST);
}

// Diagonal staircases cover two thirds of a board, and turn at every square. Returns their end.
static struct point climb_staircases(struct draft *draft, struct point corner) {
  struct climb climb = {.grid = &draft->c->grid, .corner = corner};
  climb.eastward = random_percent(&draft->random, 50);
  for (int lead = random_below(&draft->random, 3); lead; lead--) go_out(&climb);
  while (go_out(&climb)) {
    if (go_in(&climb)) continue;
    go_out(&climb);
    climb.eastward = !climb.eastward;
    go_out(&climb);
  }
  return place_on_board(&climb);
}

// A corridor that goes straight on while it can is a spiral. One that keeps to its first side
// while it can runs in rows.
static bool wind(struct draft *draft, struct point corner, struct point *end) {
  struct dig_plan plan = {.root = corner, .turn_chance = random_below(&draft->random, 3)};
  bool is_spiral = random_percent(&draft->random, 33);
  int home = corner.y ? SOUTH : NORTH;
  if (random_percent(&draft->random, 50)) home = corner.x ? EAST : WEST;
  for (int heading = 0; heading < DIRECTIONS; heading++)
    for (int way = 0; way < DIRECTIONS; way++)
      plan.rank[heading][way] = is_spiral ? way != heading : (way == (home ^ 2)) - (way == home);
  return dig(draft, &plan, end);
}

// In a corridor, what a vehicle carries may follow from where it stands. So a room at the far end
// lets it change that, and marks at the near end may each cost a journey there and back.
static void place_tour(struct draft *draft, struct point near, struct point far) {
  struct rollmaze_case *c = draft->c;
  struct point size = draft_size(draft);
  struct point corner = {MAX(MIN(far.x - 1, size.x - 3), 0), MAX(MIN(far.y - 1, size.y - 3), 0)};
  fill_box(&c->grid, corner, (struct point){corner.x + 2, corner.y + 2}, true);
  bool shuttles = random_percent(&draft->random, 50);
  for (int turn = 1; turn < c->puzzle->mark_count; turn++) {
    bool is_far = shuttles ? turn % 2 : turn == c->puzzle->mark_count - 1;
    drop_mark_in_alcove(draft, mark_in_turn(c, turn), is_far ? far : near);
  }
}

static bool paint_long(struct draft *draft) {
  if (!draft_begin(draft, draw_size(draft), false)) return false;
  struct point near = draw_corner(draft), far;
  if (random_percent(&draft->random, 80))
    far = climb_staircases(draft, near);
  else if (!wind(draft, near, &far))
    return false;
  put_mark(draft, START, near);
  if (draft->c->puzzle->mark_count == 2) return put_mark(draft, mark_in_turn(draft->c, 1), far);
  place_tour(draft, near, far);
  return true;
}

const struct family long_family = {
    .name = "long",
    .summary = "very long routes, along staircases, rows or a spiral",
    .paint = paint_long,
    .fills_judge = true,
};
