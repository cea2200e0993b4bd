// The squares and the marks of the SVG picture.
#pragma once

#include "show/canvas.h"

void draw_squares(struct canvas *canvas);

// These are the tags on the marks, which go on top of the route.
void draw_marks(struct canvas *canvas);

// The colour in which squares of this kind are tinted, unless they are plain or marked.
const char *tint_of(const struct puzzle *puzzle, const struct rm_squares *kind);
