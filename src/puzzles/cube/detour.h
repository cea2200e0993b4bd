// A leg of the cube that needs few detours, at a fraction of the cost of a wave.
//
// One pass over the diagonals finds all routes with no step back, the next pass those with one, and
// so on: A* search, a whole level at a time. On open ground the first pass or two find both goals,
// and a diagonal is 32 bits for each orientation where a board is 512.
#pragma once

#include "bitboard/diagonals.h"
#include "puzzles/cube/tour.h"

enum { MAX_STEPS_BACK = 4 };

// Four orientations, as orientation.h groups them, with a bit for each column.
typedef uint32_t quad __attribute__((vector_size(16)));

struct diagonal {
  quad quads[AXES];
};

// What rolls from a diagonal of `colour` into one quad of the next, if nothing is in the way.
ALWAYS_INLINE quad roll_into(int axis, const struct diagonal *from, int colour,
                             enum direction direction) {
  quad old = from->quads[source_axis(axis, colour, direction)];
  quad moved = ROLLED_LANES(old, axis, colour, direction);
  return direction == EAST ? moved << 1 : direction == WEST ? moved >> 1 : moved;
}

ALWAYS_INLINE quad roll_on(int axis, const struct diagonal *from, int colour,
                           struct course course) {
  return roll_into(axis, from, colour, course.across) | roll_into(axis, from, colour, course.along);
}

// `ahead` is still of the pass before, and NULL in the first.
ALWAYS_INLINE struct diagonal next_diagonal(const struct diagonal *behind,
                                            const struct diagonal *ahead, uint32_t open, int colour,
                                            struct course course) {
  struct diagonal next;
  UNROLLED
  for (int axis = 0; axis < AXES; axis++) {
    quad entering = roll_on(axis, behind, !colour, course);
    if (ahead) entering |= roll_on(axis, ahead, !colour, reversed(course));
    next.quads[axis] = entering & open;
  }
  return next;
}

// Fills in the diagonals after `from`, up to and with `to`.
ALWAYS_INLINE void pass(struct diagonal *diagonals, const uint32_t *open, int from, int to,
                        bool is_first, struct course course) {
  int step = diagonal_step(course);
  struct diagonal last = diagonals[from];
  for (int d = from; d != to;) {
    d += step;
    const struct diagonal *ahead = is_first ? NULL : &diagonals[d + step];
    if (d & 1)
      last = next_diagonal(&last, ahead, open[d], 1, course);
    else
      last = next_diagonal(&last, ahead, open[d], 0, course);
    diagonals[d] = last;
  }
}

// Without a branch, and without a narrow store that the next load would wait for.
ALWAYS_INLINE void depart_if_due(struct diagonal *start, struct departure departure, int time,
                                 int x) {
  uint32_t bit = (uint32_t)(departure.time == time) << x, index = (uint32_t)departure.mode / 2;
  UNROLLED
  for (uint32_t axis = 0; axis < AXES; axis++)
    start->quads[axis] |= (quad)((quad){0, 1, 2, 3} + 4 * axis == index) & bit;
}

ALWAYS_INLINE void arrive(struct leg *leg, const struct diagonal *beside, struct course course,
                          int time) {
  quad entering =
      chess_colour(leg->to) ? roll_on(0, beside, 0, course) : roll_on(0, beside, 1, course);
  UNROLLED
  for (int goal = 0; goal < GOALS; goal++)
    leg->arrivals[goal] = MIN(leg->arrivals[goal], entering[goal] >> leg->to.x & 1 ? time : NEVER);
}

ALWAYS_INLINE bool follow_course(const struct diagonal_ground ground[2], struct leg *leg,
                                 struct course course) {
  const uint32_t *open = ground[is_rising(course)].open;
  int step = diagonal_step(course);
  int start = diagonal_of(leg->from, course), target = diagonal_of(leg->to, course);
  struct diagonal diagonals[DIAGONALS];

  for (int back = 0; back < MAX_STEPS_BACK; back++) {
    // A pass goes as far beyond the target as later ones could come back from.
    int time = leg->early.time + 2 * back, end = target + step * (MAX_STEPS_BACK - back);
    diagonals[start - step * back] = diagonals[start - step * (back + 1)] = (struct diagonal){0};
    if (back) pass(diagonals, open, start - step * (back + 1), start, false, course);
    depart_if_due(&diagonals[start], leg->early, time, leg->from.x);
    depart_if_due(&diagonals[start], leg->late, time, leg->from.x);
    if (back)
      pass(diagonals, open, start, end, false, course);
    else
      pass(diagonals, open, start, end, true, course);

    time += step * (target - start);
    arrive(leg, &diagonals[target - step], course, time);
    arrive(leg, &diagonals[target + step], reversed(course), time + 2);
    if (leg_is_done(leg)) return true;
  }
  return false;
}

// False if the leg needs more detours, or cannot be done. It then has at most one arrival.
static bool beeline(const struct diagonal_ground ground[2], struct leg *leg) {
  struct course course = course_of(leg);
  if (course.along == SOUTH)
    return course.across == EAST ? follow_course(ground, leg, (struct course){EAST, SOUTH})
                                 : follow_course(ground, leg, (struct course){WEST, SOUTH});
  return course.across == EAST ? follow_course(ground, leg, (struct course){EAST, NORTH})
                               : follow_course(ground, leg, (struct course){WEST, NORTH});
}
