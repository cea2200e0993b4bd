#include "format/rows.h"

#include <inttypes.h>
#include <stdio.h>

#include "format/header.h"
#include "model/promises.h"

static struct place place_of(const struct row_parser *parser, int index) {
  struct place place = parser->scanner->word.place;
  if (!parser->exact_squares) return (struct place){place.line, parser->columns[index]};
  const struct rollmaze_case *c = parser->c;
  place.column += (uint64_t)index * (c->puzzle->layout.grid_style == LETTER_GRID ? 1 : 2);
  for (int x = 0; x < index && c->puzzle->has_long_squares; x++)
    place.column += strlen(square_name(c->puzzle, parser->exact_squares[x]).text) - 1;
  return place;
}

static void add_word(struct row_parser *parser) {
  const struct word *word = &parser->scanner->word;
  int i = 0;
  do { // a word is never empty
    parser->letters[parser->length] = word->characters[i];
    parser->columns[parser->length++] = word->place.column + (uint64_t)i;
  } while (++i < word->length && parser->length < MAX_WORD);
}

// A number ends a row of letters, unless digits are among them.
static bool at_header(struct row_parser *parser) {
  return !parser->c->puzzle->has_digit_squares && scanner_at_number(parser->scanner);
}

// Squares with blanks between them are read to the end of their line, so that one long row is never
// taken for two. On the header's line only the width can separate the rows.
static int most_in_row(const struct row_parser *parser, int wanted) {
  return parser->scanner->place.line == parser->header_line ? wanted : MAX_WORD;
}

// Reads one word, or a line of one-letter words.
static bool read_letters(struct row_parser *parser, int wanted, bool should_be_spaced) {
  struct scanner *s = parser->scanner;
  parser->length = 0;
  parser->holds_numbers = false;
  parser->exact_squares = NULL;
  if (!scanner_word(s)) return false;
  add_word(parser);
  if (parser->length > 1 && should_be_spaced)
    note_violation(s, place_of(parser, 0), "no blanks between the squares of a row");
  if (parser->length > 1 || (wanted == 1 && !parser->c->puzzle->has_digit_squares)) return true;

  for (int most = most_in_row(parser, wanted);
       parser->length < most && scanner_line_goes_on(s) && !at_header(parser); add_word(parser)) {
    if (should_be_spaced)
      check_one_space(s, "the squares of a row");
    else if (parser->length == 1)
      note_violation(s, place_of(parser, 0), "blanks between the letters of a line");
    if (!scanner_word(s)) return false;
    if (s->word.length > 1)
      return refuse(s, s->word.place, "a word of %d letters after single ones; expected %d %s",
                    s->word.length, wanted, "letters with a blank between all of them or none");
  }
  return true;
}

static bool read_numbers(struct row_parser *parser, int wanted) {
  struct scanner *s = parser->scanner;
  parser->holds_numbers = true;
  parser->exact_squares = NULL;
  parser->length = 0;
  for (int most = most_in_row(parser, wanted); parser->length < most && scanner_line_goes_on(s);) {
    if (parser->length) check_one_space(s, "the squares of a row");
    if (!scanner_at_signed_number(s))
      return scanner_word(s) &&
             refuse(s, s->word.place, "a word that is not a number; expected a row of %d", wanted);
    int number;
    struct place place;
    if (!read_number(s, &number, &place)) return false;
    parser->letters[parser->length] = (uint32_t)number;
    parser->columns[parser->length++] = place.column;
  }
  return true;
}

static bool read_squares(struct row_parser *parser, int wanted) {
  const struct puzzle *puzzle = parser->c->puzzle;
  return puzzle->has_long_squares
             ? read_numbers(parser, wanted)
             : read_letters(parser, wanted, puzzle->layout.grid_style != LETTER_GRID);
}

