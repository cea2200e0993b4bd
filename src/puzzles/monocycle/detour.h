// A ride that needs few turns, at a fraction of the cost of a wave.
//
// To end on green, the distance plus two for each step back must be a multiple of five. That fixes
// the steps back but for a multiple of five, and the colour then needs no tracking. So one pass
// over the diagonals for each step back finds the fewest turns. Five more steps back would cost ten
// seconds and a U-turn, so a ride with no more turns than that is the best.
#pragma once

#include "bitboard/diagonals.h"
#include "puzzles/monocycle/monocycle.h"

enum { MOST_TURNS = 2 * WHEEL_COLOURS + 2 };

// The squares of a diagonal that are reached with one heading. Lane i has those that took 2 * i
// turns if it is north or south, and one more if not. The last lane stays empty.
typedef uint32_t by_turns __attribute__((vector_size(32)));

#define A_LANE_UP(v) ((by_turns){(v)[7], (v)[0], (v)[1], (v)[2], (v)[3], (v)[4], (v)[5], (v)[6]})

// Facing the two ways of a course.
struct riders {
  by_turns across, along;
};

// Rides `on` to the next diagonal and `back` to the one before, which must be the same one, and
// turns there.
ALWAYS_INLINE void ride_and_turn(struct riders *on, struct riders *back, uint32_t open_squares,
                                 bool is_east) {
  by_turns open = ~(by_turns){0, 0, 0, 0, 0, 0, 0, UINT32_MAX} & open_squares;
  by_turns across = is_east ? on->across << 1 : on->across >> 1, along = on->along;
  by_turns back_across = is_east ? back->across >> 1 : back->across << 1, back_along = back->along;
  by_turns from_across = A_LANE_UP(across), from_back_across = A_LANE_UP(back_across);
  on->across = (across | along | (back_along | from_back_across)) & open;
  on->along = (along | from_across | (from_back_across | A_LANE_UP(back_along))) & open;
  back->across = (back_across | back_along | along | from_across) & open;
  back->along = (back_along | from_back_across | from_across | A_LANE_UP(along)) & open;
}

ALWAYS_INLINE int fewest_turns(const struct riders *on, const struct riders *back, int x) {
  const by_turns even_bits = {1, 1 << 2, 1 << 4, 1 << 6, 1 << 8, 1 << 10, 1 << 12};
  by_turns counts = (-((on->along | back->along) >> x & 1) & even_bits) |
                    (-((on->across | back->across) >> x & 1) & even_bits << 1);
  return __builtin_ctz(counts[0] | counts[1] | counts[2] | counts[3] | counts[4] | counts[5] |
                       counts[6] | 1u << (MOST_TURNS + 1));
}

ALWAYS_INLINE bool follow_course(const uint32_t *open, struct leg *leg, struct course course,
                                 bool is_east) {
  int step = diagonal_step(course);
  int start = diagonal_of(leg->from, course), target = diagonal_of(leg->to, course);
  int distance = step * (target - start), steps_back = 2 * distance % WHEEL_COLOURS;

  // What the last pass left facing back. A pass goes as far beyond the target as later ones can
  // come back from.
  struct riders facing_back[DIAGONALS];
  uint32_t here = 1u << leg->from.x, south = course.along == SOUTH ? here : 0;
  struct riders on = {{here}, {here ^ south, south}}, back = {{here}, {south, here ^ south}};
  facing_back[start] = back;
  for (int d = start; d != target + step * steps_back;) {
    back = (struct riders){0};
    ride_and_turn(&on, &back, open[d += step], is_east);
    facing_back[d] = back;
  }
  for (int pass = 1; pass <= steps_back; pass++) {
    on = (struct riders){0};
    for (int d = start - step * (pass + 1); d != target + step * (steps_back - pass);) {
      back = facing_back[(d += step) + step];
      ride_and_turn(&on, &back, open[d], is_east);
      facing_back[d] = back;
    }
  }
  int turns = fewest_turns(&on, &back, leg->to.x);
  if (turns <= MOST_TURNS) leg->arrivals[0] = leg->early.time + distance + 2 * steps_back + turns;
  return turns <= MOST_TURNS;
}

// False if the ride needs more turns, or cannot be done.
static bool beeline(const uint32_t rows[TILE_SIDE], struct leg *leg) {
  struct course course = course_of(leg);
  struct diagonal_ground ground;
  if (is_rising(course))
    shear(&ground, rows, true);
  else
    shear(&ground, rows, false);
  return course.across == EAST ? follow_course(ground.open, leg, course, true)
                               : follow_course(ground.open, leg, course, false);
}
