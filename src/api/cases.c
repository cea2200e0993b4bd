// The public API's cases: making one from arrays, and reading any.
#include "rollmaze.h"

#include <stdlib.h>

#include "format/alphabet.h"
#include "model/promises.h"
#include "model/rules.h"
#include "puzzles/list.h"

#define REFUSE(own, ...) (error_set(&(own)->error, STATUS_BAD_INPUT, __VA_ARGS__), false)

// What rollmaze_case_new makes. While it is empty, its case has no puzzle and no size.
struct own_case {
  struct rollmaze_case c;
  struct puzzle puzzle;
  struct rollmaze_error error;
};

static struct own_case *own_case_of(rollmaze_case *c) { return (struct own_case *)c; }

rollmaze_case *rollmaze_case_new(void) {
  struct own_case *own = calloc(1, sizeof *own);
  return own ? &own->c : NULL;
}

void rollmaze_case_free(rollmaze_case *c) {
  if (c) case_free(c);
  free(c);
}

const rollmaze_error *rollmaze_case_error(rollmaze_case *c) { return &own_case_of(c)->error; }

static bool set_puzzle(struct own_case *own, const char *name) {
  int index = name ? builtin_named(name) : -1;
  if (index < 0)
    return !error_set(&own->error, STATUS_UNSUPPORTED, "there is no puzzle '%.40s'",
                      name ? name : "");
  own->c.puzzle = &own->puzzle;
  return own->puzzle.description == builtin_descriptions[index] ||
         !puzzle_from(&own->puzzle, builtin_descriptions[index], &own->error);
}

// How many of the array's fields one field of the layout takes.
static int value_count(const struct layout *layout, const struct field *field) {
  return field->type == FIELD_ORDER ? layout->order_length
                                    : field_is_variable(field) || field->type == FIELD_LAYERS;
}

static bool set_size(struct own_case *own, struct point size) {
  struct point smallest = own->puzzle.layout.smallest;
  if (size.y < smallest.y || size.y > MAX_SIDE)
    return REFUSE(own, "rows is %d; expected %d to %d", size.y, smallest.y, MAX_SIDE);
  if (size.x < smallest.x || size.x > MAX_SIDE)
    return REFUSE(own, "columns is %d; expected %d to %d", size.x, smallest.x, MAX_SIDE);
  if (own->puzzle.layout.is_square && size.x != size.y)
    return REFUSE(own, "columns is %d; expected %d, as the grid is square", size.x, size.y);
  own->c.grid.width = size.x;
  own->c.grid.height = size.y;
  return true;
}

// Until now, the case's height has been that of one layer.
static bool make_room(struct own_case *own) {
  struct point size = case_size(&own->c);
  if (!is_within_capacity(size, case_layers(&own->c)))
    return REFUSE(own, "the layers have more than %d squares in all", MAX_SIDE * MAX_SIDE);
  size.y *= case_layers(&own->c);
  return case_reset(&own->c, size, own->puzzle.floor) || !error_no_memory(&own->error);
}

static bool set_order(struct own_case *own, const int *letters) {
  const struct layout *layout = &own->puzzle.layout;
  for (int i = 0; i < layout->order_length; i++) {
    int position = layout->order_length;
    while (position && layout->order[position - 1] != letters[i]) position--;
    if (!position || memchr(own->c.order, position, (size_t)i))
      return REFUSE(own, "letter %d of the order is %s; expected each of %s once", i + 1,
                    position ? "a repeat" : "unknown", layout->order);
    own->c.order[i] = (uint8_t)position;
  }
  return true;
}

static bool set_number(struct own_case *own, const struct field *field, int value) {
  struct interval range = field_range(&own->puzzle.layout, field, case_size(&own->c));
  if (value < range.least || value > range.most)
    return REFUSE(own, "%s is %d; expected %d to %d", field->name, value, range.least, range.most);
  case_set_field(&own->c, field, value);
  return true;
}

static bool set_fields(struct own_case *own, const int *values, size_t count) {
  const struct layout *layout = &own->puzzle.layout;
  size_t wanted = 0;
  for (const struct field *field = layout->fields; field < fields_end(layout); field++)
    wanted += (size_t)value_count(layout, field);
  if (count != wanted)
    return REFUSE(own, "field_count is %zu; expected %zu for %s", count, wanted, own->puzzle.name);
  for (const struct field *field = layout->fields; field < fields_end(layout); field++) {
    if (!value_count(layout, field)) continue;
    if (!(field->type == FIELD_ORDER ? set_order(own, values) : set_number(own, field, *values)))
      return false;
    values += value_count(layout, field);
  }
  return true;
}

