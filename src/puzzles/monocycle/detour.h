// The monocycle's detour search, which answers a ride that needs few steps back. search/detour.h
// has the method, and why it is fast.
//
// A ride with b steps back takes distance + 2 * b seconds plus its turns, and ends on green if
// distance + 2 * b is a multiple of 5. The least such b is 2 * distance % 5, and the others exceed
// it by multiples of 5. So the search counts turns, and does not track the colour.
//
// Invariant, once pass b has filled a diagonal: for each of its squares and each heading, it holds
// the fewest turns of a ride with b steps back that gets there without leaving the strips.
//
// After a pass that ends on green, the rides that have not been seen have at least 5 more steps
// back. They go both ways along one axis, which takes 2 turns. So a ride that takes no more than
// distance + 2 * (b + 5) + 2 seconds is the best.
#pragma once

#include "puzzles/monocycle/tour.h"
#include "search/detour.h"

// A square has a byte for each heading. The rider starts facing north, so the turns are even for
// north and south, and odd for east and west. The byte is NO_TURNS less half the turns, rounded
// down. So 0 stands for no rider, or for one who has turned too often to be accepted. Bytes are in
// the order toward the target.
enum { NO_TURNS = UINT8_MAX };

// The riders that face each of the two directions of a quadrant.
struct riders {
  vector horizontal, vertical;
};

struct diagonal {
  struct riders on, back;
};

// Lets the riders that have come onto a diagonal turn, and removes those on walls. A turn from
// vertical to horizontal keeps the byte. The other turns, and U-turns, take one off. The next
// diagonal waits longest for on.horizontal, so that takes the shortest way through.
ALWAYS_INLINE struct diagonal turn(struct riders on, struct riders back, vector open) {
  vector vertical = bytes_max(on.vertical, back.vertical);
  vector turned = bytes_less(bytes_max(on.horizontal, back.horizontal), 1);
  vector to_on_horizontal = bytes_max(vertical, bytes_less(back.horizontal, 1));
  vector to_back_horizontal = bytes_max(vertical, turned);
  vector to_vertical = bytes_max(bytes_less(vertical, 1), turned);
  return (struct diagonal){{vector_and(bytes_max(on.horizontal, to_on_horizontal), open),
                            vector_and(bytes_max(on.vertical, to_vertical), open)},
                           {vector_and(bytes_max(back.horizontal, to_back_horizontal), open),
                            vector_and(bytes_max(back.vertical, to_vertical), open)}};
}

// The rider faces north, which is either on or back.
ALWAYS_INLINE struct diagonal start_diagonal(const struct passes *passes, int strip) {
  uint32_t column = (uint32_t)(strip == strip_at(passes, passes->from.x))
                    << passes->from.x % STRIP_WIDTH;
  vector here = bytes_of_bits(column, passes->sign.x < 0), none = vector_of(0);
  vector north = vector_and(here, vector_of(passes->sign.y < 0 ? UINT32_MAX : 0));
  return turn((struct riders){none, north}, (struct riders){none, vector_xor(here, north)}, here);
}

// Makes the latest pass along one strip.
ALWAYS_INLINE void fill_strip(const struct passes *passes, int strip, enum pass_kind kind) {
  struct strip_memory memory = memory_for_strip(passes, strip, kind);
  struct diagonal *diagonals = memory.here;
  const struct diagonal *before = memory.before, *earlier = memory.earlier, *after = memory.after;
  const vector none = vector_of(0);
  ptrdiff_t d = -passes->count, step = passes->sign.y, end = last_diagonal(passes);
  bool is_west = passes->sign.x < 0;
  struct diagonal last = {{none, none}, {none, none}};
  if (passes->count == 1) last = start_diagonal(passes, strip), d = 0;

  for (diagonals[d++] = last; d <= end; diagonals[d++] = last) {
    vector from_before = kind == WIDE_PASS ? before[d - 1].on.horizontal : none;
    vector from_after = kind == WIDE_PASS ? after[d + 1].back.horizontal : none;
    struct riders on = last.on, back = {none, none};
    on.horizontal = VECTOR_FROM(VECTOR_BYTES - 1, from_before, on.horizontal);
    if (kind != FIRST_PASS) {
      back = earlier[d + 1].back;
      back.horizontal = VECTOR_FROM(1, back.horizontal, from_after);
    }
    last = turn(on, back, bytes_of_bits(memory.open[step * d], is_west));
  }
}

