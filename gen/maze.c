// Mazes, on a lattice of posts or free of one.
#include "gen/dig.h"
#include "gen/family.h"

static bool paint_maze(struct draft *draft) {
  struct point size = draw_size(draft), deepest;
  if (!draft_begin(draft, size, false)) return false;
  struct dig_plan plan = {.root = draw_corner(draft), .turn_chance = 100};
  plan.has_posts = random_percent(&draft->random, 70);
  if (!dig(draft, &plan, &deepest)) return false;
  // Breaches make loops, and so a choice of routes.
  for (int breaches = random_below(&draft->random, area_of(size) / 8 + 2); breaches; breaches--)
    grid_set(&draft->c->grid, draw_square(draft), true);
  int alcove_percent = random_below(&draft->random, 3) * 50;
  for (int mark = 0; mark < draft->c->puzzle->mark_count; mark++)
    if (mark != START && random_percent(&draft->random, alcove_percent))
      drop_mark_in_alcove(draft, mark, draw_square(draft));
    else
      drop_mark(draft, mark);
  return true;
}

const struct family maze_family = {
    .name = "maze",
    .summary = "corridors one square wide, with a few loops",
    .paint = paint_maze,
};
