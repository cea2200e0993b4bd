#include "format/fields.h"

#include "model/promises.h"

__attribute__((cold)) static bool refuse_side(struct scanner *s, const struct puzzle *puzzle,
                                              const struct field *field, int side,
                                              struct place place) {
  if (side == 0 && puzzle->description->file == RM_UNTIL_ZEROS && field->least.offset == 1)
    return refuse(s, place, "one side is 0; expected 1 to %d, or '%s' to end", MAX_SIDE,
                  closing_zeros(puzzle).text);
  if (side < field->least.offset)
    return refuse(s, place, "a side of %d is too small; expected at least %d", side,
                  field->least.offset);
  return refuse(s, place, "a side of %d%s is too large; expected at most %d", side,
                side == HUGE_NUMBER ? " or more" : "", MAX_SIDE);
}

ALWAYS_INLINE bool check_side(struct scanner *s, const struct puzzle *puzzle,
                              const struct field *field, int side, struct place place) {
  return (side >= field->least.offset && side <= MAX_SIDE) ||
         refuse_side(s, puzzle, field, side, place);
}

bool check_header_sides(struct scanner *s, const struct puzzle *puzzle,
                        const struct header *header) {
  for (int i = 0; i < puzzle->layout.header_size; i++) {
    const struct field *field = &puzzle->layout.fields[i];
    if (field_is_side(field) &&
        !check_side(s, puzzle, field, header->numbers[i], header->places[i]))
      return false;
  }
  return true;
}

bool check_header_is_no_row(struct row_parser *parser, const struct puzzle *puzzle,
                            const struct header *header) {
  struct scanner *s = parser->scanner;
  const struct layout *layout = &puzzle->layout;
  if (!puzzle->has_digit_squares || !layout->grid_style || !layout->header_size ||
      header->is_absent)
    return true;
  bool is_padded = layout->header_size == 1 && s->word.length > 1 && s->word.characters[0] == '0';
  bool must_end_line = layout->fields[layout->header_size].starts_line && !parser->runs_on;
  return !(is_padded || (must_end_line && scanner_line_goes_on(s))) ||
         refuse(s, header->places[0], "an extra row; expected the next header, of %d number%s",
                layout->header_size, plural((uint64_t)layout->header_size));
}

void note_large_side(struct scanner *s, const struct field *field, int side, struct place place) {
  if (side > field->most.offset)
    note_violation(s, place, "a side of %d is above the judge's limit of %d", side,
                   field->most.offset);
}

static bool store_number(struct row_parser *parser, const struct field *field, int number,
                         struct place place) {
  struct rollmaze_case *c = parser->c;
  if (field_is_side(field)) {
    if (!check_side(parser->scanner, c->puzzle, field, number, place)) return false;
    note_large_side(parser->scanner, field, number, place);
    if (field->type != FIELD_COLUMNS) c->grid.height = number;
    if (field->type != FIELD_ROWS) c->grid.width = number;
    return true;
  }
  struct interval range = field_range(&c->puzzle->layout, field, case_size(c));
  if (field->type == FIELD_LAYERS && number > range.most && number <= (range.most = MAX_LAYERS))
    note_violation(parser->scanner, place, "%d layers are above the judge's limit of %d", number,
                   field->most.offset);
  if (number < range.least || number > range.most)
    return refuse(parser->scanner, place, "%s is %d%s; expected %d to %d", field->name, number,
                  number == HUGE_NUMBER ? " or more" : "", range.least, range.most);
  case_set_field(c, field, number);
  return true;
}

static bool read_numeral(struct row_parser *parser, const struct field *field) {
  struct scanner *s = parser->scanner;
  int number;
  struct place place;
  if (scanner_at_number(s))
    return read_number(s, &number, &place) && store_number(parser, field, number, place);
  return scanner_word(s) &&
         refuse(s, s->word.place, "a word that is not a number; expected %s here", field->name);
}

static bool word_is(const struct word *word, struct choice choice) {
  int i = 0;
  while (i < word->length && i < choice.length && word->characters[i] == (uint8_t)choice.text[i])
    i++;
  return i == word->length && i == choice.length;
}