static bool refuse_square(struct own_case *own, struct point p, int value) {
  bool has_letters = own->puzzle.layout.grid_style != NUMBER_GRID;
  if (has_letters && value >= ' ' && value <= '~')
    return REFUSE(own, "row %d, column %d: '%c' is not a square of %s", p.y, p.x, value,
                  own->puzzle.name);
  return REFUSE(own, "row %d, column %d: %d is not a square of %s, whose squares are %s", p.y, p.x,
                value, own->puzzle.name, has_letters ? "letters" : "numbers");
}

static bool check_counts(struct own_case *own, const int counts[MAX_COUNTED]) {
  const struct puzzle *puzzle = &own->puzzle;
  for (int i = 0; i < puzzle->counted_count; i++) {
    const struct rm_squares *kind = square_kind(puzzle, puzzle->counted[i]);
    bool are_few = counts[i] < kind->least;
    if (are_few || (kind->most && counts[i] > kind->most))
      return REFUSE(own, "the grid has %d of %s (the %s square); expected at %s %d", counts[i],
                    square_name(puzzle, puzzle->counted[i]).text, kind->name,
                    are_few ? "least" : "most", are_few ? kind->least : kind->most);
  }
  return true;
}

static bool set_squares(struct own_case *own, const int *values) {
  struct rollmaze_case *c = &own->c;
  int counts[MAX_COUNTED] = {0};
  for (struct point p = {0, 0}; p.y < c->grid.height; p.y++)
    for (p.x = 0; p.x < c->grid.width; p.x++, values++) {
      const int value = square_for_number(c->puzzle, *values);
      const struct square *square = puzzle_square(c->puzzle, value);
      if (!square) return refuse_square(own, p, *values);
      const char *broken = square_broken_promise(c, p, value);
      if (broken)
        return REFUSE(own, "row %d, column %d: %s breaks a promise: %s", p.y, p.x,
                      square_name(c->puzzle, value).text, broken);
      case_set_square(c, p, value);
      if (square->counter >= 0) counts[square->counter]++;
    }
  return check_counts(own, counts);
}

static bool check_promises(struct own_case *own) {
  SCOPED(rules) rules = {0};
  rules_open(&rules, &own->c);
  const char *broken = case_broken_promise(&rules);
  own->error = rules.error;
  return !own->error.status && (!broken || REFUSE(own, "the case breaks a promise: %s", broken));
}

rollmaze_status rollmaze_case_set(rollmaze_case *c, const char *puzzle, int rows, int columns,
                                  const int *squares, const int *fields, size_t field_count) {
  struct own_case *own = own_case_of(c);
  if (set_puzzle(own, puzzle) && set_size(own, (struct point){columns, rows}) &&
      set_fields(own, fields, field_count) && make_room(own) && set_squares(own, squares) &&
      check_promises(own))
    return ROLLMAZE_OK;
  c->puzzle = NULL;
  c->grid.width = c->grid.height = 0;
  return (rollmaze_status)own->error.status;
}

const char *rollmaze_case_puzzle(const rollmaze_case *c) {
  return c->puzzle ? c->puzzle->name : "";
}

int rollmaze_case_rows(const rollmaze_case *c) { return c->puzzle ? layer_size(c).y : 0; }
int rollmaze_case_columns(const rollmaze_case *c) { return c->grid.width; }

int rollmaze_case_square(const rollmaze_case *c, int row, int column) {
  struct point p = {column, row};
  return grid_contains(&c->grid, p) ? rm_number_on(case_square(c, p)) : -1;
}

size_t rollmaze_case_fields(const rollmaze_case *c, int *fields, size_t size) {
  if (!c->puzzle) return 0;
  const struct layout *layout = &c->puzzle->layout;
  size_t count = 0;
  for (const struct field *field = layout->fields; field < fields_end(layout); field++)
    for (int i = 0; i < value_count(layout, field); i++, count++)
      if (count < size)
        fields[count] =
            field->type == FIELD_ORDER ? layout->order[c->order[i] - 1] : case_field(c, field);
  return count;
}
