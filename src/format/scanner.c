#include "format/scanner.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/utf8.h"

enum { CONTROL_Z = 0x1a, NO_BREAK_SPACE = 0xa0 };

static bool is_break(uint32_t character) { return character == '\n' || character == '\r'; }

static bool is_blank(uint32_t character) {
  if (character < 0x80)
    return character == ' ' || character == '\t' || character == '\v' || character == '\f';
  return character == NO_BREAK_SPACE || character == STRAY_BYTE + NO_BREAK_SPACE ||
         (character >= 0x2000 && character <= 0x200a) || character == 0x202f || character == 0x3000;
}

static bool ends_line(uint32_t character) {
  return is_break(character) || character == CONTROL_Z || character == END_OF_INPUT;
}

// Returns the character at `offset` in the window, and its length in bytes.
static uint32_t look(struct window *window, size_t offset, size_t *length) {
  *length = 1;
  if (!window_has(window, offset + 1)) return END_OF_INPUT;
  uint32_t character = (uint8_t)window->next[offset];
  if (character < 0x80) return character;

  size_t claimed = utf8_length((uint8_t)character);
  if (!window_has(window, offset + claimed) ||
      !utf8_decode(window->next + offset, claimed, &character))
    return STRAY_BYTE + (uint8_t)window->next[offset];
  *length = claimed;
  return character;
}

uint32_t scanner_peek(struct scanner *s) {
  size_t length;
  return look(&s->window, 0, &length);
}

static void advance(struct scanner *s) {
  size_t length;
  look(&s->window, 0, &length);
  s->window.next += length;
  s->place.column++;
  s->follows_cr = false;
}

bool scanner_line_goes_on(struct scanner *s) {
  uint32_t character;
  for (; is_blank(character = scanner_peek(s)); advance(s)) {
    if (s->blanks == MAX_GAP) return false; // scanner_next_line refuses it
    s->blank_is_space = character == ' ';
    s->blanks++;
  }
  return !ends_line(character);
}

static struct place place_of_blanks(const struct scanner *s) {
  return (struct place){s->place.line, s->place.column - s->blanks};
}

void check_one_space(struct scanner *s, const char *where) {
  if (s->blanks != 1 || !s->blank_is_space)
    note_violation(s, place_of_blanks(s), "other blanks than one space between %s", where);
}

static void pass_break(struct scanner *s, bool is_quiet) {
  bool is_cr = scanner_peek(s) == '\r', completes_crlf = !is_cr && s->follows_cr;
  if (!completes_crlf && !is_quiet) {
    if (!s->line_has_word && !s->empty_lines_due)
      note_violation(s, place_of_blanks(s), "an empty line");
    else if (s->blanks)
      note_violation(s, place_of_blanks(s), "blanks at the end of the line");
    if (is_cr) note_violation(s, s->place, "a carriage return; expected a line feed alone");
  }
  s->empty_lines_due -= !completes_crlf && !s->line_has_word && s->empty_lines_due;
  s->window.next++;
  s->place = (struct place){s->place.line + !completes_crlf, 1};
  s->blanks = 0;
  s->line_has_word = false;
  s->follows_cr = is_cr;
}

static void miss_empty_lines(struct scanner *s) {
  if (s->empty_lines_due) note_violation(s, place_of_blanks(s), "an empty line is missing");
  s->empty_lines_due = 0;
}

bool scanner_next_line(struct scanner *s) {
  struct place start = place_of_blanks(s), control_z = {0, 0};
  uint64_t first_empty_line = start.line + s->line_has_word + (uint64_t)s->empty_lines_due;
  for (s->gap = 0; !scanner_line_goes_on(s); s->gap++) {
    if (s->gap + s->blanks >= MAX_GAP) {
      s->is_unrecoverable = true;
      return refuse(s, start, "%d blanks and line breaks in a row; expected more of the input",
                    MAX_GAP);
    }
    uint32_t character = scanner_peek(s);
    if (character == END_OF_INPUT) {
      if (s->blanks) note_violation(s, place_of_blanks(s), "blanks at the end of the input");
      if (s->line_has_word) note_violation(s, s->place, "no line break at the end of the input");
      s->blanks = s->line_has_word = false;
      miss_empty_lines(s);
      return true;
    }
    s->gap += s->blanks;
    if (is_break(character)) {
      pass_break(s, s->place.line > first_empty_line);
      continue;
    }
    if (!control_z.line) note_violation(s, control_z = s->place, "a Ctrl-Z");
    advance(s);
    s->blanks = 0;
  }
  if (control_z.line) {
    s->is_unrecoverable = true;
    return refuse(s, control_z, "a Ctrl-Z with text after it; expected one only at the end");
  }
  miss_empty_lines(s);
  if (s->line_has_word)
    note_violation(s, place_of_blanks(s), "the line goes on; expected a line break");
  else if (s->blanks)
    note_violation(s, place_of_blanks(s), "indentation");
  return true;
}

