// The monocycle's detour search, which answers a ride that needs few steps back. tuned/detour.h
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

#include "tuned/detour.h"
#include "tuned/monocycle/tour.h"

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
// vertical to horizontal keeps the byte. The other turns, and U-turns, take one off.
ALWAYS_INLINE struct diagonal turn(struct riders on, struct riders back, vector open) {
  vector vertical = bytes_max(on.vertical, back.vertical);
  vector horizontal = bytes_max(on.horizontal, back.horizontal);
  vector to_horizontal = bytes_max(vertical, bytes_less(horizontal, 1));
  vector to_vertical = bytes_less(bytes_max(vertical, horizontal), 1);
  return (struct diagonal){{vector_and(bytes_max(on.horizontal, to_horizontal), open),
                            vector_and(bytes_max(on.vertical, to_vertical), open)},
                           {vector_and(bytes_max(back.horizontal, to_horizontal), open),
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

// Moves riders onto a diagonal from the two beside it. Some come from the neighbouring strips.
ALWAYS_INLINE struct diagonal ride(struct riders on, struct riders back, vector from_before,
                                   vector from_after, vector open) {
  on.horizontal = VECTOR_FROM(VECTOR_BYTES - 1, from_before, on.horizontal);
  back.horizontal = VECTOR_FROM(1, back.horizontal, from_after);
  return turn(on, back, open);
}

// The same where nobody comes back and there is one strip, in half the work.
ALWAYS_INLINE struct diagonal ride_on(struct riders on, vector open) {
  vector horizontal = VECTOR_FROM(VECTOR_BYTES - 1, vector_of(0), on.horizontal);
  vector best = vector_and(bytes_max(on.vertical, horizontal), open);
  vector turned = vector_and(bytes_max(on.vertical, bytes_less(horizontal, 1)), open);
  return (struct diagonal){{best, turned}, {turned, bytes_less(best, 1)}};
}

// Makes the latest pass along one strip. If that is the only strip, it can make `more` passes as
// well, each a diagonal behind the one before. They share the work of finding the open squares, and
// only the last of them is stored.
ALWAYS_INLINE void fill_strip(const struct passes *passes, int strip, enum pass_kind kind,
                              int more) {
  struct strip_memory memory = memory_for_strip(passes, strip, kind);
  struct diagonal *diagonals = strip_in_pass(passes, passes->count - 1 + more, strip);
  const struct diagonal *before = memory.before, *earlier = memory.earlier, *after = memory.after;
  const vector none = vector_of(0);
  ptrdiff_t d = -passes->count, step = passes->sign.y, end = last_diagonal(passes);
  bool is_west = passes->sign.x < 0;
  struct diagonal last[WHEEL_COLOURS] = {{{none, none}, {none, none}}};
  if (passes->count == 1) last[0] = start_diagonal(passes, strip), d = 0;
  vector kept_open[2 * (MAX_SHEARED_SIDE + SPARE_DIAGONALS)], *open = kept_open + SPARE_DIAGONALS;
  UNROLLED
  for (int i = 0; i <= more; i++) open[d - i] = bytes_of_bits(memory.open[step * (d - i)], is_west);

  for (;;) {
    UNROLLED
    for (int i = 1; i <= more; i++)
      last[i] = ride(last[i].on, last[i - 1].back, none, none, open[d - i]);
    diagonals[d - more] = last[more];
    if (d++ == end) return;
    vector from_before = kind == WIDE_PASS ? before[d - 1].on.horizontal : none;
    vector from_after = kind == WIDE_PASS ? after[d + 1].back.horizontal : none;
    open[d] = bytes_of_bits(memory.open[step * d], is_west);
    last[0] = kind == FIRST_PASS
                  ? ride_on(last[0].on, open[d])
                  : ride(last[0].on, earlier[d + 1].back, from_before, from_after, open[d]);
  }
}

ALWAYS_INLINE void make_pass(struct passes *passes) {
  passes->count++;
  if (passes->strip_count > 1)
    for (int strip = 0; strip < passes->strip_count; strip++)
      fill_strip(passes, strip, WIDE_PASS, 0);
  else if (passes->count > 1)
    fill_strip(passes, 0, LATER_PASS, 0);
  else
    fill_strip(passes, 0, FIRST_PASS, 0);
}

// Makes all the passes up to `pass`, which is the next that ends on green.
ALWAYS_INLINE void make_passes_together(struct passes *passes, int pass) {
  if (passes->count++) fill_strip(passes, 0, LATER_PASS, WHEEL_COLOURS - 1);
  UNROLLED
  for (int more = 0; more < WHEEL_COLOURS; more++)
    if (more == pass) fill_strip(passes, 0, FIRST_PASS, more);
  passes->count = pass + 1;
}

// What one of a diagonal's vectors holds for the square.
ALWAYS_INLINE int byte_for(const struct passes *passes, const vector *riders, struct point p) {
  int column = p.x % STRIP_WIDTH;
  return byte_at(riders, passes->sign.x > 0 ? column : STRIP_WIDTH - 1 - column);
}

// The riders who have come to the square's diagonal with `pass` steps back.
ALWAYS_INLINE const struct diagonal *riders_at(const struct passes *passes, int pass,
                                               struct point p) {
  const struct diagonal *diagonals = strip_in_pass(passes, pass, strip_at(passes, p.x));
  return &diagonals[diagonal_at(passes, p)];
}

ALWAYS_INLINE int time_of(const struct passes *passes, int pass, struct point p, int byte,
                          bool is_horizontal) {
  int steps = diagonal_at(passes, p) + 2 * pass;
  return byte ? passes->start_time + steps + 2 * (NO_TURNS - byte) + is_horizontal : NEVER;
}

// When a ride with `pass` steps back first reaches the square, or NEVER. With equal bytes, a
// rider who faces east or west has turned once more.
ALWAYS_INLINE int first_time_at(const struct passes *passes, int pass, struct point p) {
  const struct diagonal *riders = riders_at(passes, pass, p);
  const vector best[] = {bytes_max(riders->on.vertical, riders->back.vertical),
                         bytes_max(riders->on.horizontal, riders->back.horizontal)};
  int vertical = byte_for(passes, &best[0], p), horizontal = byte_for(passes, &best[1], p);
  return time_of(passes, pass, p, MAX(vertical, horizontal), horizontal > vertical);
}

// The same for one heading.
ALWAYS_INLINE int time_at(const struct passes *passes, int pass, struct point p, int heading) {
  const struct diagonal *diagonal = riders_at(passes, pass, p);
  bool is_on = heading % 2 ? (heading == EAST) == (passes->sign.x > 0)
                           : (heading == SOUTH) == (passes->sign.y > 0);
  const struct riders *riders = is_on ? &diagonal->on : &diagonal->back;
  int byte = byte_for(passes, heading % 2 ? &riders->horizontal : &riders->vertical, p);
  return time_of(passes, pass, p, byte, heading % 2);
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

// It gives up if it cannot prove a ride best with `most_back` steps back.
ALWAYS_INLINE enum shortcut_result detour_search(const struct wave *wave,
                                                 const struct diagonal_grid *grid, struct leg *leg,
                                                 int most_back) {
  struct passes passes;
  if (!passes_init(&passes, wave, grid, leg, most_back, sizeof(struct diagonal)))
    return SHORTCUT_NO_MEMORY;
  int best = NEVER;
  for (int pass = least_steps_back(passes.distance, 0); pass <= most_back; pass += WHEEL_COLOURS) {
    if (passes.strip_count == 1 && !wave->routes) make_passes_together(&passes, pass);
    while (passes.count <= pass) make_pass(&passes);
    int time = first_time_at(&passes, pass, leg->to);
    best = MIN(best, time);
    if (best <= passes.start_time + passes.distance + 2 * (pass + WHEEL_COLOURS) + 2) {
      leg->arrivals[0] = best;
      return answer_from_passes(wave, leg, passes);
    }
  }
  return SHORTCUT_GAVE_UP;
}
