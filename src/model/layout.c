#include "model/layout.h"

#include <stdlib.h>

#include "base/text.h"

#define BLANKS " \t\r\n"
#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define DIGITS "0123456789"

struct parser {
  struct layout *layout;
  const char *word, *at, *end; // the field that is being parsed, and how far it has been read
  bool starts_line;
  int empty_lines; // since the last field
  struct rollmaze_error *error;
};

PRINTF_LIKE(2, 3) static bool refuse(const struct parser *p, const char *format, ...) {
  char cause[160];
  FORMAT_INTO(cause, sizeof cause, format);
  if (p->word == p->end)
    error_set(p->error, STATUS_BAD_INPUT, ".layout: %s", cause);
  else
    error_set(p->error, STATUS_BAD_INPUT, ".layout: '%.*s': %s", (int)MIN(p->end - p->word, 60),
              p->word, cause);
  return false;
}

static bool parse_constant(struct parser *p, int *number) {
  size_t digits = strspn(p->at, DIGITS);
  if (digits < 1 || digits > 9) return refuse(p, "expected a range such as 0..30 or 1..rows-1");
  *number = (int)strtol(p->at, NULL, 10);
  p->at += digits;
  return true;
}

static bool parse_bound(struct parser *p, struct bound *bound) {
  if (skip_prefix(&p->at, "rows") || skip_prefix(&p->at, "side"))
    bound->base = FROM_ROWS;
  else if (skip_prefix(&p->at, "columns"))
    bound->base = FROM_COLUMNS;
  else
    return parse_constant(p, &bound->offset);

  if (!(bound->base == FROM_ROWS ? p->layout->largest.y : p->layout->largest.x))
    return refuse(p, "a range can use only a side that comes before it");
  int sign = skip_prefix(&p->at, "-") ? -1 : skip_prefix(&p->at, "+");
  if (sign && !parse_constant(p, &bound->offset)) return false;
  bound->offset *= sign;
  return true;
}

// One value alone is a range too.
static bool parse_range(struct parser *p, struct field *field) {
  if (!skip_prefix(&p->at, ":"))
    return refuse(p, "expected a range after the name, as in '%s:1..9'", field->name);
  if (!parse_bound(p, &field->least)) return false;
  field->most = field->least;
  if (skip_prefix(&p->at, "..")) {
    field->most = (struct bound){0};
    if (!parse_bound(p, &field->most)) return false;
  }
  return field->least.base != field->most.base || field->least.offset <= field->most.offset ||
         refuse(p, "the range is empty");
}

static bool parse_side(struct parser *p, struct field *field, bool is_stated) {
  struct layout *layout = p->layout;
  if (!parse_range(p, field)) return false;
  int least = field->least.offset, most = field->most.offset;
  if (field->least.base || field->most.base || least < 1 || most > MAX_SIDE)
    return refuse(p, "a side needs a range of plain numbers within 1..%d", MAX_SIDE);
  bool is_height = field->type != FIELD_COLUMNS, is_width = field->type != FIELD_ROWS;
  if ((is_height && layout->largest.y) || (is_width && layout->largest.x))
    return refuse(p, "that side has been given already");
  if (is_height) layout->smallest.y = least, layout->largest.y = most;
  if (is_width) layout->smallest.x = least, layout->largest.x = most;
  layout->states_rows |= is_stated && is_height;
  layout->states_columns |= is_stated && is_width;
  layout->is_square = is_height && is_width;
  return true;
}

