// The input as words and the gaps between them, with the place of each. Functions that return
// bool return false once they have put a refusal in `error`.
#pragma once

#include "format/reader.h"
#include "format/source.h"

// Beyond Unicode: a byte that is not UTF-8 is STRAY_BYTE plus its value.
enum { STRAY_BYTE = 0x110000, END_OF_INPUT = 0x120000 };

// Without these, endless input of one kind would never be refused.
enum { MAX_WORD = MAX_SIDE + 1, MAX_GAP = 1 << 20 };

struct word {
  struct place place;
  int length; // at MAX_WORD, more of it may be left unread
  uint32_t characters[MAX_WORD];
};

struct scanner {
  struct source source;
  struct place place; // of source.next
  struct word word;   // the last one read

  uint64_t blanks; // since the last word or line break
  uint64_t gap;    // how many characters scanner_next_line last passed, up to the last line
  bool line_has_word, blank_is_space, follows_cr;

  uint64_t case_number; // for messages
  struct rollmaze_error error;
  bool is_hopeless; // the refusal is of the input as a whole

  note_fn *note;
  void *context;
  bool strict;
};

// Moves past blanks to the next thing on this line, and says whether that is a word.
bool scanner_line_goes_on(struct scanner *s);

// Moves to the next word, which the judge's format has at the start of the next line, or to the
// end of the input.
bool scanner_next_line(struct scanner *s);

// The character that comes next, or END_OF_INPUT.
uint32_t scanner_peek(struct scanner *s);

// Whether the word that comes next is all digits.
bool scanner_at_number(struct scanner *s);

// Reads the word that comes next into s->word. Refuses control characters.
bool scanner_word(struct scanner *s);

// Passes `size` bytes of clean text, which hold `breaks` line breaks and end in a word at
// `column` - 1.
static inline void scanner_pass(struct scanner *s, size_t size, int breaks, int column) {
  s->source.next += size;
  s->place = (struct place){s->place.line + (uint64_t)breaks, (uint64_t)column};
}

// A refusal stops the reading. A warning is heard by every reader, and a departure only by a
// strict one.
PRINTF_LIKE(3, 4) bool refuse(struct scanner *s, struct place place, const char *format, ...);
PRINTF_LIKE(3, 4) void warn_of(struct scanner *s, struct place place, const char *format, ...);
PRINTF_LIKE(3, 4)
void note_violation(struct scanner *s, struct place place, const char *format, ...);

// A character as a message shows it: 'x', U+00E9 or byte 0xFF.
struct shown {
  char text[16];
};
struct shown show_character(uint32_t character);

static inline bool is_digit(uint32_t character) { return character - '0' < 10; }
static inline bool is_visible_ascii(uint32_t character) { return character - '!' < 94; }
