// What the wave engines of all puzzles share, whatever the instruction set. layer.h says what the
// wave is.
#pragma once

#include "search/engine.h"

typedef int64_t wave_fn(struct solver *solver, const struct rollmaze_case *c);

// The last line break need not fit, but a step south must be a shift of less than 64.
static inline bool fits_word(const struct grid *grid) {
  return grid_bits(grid) <= 65 && grid_pitch(grid) < 64;
}

// Whether a wave is likely to beat the queue.
bool wave_suits(const struct rollmaze_case *c, enum isa isa);

// A checked build counts the legs that a detour search has answered on this thread, so that a test
// can see that the shortcut is taken.
#ifdef CHECK_INVARIANTS
extern _Thread_local uint64_t detour_answer_count;
#define COUNT_DETOUR_ANSWER(is_answered) (detour_answer_count += (is_answered))
#else
#define COUNT_DETOUR_ANSWER(is_answered) ((void)0)
#endif
