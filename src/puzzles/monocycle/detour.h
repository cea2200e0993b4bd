// The monocycle's detour search, which answers a ride that needs few turns. search/detour.h has the
// method, and why it is fast.
//
// A ride with b steps back takes distance + 2 * b seconds plus its turns, and ends on green if
// distance + 2 * b is a multiple of 5. The least such b is 2 * distance % 5, and the others exceed
// it by multiples of 5. So the search makes the passes up to that b and does not track the colour.
//
// Invariant, once pass b has filled a diagonal: for each heading and each number of turns up to 13,
// it holds the squares that a ride with b steps back reaches so, among the rides that turn the
// shortest way on each square. Each pass ends one diagonal sooner than the one before, and the last
// ends on the target's, where it gives the fewest turns of any ride with the least b.
//
// Any other ride takes at least 10 more steps. It also goes both ways along one axis, which takes 2
// turns. So it cannot beat a ride with the least b and at most 12 turns, which is thus exact.
#pragma once

#include "puzzles/monocycle/monocycle.h"
#include "search/detour.h"

enum { MOST_TURNS = 2 * WHEEL_COLOURS + 2 };

// The squares of a diagonal that are reached with one heading. Lane i has those that took 2 * i
// turns if it is north or south, and one more if not, since the rider starts facing north. The last
// lane stays empty, so that rotating the lanes brings nothing into the first.
typedef uint32_t by_turns __attribute__((vector_size(32)));

#define ONE_LANE_UP(v) ((by_turns){(v)[7], (v)[0], (v)[1], (v)[2], (v)[3], (v)[4], (v)[5], (v)[6]})

// The riders that face each of the two directions of a quadrant.
struct riders {
  by_turns horizontal, vertical;
};

// Moves onto one diagonal: `on` from the diagonal before it, and `back` from the one after it.
// There every rider may turn, so on return `on` has all that face the quadrant's two directions,
// and `back` all that face the other two.
ALWAYS_INLINE void ride_and_turn(struct riders *on, struct riders *back, uint32_t open_columns,
                                 bool is_east) {
  by_turns open = ~(by_turns){0, 0, 0, 0, 0, 0, 0, UINT32_MAX} & open_columns;
  by_turns horizontal = is_east ? on->horizontal << 1 : on->horizontal >> 1;
  by_turns vertical = on->vertical;
  by_turns back_horizontal = is_east ? back->horizontal >> 1 : back->horizontal << 1;
  by_turns back_vertical = back->vertical;

  // A turn from vertical to horizontal stays in its lane. The other turns, and U-turns, go up one.
  by_turns horizontal_up = ONE_LANE_UP(horizontal);
  by_turns back_horizontal_up = ONE_LANE_UP(back_horizontal);
  on->horizontal = (horizontal | vertical | (back_vertical | back_horizontal_up)) & open;
  on->vertical =
      (vertical | horizontal_up | (back_horizontal_up | ONE_LANE_UP(back_vertical))) & open;
  back->horizontal = (back_horizontal | back_vertical | vertical | horizontal_up) & open;
  back->vertical =
      (back_vertical | back_horizontal_up | horizontal_up | ONE_LANE_UP(vertical)) & open;
}

// For the square in column x. More than MOST_TURNS if no rider is there.
ALWAYS_INLINE int fewest_turns(const struct riders *on, const struct riders *back, int x) {
  const by_turns even_bits = {1, 1 << 2, 1 << 4, 1 << 6, 1 << 8, 1 << 10, 1 << 12};
  by_turns counts = (-((on->vertical | back->vertical) >> x & 1) & even_bits) |
                    (-((on->horizontal | back->horizontal) >> x & 1) & even_bits << 1);
  return __builtin_ctz(counts[0] | counts[1] | counts[2] | counts[3] | counts[4] | counts[5] |
                       counts[6] | 1u << (MOST_TURNS + 1));
}

ALWAYS_INLINE bool search_quadrant(const uint32_t *open, struct leg *leg, struct quadrant quadrant,
                                   bool is_east) {
  int step = diagonal_step(quadrant);
  int start = diagonal_of(leg->from, quadrant), target = diagonal_of(leg->to, quadrant);
  int distance = step * (target - start), steps_back = 2 * distance % WHEEL_COLOURS;

  // The riders that the last pass left facing back. A pass goes as far beyond the target as later
  // ones can come back from.
  struct riders facing_back[DIAGONALS];
  uint32_t here = 1u << leg->from.x, south = quadrant.vertical == SOUTH ? here : 0;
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
static bool detour_search(const uint32_t rows[TILE_SIDE], struct leg *leg) {
  struct quadrant quadrant = quadrant_of(leg->from, leg->to);
  struct diagonal_grid grid;
  if (is_rising(quadrant))
    shear(&grid, rows, true);
  else
    shear(&grid, rows, false);
  return quadrant.horizontal == EAST ? search_quadrant(grid.open, leg, quadrant, true)
                                     : search_quadrant(grid.open, leg, quadrant, false);
}
