// The monocycle's ride as one leg, for any way of searching it. Its mode is 4 * colour + heading,
// so the modes with green on the ground are the goals.
#pragma once

#include "search/engine.h"
#include "tuned/leg.h"
#include "tuned/monocycle/monocycle.h"

enum { MONOCYCLE_MODES = WHEEL_COLOURS * DIRECTIONS };

// The moves, in the order of their letters in the puzzle's `.moves`.
enum { FORWARD, LEFT, RIGHT, MOVES };

ALWAYS_INLINE int mode_with(int colour, int heading) {
  return colour % WHEEL_COLOURS * DIRECTIONS + heading % DIRECTIONS;
}

static inline struct terrain terrain_of(const struct rollmaze_case *c) {
  return (struct terrain){.grid = &c->grid};
}

// Returns the number of seconds, ROLLMAZE_UNREACHABLE or SEARCH_NO_MEMORY.
ALWAYS_INLINE int64_t tour(const struct rollmaze_case *c, leg_search *search, void *context) {
  struct leg leg = {.from = c->marks[START],
                    .to = c->marks[TARGET],
                    .early = {mode_with(0, NORTH), chess_colour(c->marks[START])},
                    .late = {0, NEVER},
                    .arrivals = {NEVER, NEVER}};
  if (!search(context, &leg)) return SEARCH_NO_MEMORY;
  return leg_is_done(&leg) ? leg_end(&leg) - leg.early.time : ROLLMAZE_UNREACHABLE;
}
