// Lines of numbers: the header that opens a case, the count of cases, and the titles that may stand
// before the first of them.
#pragma once

#include "format/scanner.h"

// Any larger number is read as this one.
enum { HUGE_NUMBER = MAX_NUMBER + 1 };

struct header {
  bool is_absent; // the input ended instead
  int numbers[MAX_HEADER];
  struct place places[MAX_HEADER];
};

// Reads the number that comes next, which scanner_at_signed_number has seen.
bool read_number(struct scanner *s, int *number, struct place *place);

// Reads the header that follows the last word. Any other text there is refused as an error in the
// current case, since it is most likely an extra row. Of a layout with no header, this only finds
// whether the input has ended.
bool read_header(struct scanner *s, const struct puzzle *puzzle, struct header *header);

// Reads the header that comes next on this line.
bool read_header_here(struct scanner *s, const struct puzzle *puzzle, struct header *header);

// Refuses the word that comes next as an extra row, where `expected` should be.
bool refuse_extra_row(struct scanner *s, const char *expected);

// Moves to the first number of the file, past any titles. The file may be for any of `puzzles`,
// which all start their files in the same way.
bool skip_titles(struct scanner *s, const struct puzzle *const *puzzles);

// Reads the count of cases that comes next.
bool read_count(struct scanner *s, int *count, struct place *place);

// The line that closes a file of RM_UNTIL_ZEROS, without its line break.
struct zeros {
  char text[2 * MAX_HEADER];
};
struct zeros closing_zeros(const struct puzzle *puzzle);

// Works out the puzzle from the letters of the grid that follows a header. It consumes no input.
const struct puzzle *recognise(struct window *window, const struct puzzle *const *puzzles,
                               size_t squares);
