// The picture as one self-contained, animated SVG document.
#pragma once

#include "show/prose.h"

void draw_svg(const struct route *route, const char *id_prefix, struct text *out);
