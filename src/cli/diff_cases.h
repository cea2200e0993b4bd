// Where the cases of a sweep come from: the generator, or a file.
#pragma once

#include "cli/input.h"
#include "report/plan.h"

// Start from {0}, and do not move it.
struct cases {
  struct generator *generator;        // only to try the options, and to name the family
  struct input input;                 // has a reader if the plan has an input
  const struct rollmaze_case *peeked; // the first case, if the reader has passed it
  const atomic_bool *is_ending;
};

// Checks the plan's cases, and fills in what they tell: the family, or the puzzle, count and digest
// of a file. Returns an exit status, having reported any failure.
int cases_open(struct cases *cases, struct plan *plan);
void cases_close(struct cases *cases);
