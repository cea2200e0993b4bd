#include "format/header.h"

#include <stdio.h>

#include "format/alphabet.h"

enum { MAX_TITLE_CHARACTERS = 1 << 16 };

static const char *const counts[MAX_HEADER + 1] = {"no",   "one", "two",   "three", "four",
                                                   "five", "six", "seven", "eight"};

static const char *header_of(const struct puzzle *puzzle) {
  int size = puzzle->layout.header_size;
  return size == 1 ? "a number" : size == 2 ? "two numbers on one line" : "a line of numbers";
}

static const char *first_line_of(const struct puzzle *puzzle) {
  return puzzle->description->file == RM_COUNT_FIRST ? "the count of cases" : header_of(puzzle);
}

struct zeros closing_zeros(const struct puzzle *puzzle) {
  struct zeros zeros = {"0 0 0 0 0 0 0 0"};
  zeros.text[MAX(2 * puzzle->layout.header_size - 1, 0)] = '\0';
  return zeros;
}

// Reads one to four digits with no leading zero, followed by `ending`. Returns a pointer to that
// ending, or NULL if the text is anything else.
static const char *scan_exact_number(const char *text, char ending, int *number) {
  uint32_t first = (uint8_t)text[0] - (uint32_t)'0';
  if (first - 1 > 8) return NULL;
  const char *end = text + 1;
  for (*number = (int)first; end < text + 4 && is_digit((uint8_t)*end); end++)
    *number = *number * 10 + *end - '0';
  return *end == ending ? end : NULL;
}

// The bytes after the window are NUL, so a header that it cuts short is left to the slow path.
static bool read_header_fast(struct scanner *s, struct header *header) {
  const char *text = s->window.next;
  if (s->blanks || s->empty_lines_due || *text != '\n') return false;
  const char *space = scan_exact_number(text + 1, ' ', &header->numbers[0]);
  const char *end = space ? scan_exact_number(space + 1, '\n', &header->numbers[1]) : NULL;
  if (!end) return false;
  scanner_pass(s, (size_t)(end - text), 1, (int)(end - text));
  header->places[0] = (struct place){s->place.line, 1};
  header->places[1] = (struct place){s->place.line, (uint64_t)(space - text) + 1};
  return true;
}

bool read_number(struct scanner *s, int *number, struct place *place) {
  if (!scanner_word(s)) return false;
  const struct word *word = &s->word;
  if (word->length == MAX_WORD) {
    s->is_unrecoverable = true;
    return refuse(s, word->place, "a number of over %d digits; expected a side of at most %d",
                  MAX_WORD - 1, MAX_SIDE);
  }
  int64_t value = 0;
  const int sign = word->characters[0] == '-';
  for (int i = sign; i < word->length; i++)
    value = MIN(value * 10 + (word->characters[i] - '0'), HUGE_NUMBER);
  if (word->length > 1 && word->characters[sign] == '0')
    note_violation(s, word->place, "a leading zero");
  *number = (int)(sign ? -value : value);
  *place = word->place;
  return true;
}

static bool refuse_as_number(struct scanner *s, const char *where, const char *expected) {
  if (!scanner_word(s)) return false;
  int i = 0;
  while (i < s->word.length - 1 && is_digit(s->word.characters[i])) i++;
  return refuse(s, (struct place){s->word.place.line, s->word.place.column + (uint64_t)i},
                "%s in %s; expected %s", show_character(s->word.characters[i]).text, where,
                expected);
}

// The line has ended after `found` numbers.
static bool refuse_short_header(struct scanner *s, const struct puzzle *puzzle,
                                const struct header *header, int found) {
  const char *wanted = counts[puzzle->layout.header_size], *reason = "";
  if (s->blanks == MAX_GAP) return scanner_next_line(s);
  if (header->numbers[found - 1] == HUGE_NUMBER)
    return refuse(s, header->places[found - 1], "a number of %d digits; expected %s of at most %d",
                  s->word.length, wanted, MAX_SIDE);
  if (puzzle->description->file == RM_COUNT_FIRST)
    reason = s->case_number <= 1 ? ", after the count of cases" : "";
  else if (found == 1)
    reason = ", as these formats have no count of cases";
  return refuse(s, header->places[0], "a line with %s number%s; expected a header of %s%s",
                counts[found], plural((uint64_t)found), wanted, reason);
}

bool read_header_here(struct scanner *s, const struct puzzle *puzzle, struct header *header) {
  for (int i = 0; i < puzzle->layout.header_size; i++) {
    if (i && !scanner_line_goes_on(s)) return refuse_short_header(s, puzzle, header, i);
    if (!scanner_at_number(s)) return refuse_as_number(s, "a header", header_of(puzzle));
    if (i) check_one_space(s, "the numbers of a header");
    if (!read_number(s, &header->numbers[i], &header->places[i])) return false;
  }
  return true;
}

