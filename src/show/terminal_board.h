// The board with the route on it, and its key, for a terminal.
#pragma once

#include "show/pen.h"
#include "show/prose.h"

// Arrows alone cannot show a jump or a second square, so such a route has its steps numbered.
static inline bool numbers_steps(const struct route *route) {
  return route->has_jumps || route->has_second_square;
}

void draw_terminal_board(struct pen *pen, const struct route *route);