static bool has_number_at(struct scanner *s, size_t offset) {
  size_t digits = 0, length;
  uint32_t character;
  while (is_digit(character = look(&s->window, offset + digits, &length)))
    if (++digits == MAX_WORD) return true;
  return digits && (ends_line(character) || is_blank(character));
}

bool scanner_at_number(struct scanner *s) { return has_number_at(s, 0); }
bool scanner_at_signed_number(struct scanner *s) {
  return has_number_at(s, scanner_peek(s) == '-');
}

// The common case of scanner_word, with the window's bounds in registers.
static void take_visible_ascii(struct scanner *s) {
  const uint8_t *bytes = (const uint8_t *)s->window.next;
  uint32_t *characters = s->word.characters + s->word.length;
  int most = (int)MIN(s->window.end - s->window.next, MAX_WORD - s->word.length), count = 0;
  for (; count < most && is_visible_ascii(bytes[count]); count++) characters[count] = bytes[count];
  s->window.next += count;
  s->place.column += (uint64_t)count;
  s->word.length += count;
}

bool scanner_word(struct scanner *s) {
  scanner_pass_word(s, 0); // a word starts here
  s->word.length = 0;
  for (take_visible_ascii(s); s->word.length < MAX_WORD; take_visible_ascii(s)) {
    uint32_t character = scanner_peek(s);
    if (ends_line(character) || is_blank(character)) break;
    if (character < ' ' || character == 0x7f) {
      s->is_unrecoverable = true;
      return refuse(s, s->place, "the control character %s; expected text%s",
                    show_character(character).text,
                    character ? "" : ", but this is binary, or UTF-16 with no byte-order mark");
    }
    s->word.characters[s->word.length++] = character;
    advance(s);
  }
  return true;
}

// Starts a message with the number of its case, if there is one. Returns the size of that.
static size_t name_case(const struct scanner *s, struct rollmaze_error *note) {
  if (!s->case_number) return 0;
  return (size_t)snprintf(note->message, sizeof note->message, "case %" PRIu64 ": ",
                          s->case_number);
}

bool refuse(struct scanner *s, struct place place, const char *format, ...) {
  s->error = (struct rollmaze_error){.status = STATUS_BAD_INPUT, .place = place};
  const size_t used = name_case(s, &s->error);
  FORMAT_INTO(s->error.message + used, sizeof s->error.message - used, format);
  return false;
}

void note_warning(struct scanner *s, struct place place, const char *format, ...) {
  if (!s->note) return;
  struct rollmaze_error note;
  const size_t used = name_case(s, &note);
  FORMAT_INTO(note.message + used, sizeof note.message - used, format);
  s->note(s->context, place, note.message);
}

void note_violation(struct scanner *s, struct place place, const char *format, ...) {
  if (!s->strict) return;
  char cause[sizeof s->error.message];
  FORMAT_INTO(cause, sizeof cause, format);
  note_warning(s, place, "%s", cause);
}

struct shown show_character(uint32_t character) {
  struct shown shown;
  if (is_visible_ascii(character))
    snprintf(shown.text, sizeof shown.text, "'%c'", (char)character);
  else if (character >= STRAY_BYTE)
    snprintf(shown.text, sizeof shown.text, "byte 0x%02X", (uint8_t)character);
  else
    snprintf(shown.text, sizeof shown.text, "U+%04" PRIX32, character);
  return shown;
}
