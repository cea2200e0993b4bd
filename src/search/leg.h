// A leg: one search from a square to another, which is what the fast engines of every puzzle are
// made of. What the vehicle carries is a small number, its mode, and modes are so numbered that a
// leg ends on entering its target in mode 0 or 1 (goal 0), or in mode 2 or 3 (goal 1).
#pragma once

#include "model/grid.h"

enum { GOALS = 2, GOAL_MODES = 2 * GOALS, NEVER = INT32_MAX };

// Squares are coloured as on a chessboard. Clocks are set so that a time has the parity of the
// vehicle's square, or for one that can turn on the spot, of its square and its axis together.
static inline int chess_colour(struct point p) { return (p.x + p.y) & 1; }

// The squares to move on: those open in the grid, but for a few.
struct terrain {
  const struct grid *grid;
  const struct point *closed;
  int closed_count;
};

struct departure {
  int mode, time;
};

struct leg {
  struct point from, to;        // either may be closed: it is then left, or entered, only so
  struct departure early, late; // late.time may be NEVER
  bool needs_both_goals;        // if not, the search ends at the first
  int arrivals[GOALS];          // the result: when each goal is first reached, or NEVER
};

// When the last goal that the leg needs was reached, or NEVER.
static inline int leg_end(const struct leg *leg) {
  int first = MIN(leg->arrivals[0], leg->arrivals[1]);
  int second = MAX(leg->arrivals[0], leg->arrivals[1]);
  return leg->needs_both_goals ? second : first;
}

static inline bool leg_is_done(const struct leg *leg) { return leg_end(leg) != NEVER; }

// Fills in leg->arrivals, which start as NEVER. False when memory runs out.
typedef bool leg_search(void *context, struct leg *leg);
