// The cube's tour as six legs, for any way of searching one.
//
// Invariant, from the start of the tour: the time, the orientation and the chessboard colour of the
// square all have the same parity. They are set so at the start, and a roll flips all three.
//
// So of the four orientations with the wanted colour on top, only two can enter a coloured square.
// The later of them may lead to the shorter tour, so a leg finds the first time of both, and the
// next leg starts from each at its own time. Arriving later in the same orientation cannot help, so
// the result is exact. For each leg the cube is repainted so that the wanted colour is face 0. The
// orientations to find are then always the goal modes.
#pragma once

#include "base/invariant.h"
#include "search/engine.h"
#include "tuned/cube/cube.h"
#include "tuned/cube/orientation.h"
#include "tuned/leg.h"

// The cube rolls on the white squares.
static inline struct terrain terrain_of(const struct rollmaze_case *c) {
  return (struct terrain){&c->grid, &c->marks[START + 1], COLOURS};
}

// Which face has each colour, if the cube starts in orientation 0 or 1.
ALWAYS_INLINE void initial_faces(int start, int faces[CUBE_MARKS]) {
  faces[RED] = top_face(0);
  faces[GREEN] = start ? north_face(1) : north_face(0);
  faces[BLUE] = start ? east_face(1) : east_face(0);
  faces[CYAN] = faces[RED] ^ 1;
  faces[MAGENTA] = faces[GREEN] ^ 1;
  faces[YELLOW] = faces[BLUE] ^ 1;
}

// The orientation that repainting for `face` makes into `goal`, on a square of `colour`.
ALWAYS_INLINE int arrival_orientation(int face, int colour, int goal) {
  return 4 * face + 2 * (goal ^ (face & !colour)) + colour;
}

// Returns the number of steps, ROLLMAZE_UNREACHABLE or SEARCH_NO_MEMORY.
ALWAYS_INLINE int64_t tour(const struct rollmaze_case *c, leg_search *search, void *context) {
  struct point at = c->marks[START];
  int start = chess_colour(at), faces[CUBE_MARKS];
  int orientation = start, early = start, late = NEVER;
  initial_faces(start, faces);

  for (int i = 0; i < COLOURS; i++) {
    int face = faces[c->order[i]], mode = repainted(orientation, face);
    INVARIANT(mode % 2 == chess_colour(at) && early % 2 == chess_colour(at));
    struct leg leg = {.from = at,
                      .to = c->marks[c->order[i]],
                      .early = {mode, early},
                      .late = {mode ^ 2, late}, // the other has the opposite north face
                      .needs_both_goals = i + 1 < COLOURS,
                      .arrivals = {NEVER, NEVER}};
    if (!search(context, &leg)) return SEARCH_NO_MEMORY;

    early = MIN(leg.arrivals[0], leg.arrivals[1]);
    late = MAX(leg.arrivals[0], leg.arrivals[1]);
    if (early == NEVER) return ROLLMAZE_UNREACHABLE;
    at = leg.to;
    orientation = arrival_orientation(face, chess_colour(at), early != leg.arrivals[0]);
    INVARIANT(repainted(orientation, face) / 2 == (early != leg.arrivals[0]));
  }
  return early - start;
}
