// The two numbers that open a case, and the titles that may stand before the first.
#pragma once

#include "format/scanner.h"

// Numbers above this are all read as this.
enum { HUGE_NUMBER = 1000000000 };

struct header {
  bool is_absent; // the input ended instead
  int numbers[2];
  struct place places[2];
};

// Reads the header that follows the last word. What stands there instead is refused as the fault
// of the current case.
bool read_header(struct scanner *s, struct header *header);

// Reads the header that comes next on this line.
bool read_header_here(struct scanner *s, struct header *header);

// Skips any titles, and reads the first header. `puzzles` are those that the file may be of.
bool read_first_header(struct scanner *s, const struct puzzle *const *puzzles,
                       struct header *header);

// Looks ahead at the grid that follows a header, and reads nothing.
const struct puzzle *recognise(struct source *source, const struct puzzle *const *puzzles,
                               size_t squares);
