// The picture for a terminal. It is plain ASCII but for a puzzle's own text, and colour only
// repeats what the letters say.
#pragma once

#include "show/prose.h"

void draw_for_terminal(const struct route *route, bool has_colour, struct text *out);
