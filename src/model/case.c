#include "model/case.h"

#include "model/puzzle.h"

int case_mark_at(const struct rollmaze_case *c, struct point p) {
  for (int mark = 0; mark < c->puzzle->mark_count; mark++)
    if (same_point(c->marks[mark], p)) return mark;
  return NO_MARK;
}

static bool order_is_valid(const struct rollmaze_case *c) {
  int length = order_length(c->puzzle);
  for (int mark = 1; mark <= length; mark++)
    if (!memchr(c->order, mark, (size_t)length)) return false;
  return true;
}

bool case_is_valid(const struct rollmaze_case *c) {
  for (int mark = 0; mark < c->puzzle->mark_count; mark++)
    if (!grid_is_open(&c->grid, c->marks[mark]) || case_mark_at(c, c->marks[mark]) != mark)
      return false;
  return MAX(c->grid.width, c->grid.height) <= MAX_SIDE && order_is_valid(c);
}

bool case_fits_judge(const struct rollmaze_case *c) {
  return MAX(c->grid.width, c->grid.height) <= c->puzzle->judge_side;
}

bool case_equals(const struct rollmaze_case *a, const struct rollmaze_case *b) {
  return a->puzzle == b->puzzle && a->grid.width == b->grid.width &&
         a->grid.height == b->grid.height &&
         !memcmp(a->grid.open, b->grid.open, grid_words(&a->grid) * sizeof *a->grid.open) &&
         !memcmp(a->marks, b->marks, (size_t)a->puzzle->mark_count * sizeof *a->marks) &&
         !memcmp(a->order, b->order, (size_t)order_length(a->puzzle));
}

bool case_copy(struct rollmaze_case *to, const struct rollmaze_case *from) {
  struct grid grid = to->grid;
  if (!grid_copy(&grid, &from->grid)) return false;
  *to = *from;
  to->grid = grid;
  return true;
}

void case_free(struct rollmaze_case *c) { grid_free(&c->grid); }
