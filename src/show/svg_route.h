// The route of the SVG picture, and the walker that travels it.
#pragma once

#include "show/canvas.h"

void draw_route(struct canvas *canvas);

// Crosses out the first illegal move, if there is one.
void draw_fault(struct canvas *canvas);

// The walker is a large badge. It is animated with SMIL, which also runs inside an <img>, and it
// stays hidden in a viewer that has no SMIL.
void draw_walker(struct canvas *canvas);