bool read_count(struct scanner *s, int *count, struct place *place) {
  if (!scanner_at_number(s)) return refuse_as_number(s, "the count of cases", "a number");
  return read_number(s, count, place) &&
         (*count < HUGE_NUMBER || refuse(s, *place, "the count of cases is above %d", MAX_NUMBER));
}

bool refuse_extra_row(struct scanner *s, const char *expected) {
  return scanner_word(s) &&
         refuse(s, s->word.place, "an extra row or other text, from %s on; expected %s",
                show_character(s->word.characters[0]).text, expected);
}

bool read_header(struct scanner *s, const struct puzzle *puzzle, struct header *header) {
  s->empty_lines_due += puzzle->layout.fields->empty_lines;
  if (puzzle->layout.header_size == 2 && read_header_fast(s, header)) return true;
  if (!scanner_next_line(s)) return false;
  uint32_t next = scanner_peek(s);
  header->is_absent = next == END_OF_INPUT;
  if (header->is_absent || !puzzle->layout.header_size) return true;
  if (is_digit(next)) return read_header_here(s, puzzle, header);
  char expected[48] = "the next header";
  if (puzzle->description->file == RM_UNTIL_ZEROS)
    snprintf(expected, sizeof expected, "the next header or '%s'", closing_zeros(puzzle).text);
  return refuse_extra_row(s, expected);
}

// Returns a bit for each of the puzzles in which the word could be part of a row.
static uint32_t puzzles_with_word(const struct word *word, const struct puzzle *const *puzzles) {
  uint32_t found = 0;
  for (int p = 0; puzzles[p]; p++) {
    const uint32_t *letter = word->characters, *end = letter + word->length;
    while (letter < end && (square_for(puzzles[p], *letter) != NO_SQUARE ||
                            square_for(puzzles[p], other_case(*letter)) != NO_SQUARE))
      letter++;
    found |= (uint32_t)(letter == end) << p;
  }
  return found;
}

static bool skip_title(struct scanner *s, const struct puzzle *const *puzzles, uint64_t *skipped) {
  struct place start = s->place;
  uint32_t could_be_row = UINT32_MAX;
  do {
    if (!scanner_word(s)) return false;
    if (could_be_row) could_be_row &= puzzles_with_word(&s->word, puzzles);
  } while (scanner_line_goes_on(s) && *skipped + s->place.column <= MAX_TITLE_CHARACTERS);

  if (could_be_row)
    return refuse(s, start, "a row with no header before it; expected %s", first_line_of(*puzzles));
  if (!*skipped || s->strict) note_warning(s, start, "a title before the first header is skipped");
  *skipped += s->place.column;
  if (*skipped <= MAX_TITLE_CHARACTERS) {
    if (!scanner_next_line(s)) return false;
    *skipped += s->gap;
  }
  s->is_unrecoverable = *skipped > MAX_TITLE_CHARACTERS;
  return !s->is_unrecoverable ||
         refuse(s, start, "over %d characters of titles; expected a header", MAX_TITLE_CHARACTERS);
}

static bool refuse_as_empty(struct scanner *s, const struct puzzle *puzzle) {
  if (puzzle->description->file == RM_UNTIL_ZEROS)
    return refuse(s, s->place, "the input holds no case; expected a header, or '%s'",
                  closing_zeros(puzzle).text);
  return refuse(s, s->place, "the input holds no case");
}

bool skip_titles(struct scanner *s, const struct puzzle *const *puzzles) {
  // Before a grid with no header, a title could not be told from a row with a mistake in it.
  bool starts_with_number =
      (*puzzles)->layout.header_size || (*puzzles)->description->file == RM_COUNT_FIRST;
  if (!scanner_next_line(s)) return false;
  for (uint64_t skipped = 0; !is_digit(scanner_peek(s));) {
    if (scanner_peek(s) == END_OF_INPUT) return refuse_as_empty(s, *puzzles);
    if (!starts_with_number) break;
    if (!skip_title(s, puzzles, &skipped)) return false;
  }
  return true;
}

const struct puzzle *recognise(struct window *window, const struct puzzle *const *puzzles,
                               size_t squares) {
  uint8_t puzzle_of[256] = {0}, found = 0, last = 0;
  for (uint8_t p = 0; puzzles[p]; last = p++)
    for (const char *letter = puzzles[p]->extras.signature; *letter; letter++)
      puzzle_of[(uint8_t)*letter] = p;

  size_t most = MAX_GAP + 3 * squares;
  for (size_t i = 0; found < last && squares && i < most && window_has(window, i + 1); i++) {
    uint8_t byte = (uint8_t)window->next[i];
    if (is_digit(byte)) break;
    found = MAX(found, puzzle_of[byte]);
    squares -= is_visible_ascii(byte);
  }
  return puzzles[found];
}
