#include "format/rows.h"

#include <inttypes.h>
#include <stdio.h>

// The first two places at which a letter occurs. The line is 0 for one that has not occurred.
struct occurrences {
  struct place first, second;
  struct point square;
};

struct row_parser {
  struct scanner *scanner;
  const struct alphabet *alphabet;
  const struct puzzle *puzzle;
  struct rollmaze_case *c;
  bool *has_warned;
  uint64_t header_line;

  // These hold the row, or the order, that was read last.
  int length;
  uint32_t letters[MAX_WORD];
  uint64_t columns[MAX_WORD];

  struct occurrences marks[MAX_MARKS];
  // A mark's letter in the wrong case counts as the mark only if the grid lacks the right one.
  struct occurrences wrong_case_marks[MAX_MARKS];
};

static struct place place_of(const struct row_parser *parser, int index) {
  return (struct place){parser->scanner->word.place.line, parser->columns[index]};
}

static void add_word(struct row_parser *parser) {
  const struct word *word = &parser->scanner->word;
  int i = 0;
  do { // a word is never empty
    parser->letters[parser->length] = word->characters[i];
    parser->columns[parser->length++] = word->place.column + (uint64_t)i;
  } while (++i < word->length && parser->length < MAX_WORD);
}

// Reads one word, or a line of one-letter words. Those are read to the end of their line, so that
// one long row is never taken for two. On the header's line only the width can separate the rows.
static bool read_letters(struct row_parser *parser, int wanted) {
  struct scanner *s = parser->scanner;
  parser->length = 0;
  if (!scanner_word(s)) return false;
  add_word(parser);
  if (parser->length > 1 || wanted == 1) return true;

  int most = s->place.line == parser->header_line ? wanted : MAX_WORD;
  while (parser->length < most && scanner_line_goes_on(s) && !scanner_at_number(s)) {
    if (parser->length == 1)
      note_violation(s, place_of(parser, 0), "blanks between the letters of a line");
    if (!scanner_word(s)) return false;
    if (s->word.length > 1)
      return refuse(s, s->word.place, "a word of %d letters after single ones; expected %d %s",
                    s->word.length, wanted, "letters with a blank between all of them or none");
    add_word(parser);
  }
  return true;
}

// Moves to where `what` should start.
static bool find_letters(struct scanner *s, const char *what, int number) {
  if (!scanner_next_line(s)) return false;
  bool is_at_end = scanner_peek(s) == END_OF_INPUT;
  if (!is_at_end && !scanner_at_number(s)) return true;
  return refuse(s, s->place, "%s%.0d is missing; expected it here, but found %s", what, number,
                is_at_end ? "the end of the input" : "a number");
}

static bool looks_like_order(const struct row_parser *parser) {
  int marks = 0;
  for (int i = 0; i < parser->length; i++) {
    int meaning = meaning_of(parser->alphabet, parser->letters[i]) & ~OTHER_CASE;
    marks += meaning > START && meaning < MAX_MARKS;
  }
  return marks == parser->length && marks == order_length(parser->puzzle);
}

// Called when the first row is as long as the grid is high, this checks whether the other rows fit
// a swapped header too. It consumes input, which is harmless because the case will be refused.
static bool rest_fits_swapped(struct row_parser *parser) {
  struct scanner *s = parser->scanner;
  const struct grid *grid = &parser->c->grid;
  for (int y = 1; y < grid->width; y++)
    if (!find_letters(s, "row ", y + 1) || !read_letters(parser, grid->height) ||
        parser->length != grid->height)
      return false;
  return true;
}

