#include "format/rows.h"

#include <inttypes.h>
#include <stdio.h>

// Where a letter was seen: the first time, and the second.
struct sightings {
  struct place first, second;
  struct point square;
};

struct body {
  struct scanner *scanner;
  const struct alphabet *alphabet;
  const struct puzzle *puzzle;
  struct rollmaze_case *c;
  bool *has_warned;
  uint64_t header_line;

  // The row or the order last read.
  int length;
  uint32_t letters[MAX_WORD];
  uint64_t columns[MAX_WORD];

  struct sightings marks[MAX_MARKS];
  struct sightings stand_ins[MAX_MARKS]; // in the other case, which count if the mark is missing
};

static struct place place_of(const struct body *body, int index) {
  return (struct place){body->scanner->word.place.line, body->columns[index]};
}

static void add_word(struct body *body) {
  const struct word *word = &body->scanner->word;
  int i = 0;
  do { // a word is never empty
    body->letters[body->length] = word->characters[i];
    body->columns[body->length++] = word->place.column + (uint64_t)i;
  } while (++i < word->length && body->length < MAX_WORD);
}

// Reads one word, or a line of one-letter words. Those go on to the end of their line, lest two
// rows be made of one, unless it is the header's line, where nothing else can part the rows.
static bool read_letters(struct body *body, int wanted) {
  struct scanner *s = body->scanner;
  body->length = 0;
  if (!scanner_word(s)) return false;
  add_word(body);
  if (body->length > 1 || wanted == 1) return true;

  int most = s->place.line == body->header_line ? wanted : MAX_WORD;
  while (body->length < most && scanner_line_goes_on(s) && !scanner_at_number(s)) {
    if (body->length == 1)
      note_violation(s, place_of(body, 0), "blanks between the letters of a line");
    if (!scanner_word(s)) return false;
    if (s->word.length > 1)
      return refuse(s, s->word.place, "a word of %d letters after single ones; expected %d %s",
                    s->word.length, wanted, "letters with a blank between all of them or none");
    add_word(body);
  }
  return true;
}

// Moves to where `what` should start.
static bool find_letters(struct scanner *s, const char *what, int number) {
  if (!scanner_next_line(s)) return false;
  bool is_over = scanner_peek(s) == END_OF_INPUT;
  if (!is_over && !scanner_at_number(s)) return true;
  return refuse(s, s->place, "%s%.0d is missing; expected it here, but found %s", what, number,
                is_over ? "the end of the input" : "a number");
}

static bool looks_like_order(const struct body *body) {
  int marks = 0;
  for (int i = 0; i < body->length; i++) {
    int meaning = meaning_of(body->alphabet, body->letters[i]) & ~OTHER_CASE;
    marks += meaning > START && meaning < MAX_MARKS;
  }
  return marks == body->length && marks == order_length(body->puzzle);
}

// After a first row as long as the grid is high. It reads on, but the case is lost already.
static bool rest_fits_swapped(struct body *body) {
  struct scanner *s = body->scanner;
  const struct grid *grid = &body->c->grid;
  for (int y = 1; y < grid->width; y++)
    if (!find_letters(s, "row ", y + 1) || !read_letters(body, grid->height) ||
        body->length != grid->height)
      return false;
  return true;
}

static bool refuse_length(struct body *body, int y) {
  struct scanner *s = body->scanner;
  int width = body->c->grid.width, height = body->c->grid.height, length = body->length;
  struct place start = place_of(body, 0), fault = place_of(body, MIN(length - 1, width));
  fault.column += length < width;

  if (y == 0 && length == height && rest_fits_swapped(body))
    return refuse(s, fault,
                  "row 1 has %d squares; expected %d. The rows would fit the header swapped: "
                  "it gives the %s first",
                  length, width, body->puzzle->height_first ? "number of rows" : "width");
  if (y > 0 && looks_like_order(body))
    return refuse(s, start, "row %d is missing; expected %d rows before the order", y + 1, height);
  return refuse(s, fault, "row %d is too %s, with %s%d square%s; expected %d", y + 1,
                length < width ? "short" : "long", length == MAX_WORD ? "at least " : "", length,
                length == 1 ? "" : "s", width);
}

static void take_as_floor(struct body *body, struct place place, uint32_t letter) {
  if (*body->has_warned && !body->scanner->strict) return;
  *body->has_warned = true;
  warn_of(body->scanner, place, "%s is an unknown square; such squares are taken as '%c'",
          show_character(letter).text, body->puzzle->floor);
}

static void sight(struct sightings *seen, struct place place, struct point square) {
  if (!seen->first.line)
    *seen = (struct sightings){.first = place, .square = square};
  else if (!seen->second.line)
    seen->second = place;
}