static bool parse_coordinate(struct parser *p, struct field *field) {
  struct layout *layout = p->layout;
  char point[MAX_NAME] = "";
  const char *dot = strchr(field->name, '.');
  memcpy(point, field->name, (size_t)(dot - field->name));
  bool is_row = strcmp(dot, ".row") == 0;
  if (!is_row && strcmp(dot, ".column") != 0)
    return refuse(p, "expected '%s.row' or '%s.column'", point, point);
  if (layout_field(layout, field->name, 0)) return refuse(p, "it has been given already");
  if (!(is_row ? layout->largest.y : layout->largest.x))
    return refuse(p, "the sides must come before a point");

  field->type = is_row ? FIELD_ROW : FIELD_COLUMN;
  field->slot = layout_point(layout, point);
  if (field->slot < 0) {
    if (layout->point_count == MAX_POINTS) return refuse(p, "more than %d points", MAX_POINTS);
    field->slot = layout->point_count++;
    memcpy(layout->points[field->slot], point, sizeof point);
  }
  field->most.offset = MAX_NUMBER; // field_range keeps a point on the grid
  return p->at == p->end || parse_range(p, field);
}

static bool parse_order(struct parser *p, struct field *field) {
  struct layout *layout = p->layout;
  if (layout->order_length) return refuse(p, "there can be only one order");
  for (; *p->at && strchr(LETTERS, *p->at); p->at++) {
    if (strchr(layout->order, *p->at) || layout->order_length == MAX_ORDER)
      return refuse(p, "an order has up to %d different letters", MAX_ORDER);
    layout->order[layout->order_length++] = *p->at;
  }
  field->type = FIELD_ORDER;
  return (layout->order_length > 1 && skip_prefix(&p->at, "]")) ||
         refuse(p, "expected two or more letters between [ and ]");
}

static bool parse_words(struct parser *p, struct field *field) {
  field->type = FIELD_WORD;
  field->words = p->at;
  field->most.offset = -1;
  do {
    size_t length = strcspn(p->at, "|" BLANKS);
    for (size_t i = 0; i < length; i++)
      if (!is_visible_ascii((uint8_t)p->at[i])) return refuse(p, "words must be plain ASCII");
    if (length < 1 || length >= MAX_NAME)
      return refuse(p, "each word needs 1 to %d characters", MAX_NAME - 1);
    for (int earlier = 0; earlier <= field->most.offset; earlier++) {
      struct choice word = field_word(field, earlier);
      if ((size_t)word.length == length && memcmp(word.text, p->at, length) == 0)
        return refuse(p, "a word is there twice");
    }
    p->at += length;
    field->most.offset++;
  } while (skip_prefix(&p->at, "|"));
  return true;
}

static bool parse_value(struct parser *p, struct field *field) {
  if (skip_prefix(&p->at, ":[")) return parse_order(p, field);
  if (p->layout->number_count == MAX_NUMBERS) return refuse(p, "more than %d numbers", MAX_NUMBERS);
  field->type = FIELD_NUMBER;
  field->slot = p->layout->number_count++;
  if (memchr(p->at, '|', (size_t)(p->end - p->at)) && skip_prefix(&p->at, ":"))
    return parse_words(p, field);
  return parse_range(p, field);
}

// Makes an earlier number the count of the layers.
static bool parse_layers(struct parser *p) {
  struct layout *layout = p->layout;
  char name[MAX_NAME] = "";
  memcpy(name, p->at, (size_t)MIN(p->end - p->at, MAX_NAME - 1));
  const struct field *found = layout_field(layout, name, 0);
  if (!found || found->type != FIELD_NUMBER)
    return refuse(p, "expected the name of an earlier number after the *");
  layout->layers = (struct interval){found->least.offset, found->most.offset};
  if (found->least.base || found->most.base || layout->layers.least < 1 ||
      !is_within_capacity(layout->largest, layout->layers.most))
    return refuse(p, "layers need a range within 1..%d, and at most %d squares in all", MAX_LAYERS,
                  MAX_SIDE * MAX_SIDE);
  layout->fields[found - layout->fields].type = FIELD_LAYERS;
  layout->layers_slot = found->slot;
  p->at = p->end;
  return true;
}

