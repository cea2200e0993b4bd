// The families of open country: scattered walls, none at all, and a goal that is walled in.
#include "gen/family.h"

static bool paint_scatter(struct draft *draft) {
  if (!draft_begin(draft, draw_size(draft), true)) return false;
  scatter_walls(draft, draw_density(draft, 0, 45));
  drop_marks(draft);
  return true;
}

const struct family scatter_family = {
    .name = "scatter",
    .summary = "walls and marks at random",
    .paint = paint_scatter,
    .takes_density = true,
};

// Marks that huddle together start their searches at nearly one time, which fills a queue most.
static bool paint_open(struct draft *draft) {
  if (!draft_begin(draft, draw_size(draft), true)) return false;
  struct point centre = draw_square(draft);
  int huddle = random_below(&draft->random, 3) * 45;
  for (int mark = 0; mark < draft->c->puzzle->mark_count; mark++)
    if (random_percent(&draft->random, huddle))
      drop_mark_near(draft, mark, centre);
    else
      drop_mark(draft, mark);
  return true;
}

const struct family open_family = {
    .name = "open",
    .summary = "no walls",
    .paint = paint_open,
};

// False if another mark stands where a wall should.
static bool wall_in(struct rollmaze_case *c, int mark) {
  bool sealed = true;
  for (enum direction direction = 0; direction < DIRECTIONS; direction++) {
    struct point p = neighbour(c->marks[mark], direction);
    if (!grid_contains(&c->grid, p)) continue;
    if (case_mark_at(c, p) == NO_MARK)
      grid_set(&c->grid, p, false);
    else
      sealed = false;
  }
  return sealed;
}

// With an order, the search fails at the last mark. Without one any mark may be the goal.
static bool paint_unreachable(struct draft *draft) {
  struct rollmaze_case *c = draft->c;
  if (!draft_begin(draft, draw_size(draft), true)) return false;
  int density = draw_density(draft, -10, 15);
  scatter_walls(draft, MAX(density, 0));
  drop_marks(draft);
  bool sealed = true;
  int last = c->puzzle->mark_count - 1;
  for (int turn = c->puzzle->has_order ? last : 1; turn <= last; turn++)
    sealed &= wall_in(c, mark_in_turn(c, turn));
  return sealed || !draft_is_solvable(draft);
}

const struct family unreachable_family = {
    .name = "unreachable",
    .summary = "few walls, but the goal is walled in: large searches that fail",
    .paint = paint_unreachable,
    .outcome = NEVER_SOLVABLE,
    .takes_density = true,
    .fills_judge = true,
};
