// Pictures of a case and a route through it. `path` is NULL when there is no route.
#pragma once

#include "model/rules.h"

// Appends text for a terminal: the board with the route on it, and the state along the route.
void show_text(const struct rollmaze_case *c, const char *path, bool colour, struct text *out);

// Appends one self-contained, animated SVG document.
void show_svg(const struct rollmaze_case *c, const char *path, struct text *out);