static bool parse_grid(struct parser *p, struct field *field, enum grid_style style) {
  if (p->layout->grid_style) return refuse(p, "there can be only one grid");
  if (!p->layout->largest.x || !p->layout->largest.y)
    return refuse(p, "the sides must come first; put one that files leave out in brackets, as "
                     "in (rows:1..50)");
  field->type = FIELD_GRID;
  p->layout->grid_style = style;
  return !skip_prefix(&p->at, "*") || parse_layers(p);
}

static bool parse_named(struct parser *p, struct field *field, bool is_stated) {
  static const char *const sides[] = {
      [FIELD_ROWS] = "rows", [FIELD_COLUMNS] = "columns", [FIELD_SIDE] = "side"};
  static const char *const grids[] = {
      [LETTER_GRID] = "grid", [SPACED_GRID] = "spaced-grid", [NUMBER_GRID] = "number-grid"};
  for (field->type = FIELD_ROWS; field->type <= FIELD_SIDE; field->type++)
    if (strcmp(field->name, sides[field->type]) == 0) return parse_side(p, field, is_stated);
  if (!is_stated) return refuse(p, "only a side can be left out of the file");
  for (enum grid_style style = LETTER_GRID; style <= NUMBER_GRID; style++)
    if (strcmp(field->name, grids[style]) == 0) return parse_grid(p, field, style);
  return strchr(field->name, '.') ? parse_coordinate(p, field) : parse_value(p, field);
}

static bool parse_empty_line(struct parser *p) {
  const size_t blanks = strspn(p->end, BLANKS);
  if (!p->starts_line || (p->end[blanks] && !memchr(p->end, '\n', blanks)))
    return refuse(p, "it needs a line of its own: put \\n before and after it");
  return ++p->empty_lines <= MAX_EMPTY_LINES || refuse(p, "more than %d in a row", MAX_EMPTY_LINES);
}

static bool parse_field(struct parser *p) {
  struct layout *layout = p->layout;
  if (skip_prefix(&p->at, "(empty)"))
    return p->at == p->end ? parse_empty_line(p)
                           : refuse(p, "the field does not end where it should");
  struct field field = {.starts_line = p->starts_line, .empty_lines = p->empty_lines};
  bool is_stated = !skip_prefix(&p->at, "(");
  size_t length = strspn(p->at, LETTERS DIGITS "_-.");
  if (!strspn(p->at, LETTERS) || length >= MAX_NAME)
    return refuse(p, "expected a name of up to %d characters", MAX_NAME - 1);
  memcpy(field.name, p->at, length);
  p->at += length;
  if (!parse_named(p, &field, is_stated)) return false;
  if ((!is_stated && !skip_prefix(&p->at, ")")) || p->at != p->end)
    return refuse(p, "the field does not end where it should");
  if (!is_stated) return true;

  if (layout->field_count == MAX_FIELDS) return refuse(p, "more than %d fields", MAX_FIELDS);
  bool follows_grid =
      layout->field_count && layout->fields[layout->field_count - 1].type == FIELD_GRID;
  if ((field.type == FIELD_GRID || follows_grid) && !field.starts_line)
    return refuse(p, "the grid needs lines of its own: put \\n before and after it");
  layout->fields[layout->field_count++] = field;
  p->starts_line = false;
  p->empty_lines = 0;
  return true;
}

static bool check_points(const struct parser *p) {
  for (int point = 0; point < p->layout->point_count; point++) {
    int coordinates = 0;
    for (int i = 0; i < p->layout->field_count; i++) {
      const struct field *field = &p->layout->fields[i];
      coordinates +=
          (field->type == FIELD_ROW || field->type == FIELD_COLUMN) && field->slot == point;
    }
    if (coordinates != 2)
      return refuse(p, "the point '%s' needs a .row and a .column", p->layout->points[point]);
  }
  return true;
}

