// The cube's detour search, which answers a leg whose routes need few steps back. search/detour.h
// has the method, and why it is fast.
//
// Invariant, once pass b has filled a diagonal k places on from the start's: it holds exactly the
// states on it that the cube can be in at early.time + k + 2 * b. Those are the states with b steps
// back, if a start that is 2 * n late counts as n steps back. Pass b begins b diagonals before the
// start, since no such state lies farther back, and ends one diagonal sooner than pass b - 1, so it
// reads only diagonals that the pass before has filled.
//
// All arrivals are at early.time + distance + 2 * b for some b. After pass b the search has seen
// every arrival with up to b steps back, and those with b + 1 whose last step is one. No time lies
// between these, so the earliest arrival that it has seen in each goal is exact.
#pragma once

#include "puzzles/cube/tour.h"
#include "search/detour.h"

enum { DETOUR_PASSES = 4 };

// Four orientations, as orientation.h groups them, with a bit for each column.
typedef uint32_t quad __attribute__((vector_size(16)));

struct diagonal {
  quad quads[CUBE_AXES];
};

// What rolls from a diagonal of `colour` into one quad of the next, if nothing is in the way.
ALWAYS_INLINE quad roll_into(int axis, const struct diagonal *from, int colour,
                             enum direction direction) {
  quad old = from->quads[source_axis(axis, colour, direction)];
  quad moved = ROLLED_LANES(old, axis, colour, direction);
  return direction == EAST ? moved << 1 : direction == WEST ? moved >> 1 : moved;
}

ALWAYS_INLINE quad roll_toward(int axis, const struct diagonal *from, int colour,
                               struct quadrant quadrant) {
  return roll_into(axis, from, colour, quadrant.horizontal) |
         roll_into(axis, from, colour, quadrant.vertical);
}

// `behind` is of this pass. `ahead` is still of the pass before, and is NULL in the first pass.
ALWAYS_INLINE struct diagonal next_diagonal(const struct diagonal *behind,
                                            const struct diagonal *ahead, uint32_t open, int colour,
                                            struct quadrant quadrant) {
  struct diagonal next;
  UNROLLED
  for (int axis = 0; axis < CUBE_AXES; axis++) {
    quad entering = roll_toward(axis, behind, !colour, quadrant);
    if (ahead) entering |= roll_toward(axis, ahead, !colour, reversed(quadrant));
    next.quads[axis] = entering & open;
  }
  return next;
}

// Fills in the diagonals after `from`, up to and including `to`.
ALWAYS_INLINE void fill_diagonals(struct diagonal *diagonals, const uint32_t *open, int from,
                                  int to, bool is_first, struct quadrant quadrant) {
  int step = diagonal_step(quadrant);
  struct diagonal last = diagonals[from];
  for (int d = from; d != to;) {
    d += step;
    const struct diagonal *ahead = is_first ? NULL : &diagonals[d + step];
    if (d & 1)
      last = next_diagonal(&last, ahead, open[d], 1, quadrant);
    else
      last = next_diagonal(&last, ahead, open[d], 0, quadrant);
    diagonals[d] = last;
  }
}

// Puts in a start if `time` is its time. This avoids both a branch and a narrow store, which the
// next load would have to wait for.
ALWAYS_INLINE void start_if_due(struct diagonal *diagonal, struct leg_start start, int time,
                                int x) {
  uint32_t bit = (uint32_t)(start.time == time) << x, index = (uint32_t)start.mode / 2;
  UNROLLED
  for (uint32_t axis = 0; axis < CUBE_AXES; axis++)
    diagonal->quads[axis] |= (quad)((quad){0, 1, 2, 3} + 4 * axis == index) & bit;
}

// Notes the goals in which the cube rolls onto the target from the diagonal `beside` it.
ALWAYS_INLINE void note_arrivals(struct leg *leg, const struct diagonal *beside,
                                 struct quadrant quadrant, int time) {
  quad entering = chess_colour(leg->to) ? roll_toward(0, beside, 0, quadrant)
                                        : roll_toward(0, beside, 1, quadrant);
  UNROLLED
  for (int goal = 0; goal < GOALS; goal++)
    leg->arrivals[goal] = MIN(leg->arrivals[goal], entering[goal] >> leg->to.x & 1 ? time : NEVER);
}

ALWAYS_INLINE bool search_quadrant(const struct diagonal_grid grid[2], struct leg *leg,
                                   struct quadrant quadrant) {
  const uint32_t *open = grid[is_rising(quadrant)].open;
  int step = diagonal_step(quadrant);
  int start = diagonal_of(leg->from, quadrant), target = diagonal_of(leg->to, quadrant);
  struct diagonal diagonals[DIAGONALS];

  for (int back = 0; back < DETOUR_PASSES; back++) {
    // A pass goes as far beyond the target as later ones could come back from.
    int time = leg->early.time + 2 * back, end = target + step * (DETOUR_PASSES - back);
    diagonals[start - step * back] = diagonals[start - step * (back + 1)] = (struct diagonal){0};
    if (back) fill_diagonals(diagonals, open, start - step * (back + 1), start, false, quadrant);
    start_if_due(&diagonals[start], leg->early, time, leg->from.x);
    start_if_due(&diagonals[start], leg->late, time, leg->from.x);
    if (back)
      fill_diagonals(diagonals, open, start, end, false, quadrant);
    else
      fill_diagonals(diagonals, open, start, end, true, quadrant);

    time += step * (target - start);
    note_arrivals(leg, &diagonals[target - step], quadrant, time);
    note_arrivals(leg, &diagonals[target + step], reversed(quadrant), time + 2);
    if (leg_is_done(leg)) return true;
  }
  return false;
}

// `grid` has the falling diagonals and then the rising ones. False if the leg needs more steps back
// or cannot be done. One of its arrivals may be filled in even then.
static bool detour_search(const struct diagonal_grid grid[2], struct leg *leg) {
  struct quadrant quadrant = quadrant_of(leg->from, leg->to);
  if (quadrant.vertical == SOUTH)
    return quadrant.horizontal == EAST ? search_quadrant(grid, leg, (struct quadrant){EAST, SOUTH})
                                       : search_quadrant(grid, leg, (struct quadrant){WEST, SOUTH});
  return quadrant.horizontal == EAST ? search_quadrant(grid, leg, (struct quadrant){EAST, NORTH})
                                     : search_quadrant(grid, leg, (struct quadrant){WEST, NORTH});
}
