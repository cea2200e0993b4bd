// A line of progress on standard error, if that is a terminal.
#pragma once

#include "base/base.h"

// Start from {0}.
struct progress_bar {
  bool is_shown;
  double next_refresh;
};

// Draws the bar with some words after it, ten times a second at most. `share` is of all the work.
PRINTF_LIKE(3, 4) void bar_show(struct progress_bar *bar, double share, const char *format, ...);

// Takes it away, as must be done before anything else is printed.
void bar_clear(struct progress_bar *bar);
