// A sweep as a person sees it: its progress and its findings.
#pragma once

#include "base/span.h"
#include "cli/progress_bar.h"
#include "sweep/sweep.h"

// The context of a sweep that `view_observer` watches. Start from {0}, and free the text.
struct view {
  struct progress_bar bar;
  struct text last_input; // of the finding shown last
  int status;             // an exit status, once a failure has been reported
};

extern const struct observer view_observer;

// The verdict, the board with its best route, both answers, and how to see it again. False when
// a search for the route runs out of memory.
bool write_finding(const struct plan *plan, const struct finding *finding, const char *folder,
                   bool colour, struct text *out);

// Appends the lines of a text, made safe for a terminal. Those beyond `most` are left out.
void write_lines(struct text *out, const char *indent, struct span text, size_t most);
