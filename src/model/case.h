// One case of any puzzle: a grid, its marked squares, and the order in which to visit them.
#pragma once

#include "base/text.h"
#include "model/grid.h"

enum { MAX_MARKS = 8, START = 0, NO_MARK = -1 };

// Initialise it with {0}. It is cheap to reuse, because the grid keeps its memory.
struct rollmaze_case {
  const struct puzzle *puzzle;
  struct grid grid;
  struct point marks[MAX_MARKS]; // as the puzzle lists them, on distinct open squares
  uint8_t order[MAX_MARKS];      // if the puzzle has one: the index of each mark but START
};

// The line that ends a file.
#define CLOSING_LINE "0 0\n"

// Returns the index of the mark at `p`, or NO_MARK.
int case_mark_at(const struct rollmaze_case *c, struct point p);

// Whether the size is within MAX_SIDE, and the marks and the order are as described above.
bool case_is_valid(const struct rollmaze_case *c);
bool case_fits_judge(const struct rollmaze_case *c);
bool case_equals(const struct rollmaze_case *a, const struct rollmaze_case *b);

// Returns false when memory runs out.
bool case_copy(struct rollmaze_case *to, const struct rollmaze_case *from);
void case_free(struct rollmaze_case *c);
