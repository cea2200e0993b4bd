// What the puzzles' detour searches share. They are Hadlock's algorithm, a diagonal at a time.
//
// Seen from the start, two directions lead toward the target. A step in one of the other two is a
// step back. A step toward the target moves to the next diagonal, and a step back to the one
// before, so a route with b steps back has exactly distance + 2 * b steps.
//
// A search makes one pass along the diagonals for each b, from 0 up. A state with b steps back
// comes from the diagonal before it in the same pass, or from the diagonal after it in pass b - 1.
// Both are complete by then, so a single array can be overwritten in order.
//
// It is fast because a diagonal takes 32 bits where a board takes 512, and few passes are needed
// where there are few walls. Where more are needed, it gives up and the wave takes over.
#pragma once

#include "bitboard/diagonals.h"
#include "search/leg.h"

// With fewer than two squares in three open, routes with few steps back hardly exist.
ALWAYS_INLINE bool is_mostly_open(const struct grid *grid) {
  return 3 * grid_count_open(grid) >= 2 * grid->width * grid->height;
}
