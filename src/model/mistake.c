#include "model/mistake.h"

// Replaces the squares of one letter, but for the `spared`th in reading order, counted from 1.
static void misread_squares(struct rollmaze_case *c, const struct mistake *mistake) {
  const int replacement = mistake->kind == READS_AS_WALL ? c->puzzle->wall : c->puzzle->floor;
  int spared = mistake->kind == READS_ONLY_FIRST;
  if (mistake->kind == READS_ONLY_LAST) spared = case_count(c, mistake->square);
  for (struct point p = {0, 0}; p.y < c->grid.height; p.y++)
    for (p.x = 0; p.x < c->grid.width; p.x++)
      if (case_square(c, p) == mistake->square && --spared != 0) case_set_square(c, p, replacement);
}

// The rules may rely on a number's range, for instance to index an array.
static void misread_number(struct rollmaze_case *c, const struct field *field, int change) {
  struct interval range = field_range(&c->puzzle->layout, field, layer_size(c));
  case_set_field(c, field, MAX(range.least, MIN(case_field(c, field) + change, range.most)));
}

static bool swap_sides(struct rollmaze_case *to, const struct rollmaze_case *from) {
  int width = from->grid.width, height = from->grid.height;
  case_copy_fields(to, from);
  if (!case_reset(to, (struct point){height, width}, from->puzzle->floor)) return false;
  for (int i = 0; i < width * height; i++)
    case_set_square(to, (struct point){i % height, i / height},
                    case_square(from, (struct point){i % width, i / width}));
  return true;
}

const struct rollmaze_case *misread_case(const struct mistake *mistake,
                                         const struct rollmaze_case *c,
                                         struct rollmaze_case *spare) {
  switch (mistake->kind) {
  case READS_AS_FLOOR:
  case READS_AS_WALL:
  case READS_ONLY_FIRST:
  case READS_ONLY_LAST:
    if (!case_copy(spare, c)) return NULL;
    misread_squares(spare, mistake);
    return spare;
  case MISREADS_NUMBER:
    if (!case_copy(spare, c)) return NULL;
    misread_number(spare, &c->puzzle->layout.fields[mistake->field], mistake->change);
    return spare;
  case SWAPS_SIDES: return swap_sides(spare, c) ? spare : NULL;
  default: return c;
  }
}
