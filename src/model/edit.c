#include "model/edit.h"

#include <stdlib.h>

static int *along(struct point *p, enum axis axis) { return axis == COLUMNS ? &p->x : &p->y; }

// Gives `to` the marks and order of `from`, on a grid of walls.
static bool start_from(struct rollmaze_case *to, const struct rollmaze_case *from,
                       struct point size) {
  struct grid grid = to->grid;
  if (!grid_reset(&grid, size.x, size.y, false)) return false;
  *to = *from;
  to->grid = grid;
  return true;
}

static struct point size_after(const struct rollmaze_case *c, struct splice splice) {
  struct point size = {c->grid.width, c->grid.height};
  *along(&size, splice.axis) += splice.change;
  return size;
}

bool splice_fits(const struct rollmaze_case *c, struct splice splice) {
  struct point size = size_after(c, splice);
  if (splice.change > 0 && *along(&size, splice.axis) > c->puzzle->judge_side) return false;
  return splice.start + MAX(-splice.change, 0) <= line_count(c, splice.axis) &&
         size.x * size.y >= c->puzzle->mark_count;
}

// The nearest square to `wanted` that has no mark.
static struct point unmarked_near(const struct rollmaze_case *c, struct point wanted) {
  for (int distance = 0;; distance++)
    for (int dy = -distance; dy <= distance; dy++)
      for (int side = -1; side <= 1; side += 2) {
        struct point p = {wanted.x + side * (distance - abs(dy)), wanted.y + dy};
        if (grid_contains(&c->grid, p) && case_mark_at(c, p) == NO_MARK) return p;
      }
}

static void splice_marks(struct rollmaze_case *c, struct splice splice) {
  enum { OFF_THE_GRID = -1 };
  int end = splice.start + MAX(-splice.change, 0);
  for (int mark = 0; mark < c->puzzle->mark_count; mark++) {
    int *line = along(&c->marks[mark], splice.axis);
    if (*line >= splice.start) *line = *line < end ? OFF_THE_GRID : *line + splice.change;
  }
  for (int mark = 0; mark < c->puzzle->mark_count; mark++) {
    struct point wanted = c->marks[mark];
    if (*along(&wanted, splice.axis) != OFF_THE_GRID) continue;
    *along(&wanted, splice.axis) = splice.start;
    edit_move(c, mark, unmarked_near(c, wanted));
  }
}

bool edit_splice(struct rollmaze_case *to, const struct rollmaze_case *from, struct splice splice) {
  if (!start_from(to, from, size_after(from, splice))) return false;
  for (struct point p = {0, 0}; p.y < to->grid.height; p.y++)
    for (p.x = 0; p.x < to->grid.width; p.x++) {
      struct point source = p;
      int *line = along(&source, splice.axis);
      bool is_new = *line >= splice.start && *line < splice.start + splice.change;
      if (*line >= splice.start) *line -= splice.change;
      grid_set(&to->grid, p, is_new || grid_is_open(&from->grid, source));
    }
  splice_marks(to, splice);
  return true;
}

struct point transformed_size(const struct grid *grid, struct transform transform) {
  if (transform.transposes) return (struct point){grid->height, grid->width};
  return (struct point){grid->width, grid->height};
}

static struct point transformed(struct point p, const struct grid *grid,
                                struct transform transform) {
  if (transform.mirrors_first) p.x = grid->width - 1 - p.x;
  if (transform.transposes) p = (struct point){p.y, p.x};
  if (transform.mirrors_last) p.x = transformed_size(grid, transform).x - 1 - p.x;
  return (struct point){p.x + transform.offset.x, p.y + transform.offset.y};
}

void edit_paste(struct rollmaze_case *to, const struct rollmaze_case *from,
                struct transform transform) {
  const struct puzzle *puzzle = to->puzzle;
  const struct grid *grid = &from->grid;
  for (struct point p = {0, 0}; p.y < grid->height; p.y++)
    for (p.x = 0; p.x < grid->width; p.x++)
      grid_set(&to->grid, transformed(p, grid, transform), grid_is_open(grid, p));
  for (int mark = 0; mark < puzzle->mark_count; mark++)
    to->marks[mark] = transformed(from->marks[mark], grid, transform);
  memcpy(to->order, from->order, (size_t)order_length(puzzle));
  if (transform.mirrors_first && puzzle->mirror) puzzle->mirror(to);
  if (transform.transposes && puzzle->transpose) puzzle->transpose(to);
  if (transform.mirrors_last && puzzle->mirror) puzzle->mirror(to);
}

bool edit_border(struct rollmaze_case *to, const struct rollmaze_case *from) {
  struct point size = {from->grid.width + 2, from->grid.height + 2};
  if (!start_from(to, from, size)) return false;
  edit_paste(to, from, (struct transform){.offset = {1, 1}});
  return true;
}

bool edit_mirror(struct rollmaze_case *to, const struct rollmaze_case *from) {
  if (!start_from(to, from, (struct point){from->grid.width, from->grid.height})) return false;
  edit_paste(to, from, (struct transform){.mirrors_first = true});
  return true;
}

void edit_fill(struct rollmaze_case *c, struct point corner, struct point size, bool open) {
  for (struct point p = corner; p.y < MIN(corner.y + size.y, c->grid.height); p.y++)
    for (p.x = corner.x; p.x < MIN(corner.x + size.x, c->grid.width); p.x++)
      grid_set(&c->grid, p, open);
  for (int mark = 0; mark < c->puzzle->mark_count; mark++) grid_set(&c->grid, c->marks[mark], true);
}

void edit_move(struct rollmaze_case *c, int mark, struct point square) {
  int other = case_mark_at(c, square);
  if (other != NO_MARK) c->marks[other] = c->marks[mark];
  c->marks[mark] = square;
  grid_set(&c->grid, square, true);
}

void edit_swap_order(struct rollmaze_case *c, int i, int j) {
  uint8_t held = c->order[i];
  c->order[i] = c->order[j];
  c->order[j] = held;
}

struct point random_square(struct random *random, const struct rollmaze_case *c) {
  int x = random_below(random, c->grid.width);
  return (struct point){x, random_below(random, c->grid.height)};
}

void edit_at_random(struct rollmaze_case *c, struct random *random) {
  enum { CLEAR, WALL, JUMP, NUDGE, TRADE, REORDER };
  int mark = random_below(random, c->puzzle->mark_count), length = order_length(c->puzzle);
  struct point square = random_square(random, c);
  int kind = random_below(random, length ? REORDER + 1 : REORDER);
  if (kind == NUDGE)
    square = neighbour(c->marks[mark], (enum direction)random_below(random, DIRECTIONS));
  if (kind == TRADE) square = c->marks[random_below(random, c->puzzle->mark_count)];

  if (kind == CLEAR || kind == WALL)
    edit_fill(c, square, (struct point){1, 1}, kind == CLEAR);
  else if (kind == REORDER)
    edit_swap_order(c, MAX(mark - 1, 0), random_below(random, length));
  else if (grid_contains(&c->grid, square))
    edit_move(c, mark, square);
}

struct random random_for_case(const struct rollmaze_case *c) {
  struct random random = {(uint64_t)c->grid.width};
  for (size_t i = 0; i < grid_words(&c->grid); i++)
    random = random_stream(random.state, c->grid.open[i]);
  for (int mark = 0; mark < c->puzzle->mark_count; mark++)
    random = random_stream(random.state, grid_index(&c->grid, c->marks[mark]));
  return random;
}