// Moves to where `what` should start.
static bool find_letters(struct row_parser *parser, const char *what, int number) {
  struct scanner *s = parser->scanner;
  if (!scanner_next_line(s)) return false;
  bool is_at_end = scanner_peek(s) == END_OF_INPUT;
  if (is_at_end || at_header(parser))
    return refuse(s, s->place, "%s%.0d is missing; expected it here, but found %s", what, number,
                  is_at_end ? "the end of the input" : "a number");
  parser->runs_on |= s->line_has_word;
  return true;
}

// The position in the order's list, from 1, of a letter in either case if that is allowed; or 0.
static int order_position(const struct puzzle *puzzle, uint32_t letter) {
  for (int i = 0; i < order_length(puzzle); i++) {
    uint32_t listed = (uint8_t)puzzle->layout.order[i];
    if (letter == listed || (puzzle->extras.ignores_case && other_case(letter) == listed))
      return i + 1;
  }
  return 0;
}

static bool looks_like_order(const struct row_parser *parser) {
  int found = 0;
  for (int i = 0; i < parser->length; i++)
    found += order_position(parser->c->puzzle, parser->letters[i]) > 0;
  return found == parser->length && found == order_length(parser->c->puzzle);
}

// Called when the first row is as long as the grid is high, this checks whether the other rows fit
// a swapped header too. It consumes input, which is harmless because the case will be refused.
static bool rest_fits_swapped(struct row_parser *parser) {
  const struct grid *grid = &parser->c->grid;
  const struct layout *layout = &parser->c->puzzle->layout;
  if (!layout->states_rows || !layout->states_columns || has_layers(layout)) return false;
  for (int y = 1; y < grid->width; y++)
    if (!find_letters(parser, "row ", y + 1) || !read_squares(parser, grid->height) ||
        parser->length != grid->height)
      return false;
  return true;
}

static bool refuse_length(struct row_parser *parser, int y) {
  struct scanner *s = parser->scanner;
  const struct layout *layout = &parser->c->puzzle->layout;
  int width = parser->c->grid.width, height = parser->c->grid.height, length = parser->length;
  struct place start = place_of(parser, 0), fault = place_of(parser, MIN(length - 1, width));
  fault.column += length < width;

  if (y == 0 && length == height && rest_fits_swapped(parser))
    return refuse(s, fault,
                  "row 1 has %d squares; expected %d. The rows would fit the header swapped: "
                  "it gives the %s first",
                  length, width,
                  layout_field(layout, "rows", 0) < layout_field(layout, "columns", 0)
                      ? "number of rows"
                      : "width");
  if (y > 0 && looks_like_order(parser))
    return refuse(s, start, "row %d is missing; expected %d rows before the order", y + 1, height);
  return refuse(s, fault, "row %d is too %s, with %s%d square%s; expected %d", y + 1,
                length < width ? "short" : "long", length == MAX_WORD ? "at least " : "", length,
                plural((uint64_t)length), width);
}

static void take_as_floor(struct row_parser *parser, struct place place, uint32_t letter) {
  if (parser->has_warned && !parser->scanner->strict) return;
  parser->has_warned = true;
  note_warning(parser->scanner, place, "%s is an unknown square; such squares are taken as '%c'",
               show_character(letter).text, parser->c->puzzle->floor);
}

static void record_occurrence(struct occurrences *seen, struct place place, struct point square) {
  if (seen->count++ == 0)
    *seen = (struct occurrences){.count = 1, .first = place, .square = square};
  else if (seen->count == 2)
    seen->second = place;
}

struct amount {
  char text[40];
};

static struct amount amount_of(const struct rm_squares *kind) {
  struct amount amount = {"exactly one"};
  if (!kind->most)
    snprintf(amount.text, sizeof amount.text, "at least %d", kind->least);
  else if (kind->least < kind->most)
    snprintf(amount.text, sizeof amount.text, "%d to %d", kind->least, kind->most);
  else if (kind->most > 1)
    snprintf(amount.text, sizeof amount.text, "exactly %d", kind->most);
  return amount;
}

