// A leg is one search from a square to another. The fast engines of every puzzle are made of legs.
//
// A state is a square and a mode, which is a small number for all else that matters about the
// vehicle, such as the cube's orientation. Modes are numbered so that a leg ends on entering its
// target in mode 0 or 1 (goal 0), or in mode 2 or 3 (goal 1).
//
// A puzzle sets its clock so that the time has the parity of the chessboard colour of the vehicle's
// square. For a vehicle that turns on the spot, it is the parity of that colour plus the axis that
// it faces along. Either way, a state can be reached only at even times or only at odd times.
#pragma once

#include <stdlib.h>

#include "model/terrain.h"

enum { GOALS = 2, GOAL_MODES = 2 * GOALS, NEVER = INT32_MAX };

// A mode in which the vehicle may be on the leg's first square, and when.
struct leg_start {
  int mode, time;
};

struct leg {
  struct point from, to; // a closed `from` can still be left, and a closed `to` entered in a goal
  struct leg_start early, late; // late.time is NEVER, or has the parity of early.time
  bool needs_both_goals;        // if not, only the earlier arrival means anything
  int arrivals[GOALS];          // the result: when each goal is first reached, or NEVER
};

// The steps that the leg would take if there were no walls.
static inline int leg_distance(const struct leg *leg) { return steps_apart(leg->to, leg->from); }

// When the last goal that the leg needs was reached, or NEVER.
static inline int leg_end(const struct leg *leg) {
  int first = MIN(leg->arrivals[0], leg->arrivals[1]);
  int second = MAX(leg->arrivals[0], leg->arrivals[1]);
  return leg->needs_both_goals ? second : first;
}

static inline bool leg_is_done(const struct leg *leg) { return leg_end(leg) != NEVER; }

// Fills in leg->arrivals, which start as NEVER. False when memory runs out.
typedef bool leg_search(void *context, struct leg *leg);
