// Splits the input into words and the gaps between them, and tracks the line and column. When a
// function refuses the input, it puts the cause in `error` and returns false.
#pragma once

#include "format/window.h"
#include "model/case.h"

// These lie beyond Unicode. A byte that is not UTF-8 is STRAY_BYTE plus its value.
enum { STRAY_BYTE = 0x110000, END_OF_INPUT = 0x120000 };

// Without these, endless input of one kind would never be refused.
enum { MAX_WORD = MAX_SIDE + 1, MAX_GAP = 1 << 20 };

struct word {
  struct place place;
  int length;           // at MAX_WORD, more of it may be left unread
  uint32_t *characters; // with room for MAX_WORD
};

struct scanner {
  struct window window;
  struct place place; // of window.next
  struct word word;   // the last one read

  uint64_t blanks;     // since the last word or line break
  uint64_t gap;        // how many characters scanner_next_line last passed, up to the last line
  int empty_lines_due; // that the exact format has before the next word
  bool line_has_word, blank_is_space, follows_cr;

  uint64_t case_number; // for messages
  struct rollmaze_error error;
  bool is_unrecoverable; // the refusal concerns the whole input, not one case

  warning_fn *note;
  void *context;
  bool strict;
};

// Moves past blanks to the next thing on this line, and says whether that is a word.
bool scanner_line_goes_on(struct scanner *s);

// Notes a violation unless the blanks before the next word are one space. `where` ends the message.
void check_one_space(struct scanner *s, const char *where);

// Moves to the next word, which the judge's format has at the start of the next line, or to the
// end of the input.
bool scanner_next_line(struct scanner *s);

// Returns the character that comes next, or END_OF_INPUT.
uint32_t scanner_peek(struct scanner *s);

// Whether the word that comes next is all digits; for the second, after any minus sign.
bool scanner_at_number(struct scanner *s);
bool scanner_at_signed_number(struct scanner *s);

// Reads the word that comes next into s->word. Refuses control characters.
bool scanner_word(struct scanner *s);

// Skips `size` bytes that a fast path has read. They hold `breaks` line breaks, and end with a word
// whose last character is just before `column`.
static inline void scanner_pass(struct scanner *s, size_t size, int breaks, int column) {
  s->window.next += size;
  s->place = (struct place){s->place.line + (uint64_t)breaks, (uint64_t)column};
}

// The same for `size` bytes on this line, which then count as the last word.
static inline void scanner_pass_word(struct scanner *s, size_t size) {
  s->word.place = s->place;
  s->window.next += size;
  s->place.column += size;
  s->blanks = s->follows_cr = false;
  s->line_has_word = true;
}

// A refusal stops the reading. A warning always goes to `note`. A violation is something readable
// that is not in the judge's exact format, and it goes to `note` only if the reader is strict.
PRINTF_LIKE(3, 4) bool refuse(struct scanner *s, struct place place, const char *format, ...);
PRINTF_LIKE(3, 4) void note_warning(struct scanner *s, struct place place, const char *format, ...);
PRINTF_LIKE(3, 4)
void note_violation(struct scanner *s, struct place place, const char *format, ...);

// A character as a message shows it: 'x', U+00E9 or byte 0xFF.
struct shown {
  char text[16];
};
struct shown show_character(uint32_t character);

static inline bool is_digit(uint32_t character) { return character - '0' < 10; }