static bool refuse_repeat(struct row_parser *parser, int square, struct place place,
                          const struct occurrences *seen) {
  const struct rm_squares *kind = square_kind(parser->c->puzzle, square);
  bool is_second = kind->most == 1;
  return refuse(parser->scanner, place,
                "%s %s (the %.40s square), after the %s at %" PRIu64 ":%" PRIu64 "; expected %s",
                is_second ? "a second" : "yet another", square_name(parser->c->puzzle, square).text,
                kind->name, is_second ? "one" : "first", seen->first.line, seen->first.column,
                amount_of(kind).text);
}

static bool refuse_square(struct row_parser *parser, int index) {
  const struct puzzle *puzzle = parser->c->puzzle;
  const struct rm_squares *kinds = puzzle->description->squares;
  char known[100] = "";
  for (size_t i = 0; i < COUNT_OF(puzzle->description->squares) && kinds[i].letters; i++)
    snprintf(known + strlen(known), sizeof known - strlen(known), "%s%s",
             i && puzzle->layout.grid_style == NUMBER_GRID ? " " : "", kinds[i].letters);
  struct shown found = show_character(parser->letters[index]);
  if (parser->holds_numbers)
    snprintf(found.text, sizeof found.text, "%d", (int)parser->letters[index]);
  return refuse(parser->scanner, place_of(parser, index),
                "%s is not a square of %s%s; expected one of %s", found.text,
                puzzle->extras.is_packed ? "the " : "", puzzle->name, known);
}

// The square that a letter stands for, in either case if that is allowed. The wrong case is noted.
static int square_at(struct row_parser *parser, int index) {
  const struct puzzle *puzzle = parser->c->puzzle;
  uint32_t letter = parser->letters[index];
  if (parser->holds_numbers) return square_for_number(puzzle, (int)letter);
  int square = square_for(puzzle, letter);
  if (square != NO_SQUARE || !puzzle->extras.ignores_case) return square;
  if ((square = square_for(puzzle, other_case(letter))) != NO_SQUARE)
    note_violation(parser->scanner, place_of(parser, index), "'%c' is in the wrong case",
                   (char)letter);
  return square;
}

static bool read_unknown_square(struct row_parser *parser, struct point p) {
  const struct puzzle *puzzle = parser->c->puzzle;
  uint32_t letter = parser->letters[p.x];
  if (!puzzle->extras.others_are_floor || !could_be_square(puzzle, letter))
    return refuse_square(parser, p.x);
  case_set_square(parser->c, p, puzzle->floor);
  const struct square *twin = puzzle_square(puzzle, square_for(puzzle, other_case(letter)));
  if (twin && twin->counter >= 0)
    record_occurrence(&parser->wrong_case_marks[twin->counter], place_of(parser, p.x), p);
  else
    take_as_floor(parser, place_of(parser, p.x), letter);
  return true;
}

static bool count_square(struct row_parser *parser, struct point p, int square) {
  const struct puzzle *puzzle = parser->c->puzzle;
  int counter = (int)puzzle_square(puzzle, square)->counter;
  if (counter < 0) return true;
  struct occurrences *seen = &parser->counted[counter];
  int most = square_kind(puzzle, square)->most;
  if (seen->count >= 2 && (!most || seen->count < most)) return ++seen->count; // it needs no place
  record_occurrence(seen, place_of(parser, p.x), p);
  return !most || seen->count <= most || refuse_repeat(parser, square, place_of(parser, p.x), seen);
}

static bool read_square(struct row_parser *parser, struct point p) {
  int square = square_at(parser, p.x);
  if (square == NO_SQUARE) return read_unknown_square(parser, p);
  case_set_square(parser->c, p, square);
  return count_square(parser, p, square);
}

// The case must have its final height.
static bool check_border(struct row_parser *parser, int y) {
  const struct rollmaze_case *c = parser->c;
  int stride = c->puzzle->description->border && (y == 0 || y == c->grid.height - 1)
                   ? 1
                   : MAX(c->grid.width - 1, 1);
  if (!c->puzzle->description->border && y > 0 && y < c->grid.height - 1) return true;
  for (struct point p = {0, y}; p.x < c->grid.width && !is_packed(c); p.x += stride) {
    const char *broken = square_broken_promise(c, p, case_square(c, p));
    if (broken)
      return refuse(parser->scanner, place_of(parser, p.x), "%s breaks a promise: %s",
                    square_name(c->puzzle, case_square(c, p)).text, broken);
  }
  return true;
}

