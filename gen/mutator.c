#include "gen/mutator.h"

#include "model/edit.h"

// From 1 to `most`, with each doubling as likely as the next.
static int pick_scale(struct random *random, int most) {
  const int bits = random_below(random, 32 - __builtin_clz((unsigned)most));
  const int scale = random_between(random, 1 << bits, (2 << bits) - 1);
  return MIN(scale, most);
}

static struct point pick_extent(struct random *random, const struct rollmaze_case *c) {
  const int width = pick_scale(random, c->grid.width);
  return (struct point){width, pick_scale(random, c->grid.height)};
}

// Squares that have a count stay where they are.
static void copy_square(struct rollmaze_case *c, struct point to,
                        const struct rollmaze_case *source, struct point from) {
  if (grid_contains(&c->grid, to) && grid_contains(&source->grid, from) && !has_count(source, from))
    edit_fill(c, to, (struct point){1, 1}, case_square(source, from));
}

// What has made a counter rise in one place may do so in another.
static void copy_block(struct rollmaze_case *c, const struct rollmaze_case *parent,
                       struct random *random) {
  const struct point size = pick_extent(random, c), from = random_square(random, c);
  const struct point to = random_square(random, c);
  for (int y = 0; y < size.y; y++)
    for (int x = 0; x < size.x; x++)
      copy_square(c, (struct point){to.x + x, to.y + y}, parent,
                  (struct point){from.x + x, from.y + y});
}

// The worst boards are often regular.
static void tile_block(struct rollmaze_case *c, const struct rollmaze_case *parent,
                       struct random *random) {
  enum { MOST_PERIOD = 6 };
  const struct point size = pick_extent(random, c), from = random_square(random, c);
  const int across = random_between(random, 1, MOST_PERIOD),
            down = random_between(random, 1, MOST_PERIOD);
  for (int y = -size.y; y < size.y; y++)
    for (int x = -size.x; x < size.x; x++)
      copy_square(c, (struct point){from.x + x, from.y + y}, parent,
                  (struct point){from.x + (x + across * MAX_SIDE) % across,
                                 from.y + (y + down * MAX_SIDE) % down});
}

static void fill_block(struct rollmaze_case *c, struct random *random) {
  const struct point model = random_square(random, c), size = pick_extent(random, c);
  const int square = has_count(c, model) ? c->puzzle->floor : case_square(c, model);
  edit_fill(c, random_square(random, c), size, square);
}

// New lines repeat those beside them, so that corridors and walls go on through.
static bool resize(struct rollmaze_case *c, const struct rollmaze_case *parent,
                   struct random *random) {
  struct splice splice = {.axis = (enum axis)random_below(random, (int)axis_count(parent->puzzle))};
  const int lines = line_count(parent, splice.axis);
  splice.change = random_percent(random, 80) ? pick_scale(random, lines) : -1;
  splice.start = random_below(random, lines);
  if (!splice_fits(parent, splice)) splice.change = 1;
  if (!splice_fits(parent, splice)) return false;
  edit_splice(c, parent, splice);
  const struct point step = {splice.axis == COLUMNS ? splice.change : 0,
                             splice.axis == ROWS ? splice.change : 0};
  for (struct point p = {0, 0}; p.y < c->grid.height && splice.change > 0; p.y++)
    for (p.x = 0; p.x < c->grid.width; p.x++) {
      const int line = (splice.axis == COLUMNS ? p.x : p.y) - splice.start;
      if (line >= 0 && line < splice.change)
        copy_square(c, p, c, (struct point){p.x + step.x, p.y + step.y});
    }
  return true;
}

// Single squares do little to a large board, so it gets more of them at a time.
void mutate(struct rollmaze_case *c, const struct rollmaze_case *parent, struct random *random) {
  const int choice = random_below(random, 100);
  if (choice < 10 && resize(c, parent, random)) return;
  case_copy(c, parent);
  if (choice >= 85)
    copy_block(c, parent, random);
  else if (choice >= 75)
    tile_block(c, parent, random);
  else if (choice >= 65)
    fill_block(c, random);
  else
    for (int edits = pick_scale(random, 4 + MIN(case_area(c) / 128, 60)); edits; edits--)
      edit_at_random(c, random);
}