static bool refuse_length(struct row_parser *parser, int y) {
  struct scanner *s = parser->scanner;
  int width = parser->c->grid.width, height = parser->c->grid.height, length = parser->length;
  struct place start = place_of(parser, 0), fault = place_of(parser, MIN(length - 1, width));
  fault.column += length < width;

  if (y == 0 && length == height && rest_fits_swapped(parser))
    return refuse(s, fault,
                  "row 1 has %d squares; expected %d. The rows would fit the header swapped: "
                  "it gives the %s first",
                  length, width, parser->puzzle->height_first ? "number of rows" : "width");
  if (y > 0 && looks_like_order(parser))
    return refuse(s, start, "row %d is missing; expected %d rows before the order", y + 1, height);
  return refuse(s, fault, "row %d is too %s, with %s%d square%s; expected %d", y + 1,
                length < width ? "short" : "long", length == MAX_WORD ? "at least " : "", length,
                length == 1 ? "" : "s", width);
}

static void take_as_floor(struct row_parser *parser, struct place place, uint32_t letter) {
  if (*parser->has_warned && !parser->scanner->strict) return;
  *parser->has_warned = true;
  note_warning(parser->scanner, place, "%s is an unknown square; such squares are taken as '%c'",
               show_character(letter).text, parser->puzzle->floor);
}

static void record_occurrence(struct occurrences *seen, struct place place, struct point square) {
  if (!seen->first.line)
    *seen = (struct occurrences){.first = place, .square = square};
  else if (!seen->second.line)
    seen->second = place;
}

static bool refuse_repeat(struct row_parser *parser, int mark, const struct occurrences *seen) {
  const struct mark *kind = &parser->puzzle->marks[mark];
  return refuse(parser->scanner, seen->second,
                "a second '%c' (the %s square), after the one at %" PRIu64 ":%" PRIu64
                "; expected exactly one",
                kind->letter, kind->name, seen->first.line, seen->first.column);
}

struct letters {
  char text[MAX_MARKS + 1];
};

static struct letters letters_of_marks(const struct puzzle *puzzle, int first) {
  struct letters letters = {{0}};
  for (int mark = first; mark < puzzle->mark_count; mark++)
    letters.text[mark - first] = puzzle->marks[mark].letter;
  return letters;
}

// Returns the meaning of a letter in either case. The wrong case is noted as a violation.
static int meaning_ignoring_case(struct row_parser *parser, int index) {
  int meaning = meaning_of(parser->alphabet, parser->letters[index]);
  if (meaning & OTHER_CASE)
    note_violation(parser->scanner, place_of(parser, index), "'%c' is in the wrong case",
                   (char)parser->letters[index]);
  return meaning & ~OTHER_CASE;
}

static bool read_square(struct row_parser *parser, struct point square) {
  const struct puzzle *puzzle = parser->puzzle;
  uint32_t letter = parser->letters[square.x];
  int meaning = meaning_of(parser->alphabet, letter);
  if (meaning & OTHER_CASE && !puzzle->others_are_floor)
    meaning = meaning_ignoring_case(parser, square.x);
  grid_set(&parser->c->grid, square, meaning != MEANS_WALL);
  if (meaning == MEANS_FLOOR || meaning == MEANS_WALL) return true;

  struct place place = place_of(parser, square.x);
  if (meaning < MAX_MARKS) {
    record_occurrence(&parser->marks[meaning], place, square);
    return !parser->marks[meaning].second.line ||
           refuse_repeat(parser, meaning, &parser->marks[meaning]);
  }
  if (meaning == MEANS_NO_SQUARE || !puzzle->others_are_floor)
    return refuse(parser->scanner, place, "%s is not a square of the %s; expected one of %c%c%s",
                  show_character(letter).text, puzzle->name, puzzle->floor, puzzle->wall,
                  letters_of_marks(puzzle, START).text);
  if ((meaning ^ OTHER_CASE) < MAX_MARKS)
    record_occurrence(&parser->wrong_case_marks[meaning ^ OTHER_CASE], place, square);
  else
    take_as_floor(parser, place, letter);
  return true;
}