// Stores the letters that were read last as row `y`.
static bool store_row(struct row_parser *parser, int y) {
  int width = parser->c->grid.width;
  // A character that cannot be a square, perhaps an invisible one, is the likely cause of a wrong
  // length, so it is reported first.
  for (int x = 0; x < parser->length && parser->length != width && !parser->holds_numbers; x++)
    if (!could_be_square(parser->c->puzzle, parser->letters[x]))
      return refuse(parser->scanner, place_of(parser, x),
                    "%s is not a square; expected a row of %d",
                    show_character(parser->letters[x]).text, width);
  if (parser->length != width) return refuse_length(parser, y);
  for (int x = 0; x < width; x++)
    if (!read_square(parser, (struct point){x, y})) return false;
  return true;
}

static bool make_room(struct row_parser *parser, struct point size, int y) {
  struct rollmaze_case *c = parser->c;
  if (is_packed(c) ? case_reset(c, size, c->puzzle->wall) : case_resize(c, size, y > 0))
    return true;
  return !error_no_memory(&parser->scanner->error);
}

// Checks a side that the file does not state, once the grid has shown it.
static bool check_measure(struct row_parser *parser, int side, struct interval limits,
                          const char *what) {
  struct place place = place_of(parser, 0);
  if (side < limits.least || side > MAX_SIDE)
    return refuse(parser->scanner, place, "the grid has too %s %s; expected %d to %d",
                  side < limits.least ? "few" : "many", what, limits.least, limits.most);
  if (side > limits.most)
    note_violation(parser->scanner, place, "%d %s are above the judge's limit of %d", side, what,
                   limits.most);
  return true;
}

// Tries the fast path on a row that has its room. Returns whether it has passed the row.
static bool take_exact_row(struct row_parser *parser, int y, bool *has_counted) {
  struct scanner *s = parser->scanner;
  struct rollmaze_case *c = parser->c;
  if (is_packed(c) || s->line_has_word) return false;
  int16_t *squares = c->squares + y * c->grid.width;
  // It waits for no more than the shortest row and its line break, which must come anyway.
  if (!parser->is_interactive)
    window_has(&s->window, shortest_row_size(c->puzzle, c->grid.width) + 1);
  struct exact_row row = parser->read_exact_row(s->window.next, s->window.end, c->puzzle,
                                                parser->alphabet, squares, c->grid.width);
  if (!row.size) return false;
  scanner_pass_word(s, row.size);
  parser->exact_squares = squares;
  *has_counted = row.has_counted;
  return true;
}

static bool count_exact_row(struct row_parser *parser, int y) {
  int16_t *squares = parser->exact_squares;
  for (int x = 0, width = parser->c->grid.width; x < width; x++)
    if (squares[x] & IS_COUNTED &&
        !count_square(parser, (struct point){x, y}, squares[x] ^= IS_COUNTED))
      return false;
  return true;
}

// Reads row `y`, and gives the case room for it. If the width is 0, this row shows it.
static bool read_row(struct row_parser *parser, int y, struct point *size, bool needs_room) {
  const struct layout *layout = &parser->c->puzzle->layout;
  if (!size->x)
    return read_squares(parser, MAX_WORD) &&
           check_measure(parser, size->x = parser->length,
                         (struct interval){layout->smallest.x, layout->largest.x}, "columns") &&
           make_room(parser, *size, y) && store_row(parser, y);
  if (needs_room && !make_room(parser, *size, y)) return false;
  bool has_counted;
  if (take_exact_row(parser, y, &has_counted)) return !has_counted || count_exact_row(parser, y);
  return read_squares(parser, size->x) && store_row(parser, y);
}

