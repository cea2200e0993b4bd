// The parts of the picture for a terminal. It is plain ASCII; colour only repeats what it says.
#pragma once

#include "show/route.h"

enum { TERMINAL_COLUMNS = 80 };

struct terminal {
  struct text *out;
  bool has_colour;
};

// `colour` is a CSS colour name, or NULL.
void terminal_put(struct terminal *terminal, char glyph, const char *colour);

// Drops the blanks at the end of the line, and ends it.
void terminal_end_line(struct terminal *terminal);

// Draws the board with the route on it, as closely as its size allows, and a key.
void terminal_draw_board(struct terminal *terminal, const struct route *route);