static bool read_row(struct row_parser *parser, int y) {
  int width = parser->c->grid.width;
  if (!find_letters(parser->scanner, "row ", y + 1) || !read_letters(parser, width)) return false;
  // A character that cannot be a square, perhaps an invisible one, is the likely cause of a wrong
  // length, so it is reported first.
  for (int x = 0; x < parser->length && parser->length != width; x++)
    if (meaning_of(parser->alphabet, parser->letters[x]) == MEANS_NO_SQUARE)
      return refuse(parser->scanner, place_of(parser, x),
                    "%s is not a square; expected a row of %d",
                    show_character(parser->letters[x]).text, width);
  if (parser->length != width) return refuse_length(parser, y);
  for (int x = 0; x < width; x++)
    if (!read_square(parser, (struct point){x, y})) return false;
  return true;
}

static bool resolve_mark(struct row_parser *parser, int mark) {
  const struct mark *kind = &parser->puzzle->marks[mark];
  const struct occurrences *seen = &parser->marks[mark],
                           *wrong_case = &parser->wrong_case_marks[mark];
  char other_case = (char)(kind->letter ^ ('a' ^ 'A'));
  if (seen->first.line) {
    if (wrong_case->first.line) take_as_floor(parser, wrong_case->first, (uint8_t)other_case);
  } else if (wrong_case->first.line) {
    if (wrong_case->second.line) return refuse_repeat(parser, mark, wrong_case);
    note_violation(parser->scanner, wrong_case->first, "'%c' is in the wrong case", other_case);
    seen = wrong_case;
  } else {
    return refuse(parser->scanner, (struct place){parser->header_line, 1},
                  "the grid has no '%c' (the %s square); expected exactly one", kind->letter,
                  kind->name);
  }
  parser->c->marks[mark] = seen->square;
  return true;
}

static bool read_order(struct row_parser *parser) {
  struct scanner *s = parser->scanner;
  int length = order_length(parser->puzzle);
  struct letters all = letters_of_marks(parser->puzzle, START + 1);
  if (!find_letters(s, "the order", 0) || !read_letters(parser, length)) return false;

  for (int i = 0; i < parser->length; i++) {
    int mark = meaning_ignoring_case(parser, i);
    bool is_square = mark == START || mark == MEANS_FLOOR || mark == MEANS_WALL;
    if (is_square && parser->length == parser->c->grid.width)
      return refuse(s, place_of(parser, 0), "an extra row; expected the order after %d rows",
                    parser->c->grid.height);
    if (mark == START || mark >= MAX_MARKS || memchr(parser->c->order, mark, (size_t)i))
      return refuse(s, place_of(parser, i), "the order has %s%s; expected each of %s once",
                    show_character(parser->letters[i]).text,
                    mark == START || mark >= MAX_MARKS ? "" : " twice", all.text);
    parser->c->order[i] = (uint8_t)mark;
  }
  return parser->length == length ||
         refuse(s, place_of(parser, 0), "the order has %d of %d letters; expected each of %s once",
                parser->length, length, all.text);
}

bool read_rows(struct scanner *s, const struct alphabet *alphabet, bool *has_warned,
               struct rollmaze_case *c) {
  struct row_parser parser; // It is too large to clear whole for each case.
  parser.scanner = s;
  parser.alphabet = alphabet;
  parser.puzzle = c->puzzle;
  parser.c = c;
  parser.has_warned = has_warned;
  parser.header_line = s->place.line;
  memset(parser.marks, 0, sizeof parser.marks);
  memset(parser.wrong_case_marks, 0, sizeof parser.wrong_case_marks);
  memset(c->grid.open, 0, grid_words(&c->grid) * sizeof *c->grid.open);

  for (int y = 0; y < c->grid.height; y++)
    if (!read_row(&parser, y)) return false;
  if (c->puzzle->has_order && !read_order(&parser)) return false;
  for (int mark = 0; mark < c->puzzle->mark_count; mark++)
    if (!resolve_mark(&parser, mark)) return false;
  return true;
}