// A width that the file does not state is that of the first row. Such a height, which the case has
// as 0, runs to the end of the input. Until that shows, the case is given one row to spare.
bool read_grid(struct row_parser *parser, const struct field *field) {
  struct scanner *s = parser->scanner;
  const struct layout *layout = &parser->c->puzzle->layout;
  struct point size = case_size(parser->c);
  const bool runs_to_end = !size.y;
  const int rows = size.y;
  size.y *= case_layers(parser->c);
  memset(parser->counted, 0, (size_t)parser->c->puzzle->counted_count * sizeof *parser->counted);
  memset(parser->wrong_case_marks, 0, sizeof parser->wrong_case_marks);

  for (int y = 0; y < size.y || !y; y++) {
    bool is_found = !y && layout->fields[0].type == FIELD_GRID; // the case starts here
    if (y && has_layers(layout) && y % rows == 0)
      s->empty_lines_due = empty_lines_after(layout, field);
    if (!is_found && !(y && runs_to_end) && !find_letters(parser, "row ", y + 1)) return false;
    if (runs_to_end) size.y = y + 2;
    if (!read_row(parser, y, &size, !y || runs_to_end)) return false;
    if (runs_to_end) {
      if (!scanner_next_line(s)) return false;
      if (scanner_peek(s) == END_OF_INPUT || y == MAX_SIDE) parser->c->grid.height = size.y = y + 1;
    }
    if (!check_border(parser, y)) return false;
  }
  return !runs_to_end ||
         check_measure(parser, size.y, (struct interval){layout->smallest.y, layout->largest.y},
                       "rows");
}

bool read_order(struct row_parser *parser) {
  struct scanner *s = parser->scanner;
  struct rollmaze_case *c = parser->c;
  int length = order_length(c->puzzle);
  const char *all = c->puzzle->layout.order;
  if (!read_letters(parser, length, false)) return false;

  for (int i = 0; i < parser->length; i++) {
    int position = order_position(c->puzzle, parser->letters[i]);
    if (square_at(parser, i) != NO_SQUARE && !position && parser->length == c->grid.width)
      return refuse(s, place_of(parser, 0), "an extra row; expected the order after %d rows",
                    c->grid.height);
    if (!position || memchr(c->order, position, (size_t)i))
      return refuse(s, place_of(parser, i), "the order has %s%s; expected each of %s once",
                    show_character(parser->letters[i]).text, position ? " twice" : "", all);
    c->order[i] = (uint8_t)position;
  }
  return parser->length == length ||
         refuse(s, place_of(parser, 0), "the order has %d of %d letters; expected each of %s once",
                parser->length, length, all);
}

static bool resolve_wrong_case(struct row_parser *parser, int mark) {
  const struct occurrences *wrong = &parser->wrong_case_marks[mark];
  int square = parser->c->puzzle->counted[mark];
  uint32_t letter = other_case((uint32_t)square);
  if (!wrong->count) return true;
  if (parser->counted[mark].count) {
    take_as_floor(parser, wrong->first, letter);
    return true;
  }
  if (wrong->count > 1) return refuse_repeat(parser, square, wrong->second, wrong);
  note_violation(parser->scanner, wrong->first, "'%c' is in the wrong case", (char)letter);
  case_set_square(parser->c, wrong->square, square);
  parser->counted[mark] = *wrong;
  return true;
}

bool check_counts(struct row_parser *parser) {
  const struct puzzle *puzzle = parser->c->puzzle;
  for (int i = 0; i < puzzle->counted_count; i++) {
    if (puzzle->extras.others_are_floor && !resolve_wrong_case(parser, i)) return false;
    const struct rm_squares *kind = square_kind(puzzle, puzzle->counted[i]);
    int count = parser->counted[i].count;
    if (count < kind->least)
      return refuse(parser->scanner, (struct place){parser->header_line, 1},
                    "the grid has %s%.0d %s (the %.40s square); expected %s",
                    count ? "only " : "no", count, square_name(puzzle, puzzle->counted[i]).text,
                    kind->name, amount_of(kind).text);
  }
  return true;
}