static bool read_choice(struct row_parser *parser, const struct field *field) {
  struct scanner *s = parser->scanner;
  if (!scanner_word(s)) return false;
  for (int i = 0; i <= field->most.offset; i++) {
    if (!word_is(&s->word, field_word(field, i))) continue;
    case_set_field(parser->c, field, i);
    return true;
  }
  struct choice last = field_word(field, field->most.offset);
  return refuse(s, s->word.place, "an unknown word for %s; expected %.*s", field->name,
                (int)MIN(last.text + last.length - field->words, 120), field->words);
}

// Moves to where the field should start.
static bool find_field(struct row_parser *parser, const struct field *field) {
  struct scanner *s = parser->scanner;
  const char *name = field->type == FIELD_ORDER ? "the order" : field->name;
  if (field == parser->c->puzzle->layout.fields) return true; // the case starts here
  if (!field->starts_line) {
    if (!scanner_line_goes_on(s))
      return refuse(s, s->place, "the line ends early; expected %s on it", name);
    check_one_space(s, "the fields of a line");
    return true;
  }
  if (!scanner_next_line(s)) return false;
  bool is_at_end = scanner_peek(s) == END_OF_INPUT;
  if (is_at_end || (field->type == FIELD_ORDER && scanner_at_number(s)))
    return refuse(s, s->place, "%s is missing; expected it here, but found %s", name,
                  is_at_end ? "the end of the input" : "a number");
  parser->runs_on |= s->line_has_word && !parser->c->puzzle->layout.grid_style;
  return true;
}

// Where rows are numbers, an extra row could pass for the lines that follow the grid. So each of
// those must end where it should, unless the file has shown that it does not keep to lines.
static bool check_line_end(struct row_parser *parser, const struct field *field) {
  struct scanner *s = parser->scanner;
  if (!parser->c->puzzle->has_digit_squares || !parser->c->puzzle->layout.grid_style ||
      parser->runs_on || !scanner_line_goes_on(s))
    return true;
  return refuse(s, s->place, "the line goes on after %s; expected a line break",
                field->type == FIELD_GRID ? "the last row" : field->name);
}

static bool read_field(struct row_parser *parser, const struct field *field) {
  if (field->type == FIELD_GRID) {
    parser->header_line = parser->scanner->place.line;
    return (is_within_capacity(case_size(parser->c), case_layers(parser->c)) ||
            refuse(parser->scanner, (struct place){parser->header_line, 1},
                   "the layers have more than %d squares in all", MAX_SIDE * MAX_SIDE)) &&
           read_grid(parser, field);
  }
  if (!find_field(parser, field)) return false;
  if (field->type == FIELD_ORDER) return read_order(parser);
  return field->type == FIELD_WORD ? read_choice(parser, field) : read_numeral(parser, field);
}

static bool check_promises(struct row_parser *parser, struct place place, struct rules *rules) {
  struct scanner *s = parser->scanner;
  rules_open(rules, parser->c);
  const char *broken = case_broken_promise(rules);
  if (rules->error.status) {
    s->error = rules->error;
    s->is_unrecoverable = true;
    return false;
  }
  return !broken || refuse(s, place, "it breaks a promise: %.160s", broken);
}

// A side that is neither stated nor fixed is 0 until the grid shows it.
static int side_before_reading(int least, int most) { return least == most ? least : 0; }

// Until the grid is read, the case's height is that of one layer.
bool read_fields(struct row_parser *parser, const struct header *header, struct rules *rules) {
  struct rollmaze_case *c = parser->c;
  const struct layout *layout = &c->puzzle->layout;
  struct place start = layout->header_size ? header->places[0] : parser->scanner->place;
  c->grid.width = side_before_reading(layout->smallest.x, layout->largest.x);
  c->grid.height = side_before_reading(layout->smallest.y, layout->largest.y);

  bool has_grid = false;
  for (int i = 0; i < layout->field_count; i++) {
    const struct field *field = &layout->fields[i];
    if (i < layout->header_size
            ? !store_number(parser, field, header->numbers[i], header->places[i])
            : !read_field(parser, field))
      return false;
    has_grid |= field->type == FIELD_GRID;
    if (i + 1 >= layout->header_size)
      parser->scanner->empty_lines_due = empty_lines_after(layout, field);
    bool ends_line = i + 1 == layout->field_count || field[1].starts_line;
    if (has_grid && ends_line && !check_line_end(parser, field)) return false;
  }
  if (!has_grid && !case_reset(c, case_size(c), c->puzzle->floor))
    return !error_no_memory(&parser->scanner->error);
  return check_counts(parser) && check_promises(parser, start, rules);
}
