// The ends of every range: the thinnest and largest shapes, with marks in corners, on the border
// and side by side.
#include "gen/family.h"

static int draw_side(struct draft *draft, int least, int most) {
  switch (random_below(&draft->random, 10)) {
  case 0:
  case 1: return least;
  case 2:
  case 3: return MIN(least + 1, most);
  case 4: return MAX(most - 1, least);
  case 5: return random_between(&draft->random, least, most);
  default: return most;
  }
}

static void draw_terrain(struct draft *draft) {
  struct point size = draft_size(draft);
  int kind = draft->density == ANY_DENSITY ? random_below(&draft->random, 16) : -1;
  if (kind == 0)
    scatter_walls(draft, 100);
  else if (kind == 1 || kind == 2) // only a rim, one or two squares wide
    fill_box(&draft->c->grid, (struct point){kind, kind},
             (struct point){size.x - 1 - kind, size.y - 1 - kind}, false);
  else if (kind < 9)
    scatter_walls(draft, draw_density(draft, 1, 25));
}

enum spot { CORNER, BORDER, BESIDE_LAST, SPOTS };

static struct point draw_spot(struct draft *draft, enum spot spot, struct point last) {
  if (spot == BESIDE_LAST)
    return neighbour(last, (enum direction)random_below(&draft->random, DIRECTIONS));
  struct point corner = draw_corner(draft);
  if (spot == CORNER) return corner;
  struct point p = draw_square(draft);
  if (random_percent(&draft->random, 50)) return (struct point){corner.x, p.y};
  return (struct point){p.x, corner.y};
}

static bool paint_edge(struct draft *draft) {
  struct rollmaze_case *c = draft->c;
  int width = draw_side(draft, draft->smallest.x, draft->largest.x);
  int height = draw_side(draft, draft->smallest.y, draft->largest.y);
  if (!draft_begin(draft, roomy_size(draft, (struct point){width, height}), true)) return false;
  draw_terrain(draft);

  int usual = random_below(&draft->random, SPOTS);
  struct point last = draw_corner(draft);
  for (int turn = 0; turn < c->puzzle->mark_count; turn++) {
    int mark = mark_in_turn(c, turn), spot = usual;
    if (random_percent(&draft->random, 30)) spot = random_below(&draft->random, SPOTS);
    if (!put_mark(draft, mark, draw_spot(draft, (enum spot)spot, last)) &&
        !put_mark(draft, mark, draw_spot(draft, BORDER, last)))
      drop_mark_near(draft, mark, last);
    last = c->marks[mark];
  }
  return true;
}

const struct family edge_family = {
    .name = "edge",
    .summary = "the thinnest and largest shapes; marks in corners and side by side",
    .paint = paint_edge,
    .takes_density = true,
};