ALWAYS_INLINE void make_pass(struct passes *passes) {
  passes->count++;
  if (passes->strip_count > 1)
    for (int strip = 0; strip < passes->strip_count; strip++) fill_strip(passes, strip, WIDE_PASS);
  else if (passes->count > 1)
    fill_strip(passes, 0, LATER_PASS);
  else
    fill_strip(passes, 0, FIRST_PASS);
}

// When a ride with `pass` steps back first reaches the square with that heading, or NEVER.
ALWAYS_INLINE int time_at(const struct passes *passes, int pass, struct point p, int heading) {
  int d = diagonal_at(passes, p), column = p.x % STRIP_WIDTH;
  const struct diagonal *diagonals = strip_in_pass(passes, pass, strip_at(passes, p.x));
  bool is_on = heading % 2 ? (heading == EAST) == (passes->sign.x > 0)
                           : (heading == SOUTH) == (passes->sign.y > 0);
  const struct riders *riders = is_on ? &diagonals[d].on : &diagonals[d].back;
  int byte = byte_at(heading % 2 ? &riders->horizontal : &riders->vertical,
                     passes->sign.x > 0 ? column : STRIP_WIDTH - 1 - column);
  return byte ? passes->start_time + d + 2 * pass + 2 * (NO_TURNS - byte) + heading % 2 : NEVER;
}

// The fewest steps back with which a ride is on that diagonal with that colour on the ground.
ALWAYS_INLINE int least_steps_back(int diagonal, int colour) {
  return 2 * (diagonal + WHEEL_COLOURS * SPARE_DIAGONALS - colour) % WHEEL_COLOURS;
}

ALWAYS_INLINE bool passes_allow(void *trail, struct leg_step step) {
  const struct passes *passes = trail;
  int pass = least_steps_back(diagonal_at(passes, step.from), step.from_mode / DIRECTIONS);
  for (; pass < passes->count; pass += WHEEL_COLOURS)
    if (pass_covers(passes, pass, step.from) &&
        time_at(passes, pass, step.from, step.from_mode % DIRECTIONS) <= step.time)
      return true;
  return false;
}

static bool write_detour_route(void *trail, const struct routes *routes, const struct leg *leg,
                               int goal, char *end) {
  struct passes passes =
      *(const struct passes *)trail; // no letter that is written can change a copy
  return walk_back(&passes, routes, leg, goal, end, passes_allow);
}

// It gives up if it cannot prove a ride best with `most_back` steps back.
ALWAYS_INLINE enum shortcut_result detour_search(const struct wave *wave,
                                                 const struct diagonal_grid *grid, struct leg *leg,
                                                 int most_back) {
  struct passes passes;
  if (!passes_init(&passes, wave, grid, leg, most_back, sizeof(struct diagonal)))
    return SHORTCUT_NO_MEMORY;
  int best = NEVER;
  for (int pass = least_steps_back(passes.distance, 0); pass <= most_back; pass += WHEEL_COLOURS) {
    while (passes.count <= pass) make_pass(&passes);
    UNROLLED
    for (int heading = 0; heading < DIRECTIONS; heading++) {
      int time = time_at(&passes, pass, leg->to, heading);
      best = MIN(best, time);
    }
    if (best <= passes.start_time + passes.distance + 2 * (pass + WHEEL_COLOURS) + 2) {
      leg->arrivals[0] = best;
      return answer_from_passes(wave, leg, write_detour_route, passes);
    }
  }
  return SHORTCUT_GAVE_UP;
}