// A side that is neither stated nor fixed is measured on the grid, so nothing may need it earlier.
static bool check_measured_sides(const struct parser *p) {
  const struct layout *layout = p->layout;
  bool measures_rows = !layout->states_rows && layout->smallest.y < layout->largest.y;
  bool measures_columns = !layout->states_columns && layout->smallest.x < layout->largest.x;
  if (!measures_rows && !measures_columns) return true;
  if (layout->is_square) return refuse(p, "give rows and columns apart if files leave them out");
  if (layout->fields[layout->field_count - 1].type != FIELD_GRID)
    return refuse(p, "a grid whose size is not in the file must come last");
  for (int i = 0; i < layout->field_count; i++)
    if (layout->point_count || layout->fields[i].least.base || layout->fields[i].most.base)
      return refuse(p, "points and ranges cannot depend on a size that is not in the file");
  return true;
}

static bool check_whole(const struct parser *p) {
  struct layout *layout = p->layout;
  if (!layout->largest.x || !layout->largest.y)
    return refuse(p, "it needs the rows and the columns, or a side");
  if (!layout->field_count) return refuse(p, "it has no field that is in the file");
  for (const struct field *field = layout->fields; field < fields_end(layout); field++) {
    struct interval range = field_range(layout, field, layout->largest);
    if (field_is_variable(field) && range.least > range.most)
      return refuse(p, "%s has no possible value on the largest grid", field->name);
    bool goes_on = field == layout->fields + layout->header_size &&
                   (field == layout->fields || !field->starts_line);
    layout->header_size += goes_on && field_is_numeral(field);
  }
  if (layout->header_size > MAX_HEADER)
    return refuse(p, "the first line has more than %d numbers", MAX_HEADER);
  layout->last_empty_lines = p->empty_lines;
  if (has_layers(layout) &&
      (layout->point_count || layout->is_square || !layout->states_rows || !layout->states_columns))
    return refuse(p,
                  "layers need the rows and the columns in the file, and go with no side or point");
  return check_points(p) && check_measured_sides(p);
}

enum status layout_parse(struct layout *layout, const char *text, int counts_from,
                         struct rollmaze_error *error) {
  *layout = (struct layout){.counts_from = counts_from, .layers = {1, 1}, .layers_slot = -1};
  struct parser p = {.layout = layout, .end = text, .starts_line = true, .error = error};
  for (;;) {
    size_t blanks = strspn(p.end, BLANKS);
    p.starts_line |= memchr(p.end, '\n', blanks) != NULL;
    p.word = p.at = p.end + blanks;
    p.end = p.word + strcspn(p.word, BLANKS);
    if (!*p.word) return check_whole(&p) ? STATUS_OK : error->status;
    if (!parse_field(&p)) return error->status;
  }
}

const struct field *layout_field(const struct layout *layout, const char *name, int nth) {
  for (int i = 0; i < layout->field_count; i++) {
    const struct field *field = &layout->fields[i];
    if (*field->name == *name && strcmp(field->name, name) == 0 && nth-- == 0) return field;
  }
  return NULL;
}

int layout_point(const struct layout *layout, const char *name) {
  for (int point = 0; point < layout->point_count; point++)
    if (strcmp(layout->points[point], name) == 0) return point;
  return -1;
}

static int value_of(struct bound bound, struct point size) {
  return bound.offset + (bound.base == FROM_ROWS      ? size.y
                         : bound.base == FROM_COLUMNS ? size.x
                                                      : 0);
}

struct interval field_range(const struct layout *layout, const struct field *field,
                            struct point size) {
  struct interval limits = {0, MAX_NUMBER};
  if (field->type == FIELD_ROW || field->type == FIELD_COLUMN) {
    int side = field->type == FIELD_ROW ? size.y : size.x;
    limits = (struct interval){layout->counts_from, layout->counts_from + side - 1};
  }
  return (struct interval){MAX(value_of(field->least, size), limits.least),
                           MIN(value_of(field->most, size), limits.most)};
}

struct choice field_word(const struct field *field, int position) {
  const char *text = field->words;
  for (; position > 0; position--) text += strcspn(text, "|") + 1;
  return (struct choice){text, (int)strcspn(text, "|" BLANKS)};
}
