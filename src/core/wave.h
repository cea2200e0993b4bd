// The three sizes of the bit-parallel search, for a puzzle's wave engine to choose from.
#pragma once

#include "core/engine.h"

typedef int64_t wave_fn(struct solver *solver, const struct rollmaze_case *c);

// The last line break need not fit, but a step south must be a shift of less than 64.
static inline bool fits_word(const struct grid *grid) {
  return grid_bits(grid) <= 65 && grid_pitch(grid) < 64;
}
