// A leg of the cube that needs few detours, at a fraction of the cost of a wave.
//
// Seen from the start, two directions lead toward the target and two lead back. A route is as long
// as the distance plus two for each step back, and a step either way moves it to the next diagonal
// of the grid. So one pass over the diagonals finds all routes with no step back, the next pass
// those with one, and so on: A* search, a whole level at a time. On open ground the first pass or
// two find both goals, and a diagonal is 32 bits for each orientation where a board is 512.
#pragma once

#include "board/rows.h"
#include "cube/tour.h"

enum { MAX_STEPS_BACK = 4, DIAGONALS = 2 * TILE_SIDE, SPARE_DIAGONALS = TILE_SIDE / 2 };

// Four orientations, as orientation.h groups them, with a bit for each column.
typedef uint32_t quad __attribute__((vector_size(16)));

struct diagonal {
  quad quads[AXES];
};

// The open squares of a tile: with x + y the same, and with y - x + TILE_SIDE.
struct diagonal_ground {
  _Alignas(64) uint32_t rising[DIAGONALS + 2 * SPARE_DIAGONALS];
  _Alignas(64) uint32_t falling[DIAGONALS + 2 * SPARE_DIAGONALS];
};

// Moves column x by sign * x places along the array: by 16 those that need it, then by 8...
ALWAYS_INLINE void shear(uint32_t *restrict out, const uint32_t rows[TILE_SIDE], int sign) {
  static const uint32_t columns[] = {0xffff0000, 0xff00ff00, 0xf0f0f0f0, 0xcccccccc, 0xaaaaaaaa};
  _Alignas(64) uint32_t other[DIAGONALS + 2 * SPARE_DIAGONALS];
  UNROLLED
  for (int i = 0; i < DIAGONALS + 2 * SPARE_DIAGONALS; i += 8) {
    memset(out + i, 0, 32);
    memset(other + i, 0, 32);
  }
  memcpy(other + SPARE_DIAGONALS + (sign < 0) * TILE_SIDE, rows, TILE_SIDE * sizeof *rows);
  UNROLLED
  for (int stage = 0; stage < 5; stage++) {
    const uint32_t *from = stage % 2 ? out : other;
    uint32_t *to = stage % 2 ? other : out;
    for (int i = SPARE_DIAGONALS; i < SPARE_DIAGONALS + DIAGONALS; i++)
      to[i] = (from[i] & ~columns[stage]) | (from[i - sign * (16 >> stage)] & columns[stage]);
  }
}

ALWAYS_INLINE void diagonal_ground_load(struct diagonal_ground *ground,
                                        const uint32_t rows[TILE_SIDE]) {
  shear(ground->rising, rows, 1);
  shear(ground->falling, rows, -1);
}

// What rolls from a diagonal of `colour` into one quad of the next, if nothing is in the way.
ALWAYS_INLINE quad roll_into(int axis, const struct diagonal *from, int colour,
                             enum direction direction) {
  quad old = from->quads[source_axis(axis, colour, direction)];
  quad moved = ROLLED_LANES(old, axis, colour, direction);
  return direction == EAST ? moved << 1 : direction == WEST ? moved >> 1 : moved;
}

// The two directions that lead to the next diagonal.
struct course {
  enum direction across, along;
};

ALWAYS_INLINE struct course reversed(struct course course) {
  return (struct course){opposite(course.across), opposite(course.along)};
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
  int step = course.along == SOUTH ? 1 : -1;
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

ALWAYS_INLINE bool follow_course(const struct diagonal_ground *ground, struct leg *leg,
                                 struct course course) {
  bool is_rising = (course.across == EAST) == (course.along == SOUTH);
  const uint32_t *open = is_rising ? ground->rising : ground->falling;
  int step = course.along == SOUTH ? 1 : -1;
  int start = SPARE_DIAGONALS + leg->from.y + (is_rising ? leg->from.x : TILE_SIDE - leg->from.x);
  int target = SPARE_DIAGONALS + leg->to.y + (is_rising ? leg->to.x : TILE_SIDE - leg->to.x);
  struct diagonal diagonals[DIAGONALS + 2 * SPARE_DIAGONALS];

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
static bool beeline(const struct diagonal_ground *ground, struct leg *leg) {
  bool is_east = leg->to.x >= leg->from.x;
  if (leg->to.y >= leg->from.y)
    return is_east ? follow_course(ground, leg, (struct course){EAST, SOUTH})
                   : follow_course(ground, leg, (struct course){WEST, SOUTH});
  return is_east ? follow_course(ground, leg, (struct course){EAST, NORTH})
                 : follow_course(ground, leg, (struct course){WEST, NORTH});
}
