#include "format/header.h"

#include "format/alphabet.h"

enum { MAX_TITLE_CHARACTERS = 1 << 16 };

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
  const char *text = s->source.next;
  if (s->blanks || *text != '\n') return false;
  const char *space = scan_exact_number(text + 1, ' ', &header->numbers[0]);
  const char *end = space ? scan_exact_number(space + 1, '\n', &header->numbers[1]) : NULL;
  if (!end) return false;
  scanner_pass(s, (size_t)(end - text), 1, (int)(end - text));
  header->places[0] = (struct place){s->place.line, 1};
  header->places[1] = (struct place){s->place.line, (uint64_t)(space - text) + 1};
  return true;
}

static bool read_number(struct scanner *s, struct header *header, int index) {
  if (!scanner_word(s)) return false;
  const struct word *word = &s->word;
  if (word->length == MAX_WORD) {
    s->is_unrecoverable = true;
    return refuse(s, word->place, "a number of over %d digits; expected a side of at most %d",
                  MAX_WORD - 1, MAX_SIDE);
  }
  int64_t number = 0;
  for (int i = 0; i < word->length; i++)
    number = MIN(number * 10 + (word->characters[i] - '0'), HUGE_NUMBER);
  if (word->length > 1 && word->characters[0] == '0')
    note_violation(s, word->place, "a leading zero");
  header->numbers[index] = (int)number;
  header->places[index] = word->place;
  return true;
}

static bool refuse_as_number(struct scanner *s) {
  if (!scanner_word(s)) return false;
  int i = 0;
  while (i < s->word.length - 1 && is_digit(s->word.characters[i])) i++;
  return refuse(s, (struct place){s->word.place.line, s->word.place.column + (uint64_t)i},
                "%s in a header; expected two numbers on one line",
                show_character(s->word.characters[i]).text);
}

bool read_header_here(struct scanner *s, struct header *header) {
  if (!scanner_at_number(s)) return refuse_as_number(s);
  if (!read_number(s, header, 0)) return false;
  if (!scanner_line_goes_on(s)) {
    if (s->blanks == MAX_GAP) return scanner_next_line(s);
    if (header->numbers[0] == HUGE_NUMBER)
      return refuse(s, header->places[0], "a number of %d digits; expected two of at most %d",
                    s->word.length, MAX_SIDE);
    return refuse(s, header->places[0],
                  "a line with one number; expected a header of two, as these formats have no "
                  "count of cases");
  }
  if (!scanner_at_number(s)) return refuse_as_number(s);
  if (s->blanks != 1 || !s->blank_is_space)
    note_violation(s, (struct place){s->place.line, s->place.column - s->blanks},
                   "other blanks than one space between the numbers of a header");
  return read_number(s, header, 1);
}

bool read_header(struct scanner *s, struct header *header) {
  if (read_header_fast(s, header)) return true;
  if (!scanner_next_line(s)) return false;
  uint32_t next = scanner_peek(s);
  header->is_absent = next == END_OF_INPUT;
  if (header->is_absent) return true;
  if (is_digit(next)) return read_header_here(s, header);
  return scanner_word(s) && refuse(s, s->word.place,
                                   "an extra row or other text, from %s on; expected the next "
                                   "header or '0 0'",
                                   show_character(s->word.characters[0]).text);
}

// Returns a bit for each of the puzzles in which the word could be part of a row.
static uint32_t puzzles_with_word(const struct word *word, const struct puzzle *const *puzzles) {
  uint32_t found = 0;
  for (int p = 0; puzzles[p]; p++) {
    struct alphabet alphabet;
    alphabet_init(&alphabet, puzzles[p]);
    int i = 0;
    while (i < word->length && is_own_letter(&alphabet, word->characters[i])) i++;
    found |= (uint32_t)(i == word->length) << p;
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
    return refuse(s, start, "a row with no header before it; expected two numbers on one line");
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

bool read_first_header(struct scanner *s, const struct puzzle *const *puzzles,
                       struct header *header) {
  if (!scanner_next_line(s)) return false;
  for (uint64_t skipped = 0; !is_digit(scanner_peek(s));) {
    if (scanner_peek(s) == END_OF_INPUT)
      return refuse(s, s->place, "the input holds no case; expected a header, or '0 0'");
    if (!skip_title(s, puzzles, &skipped)) return false;
  }
  return read_header_here(s, header);
}

const struct puzzle *recognise(struct source *source, const struct puzzle *const *puzzles,
                               size_t squares) {
  uint8_t puzzle_of[256] = {0}, found = 0, last = 0;
  for (uint8_t p = 0; puzzles[p]; last = p++)
    for (const char *letter = puzzles[p]->signature; *letter; letter++)
      puzzle_of[(uint8_t)*letter] = p;

  size_t most = MAX_GAP + 3 * squares;
  for (size_t i = 0; found < last && squares && i < most && source_has(source, i + 1); i++) {
    uint8_t byte = (uint8_t)source->next[i];
    if (is_digit(byte)) break;
    found = MAX(found, puzzle_of[byte]);
    squares -= is_visible_ascii(byte);
  }
  return puzzles[found];
}
