// The two numbers that open a case, and the titles that may stand before the first.
#pragma once

#include "format/scanner.h"

// Any larger number is read as this one.
enum { HUGE_NUMBER = 1000000000 };

struct header {
  bool is_absent; // the input ended instead
  int numbers[2];
  struct place places[2];
};

// Reads the header that follows the last word. Any other text there is refused as an error in the
// current case, since it is most likely an extra row.
bool read_header(struct scanner *s, struct header *header);

// Reads the header that comes next on this line.
bool read_header_here(struct scanner *s, struct header *header);

// Skips any titles, and reads the first header. The file may be for any of `puzzles`.
bool read_first_header(struct scanner *s, const struct puzzle *const *puzzles,
                       struct header *header);

// Works out the puzzle from the letters of the grid that follows a header. It consumes no input.
const struct puzzle *recognise(struct source *source, const struct puzzle *const *puzzles,
                               size_t squares);