static bool refuse_repeat(struct body *body, int mark, const struct sightings *seen) {
  const struct mark *kind = &body->puzzle->marks[mark];
  return refuse(body->scanner, seen->second,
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

// The meaning of a letter whose case does not matter.
static int fold(struct body *body, int index) {
  int meaning = meaning_of(body->alphabet, body->letters[index]);
  if (meaning & OTHER_CASE)
    note_violation(body->scanner, place_of(body, index), "'%c' is in the wrong case",
                   (char)body->letters[index]);
  return meaning & ~OTHER_CASE;
}

static bool take_square(struct body *body, struct point square) {
  const struct puzzle *puzzle = body->puzzle;
  uint32_t letter = body->letters[square.x];
  int meaning = meaning_of(body->alphabet, letter);
  if (meaning & OTHER_CASE && !puzzle->others_are_floor) meaning = fold(body, square.x);
  grid_set(&body->c->grid, square, meaning != MEANS_WALL);
  if (meaning == MEANS_FLOOR || meaning == MEANS_WALL) return true;

  struct place place = place_of(body, square.x);
  if (meaning < MAX_MARKS) {
    sight(&body->marks[meaning], place, square);
    return !body->marks[meaning].second.line || refuse_repeat(body, meaning, &body->marks[meaning]);
  }
  if (meaning == MEANS_NO_SQUARE || !puzzle->others_are_floor)
    return refuse(body->scanner, place, "%s is not a square of the %s; expected one of %c%c%s",
                  show_character(letter).text, puzzle->name, puzzle->floor, puzzle->wall,
                  letters_of_marks(puzzle, START).text);
  if ((meaning ^ OTHER_CASE) < MAX_MARKS)
    sight(&body->stand_ins[meaning ^ OTHER_CASE], place, square);
  else
    take_as_floor(body, place, letter);
  return true;
}

static bool read_row(struct body *body, int y) {
  int width = body->c->grid.width;
  if (!find_letters(body->scanner, "row ", y + 1) || !read_letters(body, width)) return false;
  // What is no square at all, perhaps an invisible one, explains more than the length does.
  for (int x = 0; x < body->length && body->length != width; x++)
    if (meaning_of(body->alphabet, body->letters[x]) == MEANS_NO_SQUARE)
      return refuse(body->scanner, place_of(body, x), "%s is not a square; expected a row of %d",
                    show_character(body->letters[x]).text, width);
  if (body->length != width) return refuse_length(body, y);
  for (int x = 0; x < width; x++)
    if (!take_square(body, (struct point){x, y})) return false;
  return true;
}

static bool settle_mark(struct body *body, int mark) {
  const struct mark *kind = &body->puzzle->marks[mark];
  const struct sightings *seen = &body->marks[mark], *stand_in = &body->stand_ins[mark];
  char twin = (char)(kind->letter ^ ('a' ^ 'A'));
  if (seen->first.line) {
    if (stand_in->first.line) take_as_floor(body, stand_in->first, (uint8_t)twin);
  } else if (stand_in->first.line) {
    if (stand_in->second.line) return refuse_repeat(body, mark, stand_in);
    note_violation(body->scanner, stand_in->first, "'%c' is in the wrong case", twin);
    seen = stand_in;
  } else {
    return refuse(body->scanner, (struct place){body->header_line, 1},
                  "the grid has no '%c' (the %s square); expected exactly one", kind->letter,
                  kind->name);
  }
  body->c->marks[mark] = seen->square;
  return true;
}

static bool read_order(struct body *body) {
  struct scanner *s = body->scanner;
  int length = order_length(body->puzzle);
  struct letters all = letters_of_marks(body->puzzle, START + 1);
  if (!find_letters(s, "the order", 0) || !read_letters(body, length)) return false;

  for (int i = 0; i < body->length; i++) {
    int mark = fold(body, i);
    bool is_square = mark == START || mark == MEANS_FLOOR || mark == MEANS_WALL;
    if (is_square && body->length == body->c->grid.width)
      return refuse(s, place_of(body, 0), "an extra row; expected the order after %d rows",
                    body->c->grid.height);
    if (mark == START || mark >= MAX_MARKS || memchr(body->c->order, mark, (size_t)i))
      return refuse(s, place_of(body, i), "the order has %s%s; expected each of %s once",
                    show_character(body->letters[i]).text,
                    mark == START || mark >= MAX_MARKS ? "" : " twice", all.text);
    body->c->order[i] = (uint8_t)mark;
  }
  return body->length == length ||
         refuse(s, place_of(body, 0), "the order has %d of %d letters; expected each of %s once",
                body->length, length, all.text);
}

bool read_rows(struct scanner *s, const struct alphabet *alphabet, bool *has_warned,
               struct rollmaze_case *c) {
  struct body body; // too large to clear for each case
  body.scanner = s;
  body.alphabet = alphabet;
  body.puzzle = c->puzzle;
  body.c = c;
  body.has_warned = has_warned;
  body.header_line = s->place.line;
  memset(body.marks, 0, sizeof body.marks);
  memset(body.stand_ins, 0, sizeof body.stand_ins);
  memset(c->grid.open, 0, grid_words(&c->grid) * sizeof *c->grid.open);

  for (int y = 0; y < c->grid.height; y++)
    if (!read_row(&body, y)) return false;
  if (c->puzzle->has_order && !read_order(&body)) return false;
  for (int mark = 0; mark < c->puzzle->mark_count; mark++)
    if (!settle_mark(&body, mark)) return false;
  return true;
}
