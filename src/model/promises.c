#include "model/promises.h"

#include "model/rules.h"

static bool is_end_at(const struct rollmaze_case *c, struct location end, enum location_type type,
                      struct point p) {
  return end.type == type && same_point(location_point(c, end), p);
}

// Looks at those of the start and the goal that are of this type and lie at `p`.
static const char *under_ends(const struct rollmaze_case *c, enum location_type type,
                              struct point p, int square) {
  const struct puzzle *puzzle = c->puzzle;
  if (is_end_at(c, puzzle->start, type, p) && !square_has_role(puzzle, square, MAY_BE_UNDER_START))
    return "the start is not on such a square";
  if (is_end_at(c, puzzle->goal, type, p) && !square_has_role(puzzle, square, MAY_BE_UNDER_GOAL))
    return "the goal is not on such a square";
  return NULL;
}

const char *square_broken_promise(const struct rollmaze_case *c, struct point p, int square) {
  if (!grid_is_border(&c->grid, p)) return NULL;
  if (!square_has_role(c->puzzle, square, MAY_BE_BORDER)) return "the border has no such square";
  return under_ends(c, AT_CORNER, p, square);
}

bool may_stand(const struct rollmaze_case *c, struct point p, int square) {
  return !square_broken_promise(c, p, square) && !under_ends(c, AT_POINT, p, square);
}

const char *case_broken_promise(struct rules *rules) {
  const struct rollmaze_case *c = rules->c;
  const struct puzzle *puzzle = c->puzzle;
  const struct location ends[] = {puzzle->start, puzzle->goal};
  if (!location_next(c, puzzle->start, &BEFORE_GRID)) {
    if (puzzle->description->objective != RM_GREATEST_COST) return "there is a start";
    if (!count_goal_squares(c)) return "there is a start or a goal";
  }
  for (size_t i = 0; i < COUNT_OF(ends); i++) {
    if (ends[i].type != AT_POINT) continue;
    struct point p = location_point(c, ends[i]);
    const char *broken = under_ends(c, AT_POINT, p, case_square(c, p));
    if (broken) return broken;
  }
  if (puzzle->description->distinct_ends &&
      same_point(location_point(c, ends[0]), location_point(c, ends[1])))
    return "the start and the goal are different squares";
  return rules_broken_promise(rules);
}

static bool fields_are_valid(const struct rollmaze_case *c) {
  const struct layout *layout = &c->puzzle->layout;
  if (case_layers(c) < layout->layers.least || c->grid.height % case_layers(c)) return false;
  struct point size = layer_size(c);
  if (size.x < layout->smallest.x || size.y < layout->smallest.y ||
      !is_within_capacity(size, case_layers(c)))
    return false;
  if (layout->is_square && size.x != size.y) return false;
  // A file could not say that a fixed side is any other.
  if ((!layout->states_columns && layout->smallest.x == layout->largest.x &&
       size.x > layout->largest.x) ||
      (!layout->states_rows && layout->smallest.y == layout->largest.y &&
       size.y > layout->largest.y))
    return false;
  for (const struct field *field = layout->fields; field < fields_end(layout); field++) {
    if (!field_is_variable(field)) continue;
    struct interval range = field_range(layout, field, size);
    if (case_field(c, field) < range.least || case_field(c, field) > range.most) return false;
  }
  for (int letter = 1; letter <= layout->order_length; letter++)
    if (!memchr(c->order, letter, (size_t)layout->order_length)) return false;
  return true;
}

static bool marks_are_valid(const struct rollmaze_case *c) {
  for (int mark = 0; mark < c->puzzle->mark_count; mark++)
    if (!grid_is_open(&c->grid, c->marks[mark]) || case_mark_at(c, c->marks[mark]) != mark)
      return false;
  return true;
}

static bool squares_are_valid(const struct rollmaze_case *c) {
  const struct puzzle *puzzle = c->puzzle;
  int counts[MAX_COUNTED] = {0};
  for (struct point p = {0, 0}; p.y < c->grid.height; p.y++)
    for (p.x = 0; p.x < c->grid.width; p.x++) {
      const struct square *square = puzzle_square(puzzle, case_square(c, p));
      if (!square || (grid_is_border(&c->grid, p) && square_broken_promise(c, p, square->value)))
        return false;
      if (square->counter >= 0) counts[square->counter]++;
    }
  for (int i = 0; i < puzzle->counted_count; i++) {
    const struct rm_squares *kind = square_kind(puzzle, puzzle->counted[i]);
    if (counts[i] < kind->least || (kind->most && counts[i] > kind->most)) return false;
  }
  return true;
}

bool case_is_valid_by(struct rules *rules, const struct rollmaze_case *c) {
  rules_open(rules, c);
  return fields_are_valid(c) && (is_packed(c) ? marks_are_valid(c) : squares_are_valid(c)) &&
         !case_broken_promise(rules) && !rules->error.status;
}

bool case_is_valid(const struct rollmaze_case *c) {
  SCOPED(rules) rules = {0};
  return case_is_valid_by(&rules, c);
}
