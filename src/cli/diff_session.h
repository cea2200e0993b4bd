// What `diff`, `shrink` and `fuzz` do once they have a plan: open the cases, build and start the
// program, run the sweep, and print the result.
#pragma once

#include "report/plan.h"

// Completes the plan as it goes; with an input, the puzzle may be NULL. `out` is a folder, or NULL
// for a new one. Returns an exit status, having reported any failure.
int run_session(struct plan *plan, const char *out);
