// The cube's detour search, which answers a leg whose routes need few steps back. tuned/detour.h
// has the method, and why it is fast.
//
// Invariant, once pass b has filled diagonal k: it holds exactly the states on it that the cube can
// be in at early.time + k + 2 * b, without leaving the strips. Those are the states with b steps
// back, if a start that is 2 * n late counts as n steps back.
//
// All arrivals are at early.time + distance + 2 * b for some b. After pass b the search has seen
// every arrival with up to b steps back, and those with b + 1 whose last step is one. No time lies
// between these, so the earliest arrival that it has seen in each goal is exact.
#pragma once

#include "tuned/cube/tour.h"
#include "tuned/detour.h"

// Four orientations, as orientation.h groups them, with a bit for each column.
typedef uint32_t quad __attribute__((vector_size(16)));

struct diagonal {
  quad quads[CUBE_AXES];
};

// A diagonal that cubes roll from. In a wide pass, `beside` is its part in the strip from which a
// horizontal roll enters this one.
struct source_diagonal {
  const struct diagonal *here, *beside;
  bool is_wide;
};

// What rolls from a diagonal of `colour` into one quad of the next, if nothing is in the way.
ALWAYS_INLINE quad roll_into(int axis, struct source_diagonal from, int colour,
                             enum direction direction) {
  int old_axis = source_axis(axis, colour, direction);
  quad old = from.here->quads[old_axis];
  quad beside = from.is_wide ? from.beside->quads[old_axis] : (quad){0};
  if (direction == EAST) old = (old + old) | beside >> (STRIP_WIDTH - 1);
  if (direction == WEST) old = old >> 1 | beside << (STRIP_WIDTH - 1);
  return (quad)ROLLED_LANES(old, axis, colour, direction);
}

ALWAYS_INLINE quad roll_toward(int axis, struct source_diagonal from, int colour,
                               struct quadrant quadrant) {
  return roll_into(axis, from, colour, quadrant.horizontal) |
         roll_into(axis, from, colour, quadrant.vertical);
}

// Fills in diagonal `d`, which has `colour`. `last` is the one before it.
ALWAYS_INLINE struct diagonal fill_diagonal(struct strip_memory memory, struct diagonal last,
                                            ptrdiff_t d, int colour, enum pass_kind kind,
                                            struct quadrant quadrant) {
  const struct diagonal *before = memory.before, *earlier = memory.earlier, *after = memory.after;
  struct source_diagonal behind = {&last, &before[d - 1], kind == WIDE_PASS};
  struct source_diagonal ahead = {&earlier[d + 1], &after[d + 1], kind == WIDE_PASS};
  uint32_t open = memory.open[quadrant.vertical == SOUTH ? d : -d];
  struct diagonal next;
  UNROLLED
  for (int axis = 0; axis < CUBE_AXES; axis++) {
    quad entering = roll_toward(axis, behind, !colour, quadrant);
    if (kind != FIRST_PASS) entering |= roll_toward(axis, ahead, !colour, reversed(quadrant));
    next.quads[axis] = entering & open;
  }
  return ((struct diagonal *)memory.here)[d] = next;
}

// Fills in the diagonals from `d` to `end`, and returns the last. Diagonal 0 has `colour`.
ALWAYS_INLINE struct diagonal fill_diagonals(struct strip_memory memory, struct diagonal last,
                                             ptrdiff_t d, ptrdiff_t end, int colour,
                                             enum pass_kind kind, struct quadrant quadrant) {
  if ((d ^ colour) & 1) last = fill_diagonal(memory, last, d++, 1, kind, quadrant);
  while (d <= end) {
    last = fill_diagonal(memory, last, d++, 0, kind, quadrant);
    if (d > end) break;
    last = fill_diagonal(memory, last, d++, 1, kind, quadrant);
  }
  return last;
}

// Puts in a start if `time` is its time. This avoids both a branch and a narrow store, which the
// next load would have to wait for.
ALWAYS_INLINE void start_if_due(struct diagonal *diagonal, struct leg_start start, int time,
                                uint32_t column) {
  uint32_t bit = start.time == time ? column : 0, index = (uint32_t)start.mode / 2;
  UNROLLED
  for (uint32_t axis = 0; axis < CUBE_AXES; axis++)
    diagonal->quads[axis] |= (quad)((quad){0, 1, 2, 3} + 4 * axis == index) & bit;
}

// Makes the latest pass along one strip.
ALWAYS_INLINE void fill_strip(const struct passes *passes, const struct leg *leg, int strip,
                              enum pass_kind kind, struct quadrant quadrant) {
  int pass = passes->count - 1, time = passes->start_time + 2 * pass;
  struct strip_memory memory = memory_for_strip(passes, strip, kind);
  struct diagonal *diagonals = memory.here, last = {0};
  bool has_start = kind != WIDE_PASS || strip == strip_at(passes, leg->from.x);
  uint32_t start_column = (uint32_t)has_start << leg->from.x % STRIP_WIDTH;
  int colour = chess_colour(leg->from);

  diagonals[-pass - 1] = last;
  if (kind != FIRST_PASS) last = fill_diagonals(memory, last, -pass, 0, colour, kind, quadrant);
  start_if_due(&last, leg->early, time, start_column);
  start_if_due(&last, leg->late, time, start_column);
  diagonals[0] = last;
  fill_diagonals(memory, last, 1, last_diagonal(passes), colour, kind, quadrant);
}

// Notes the goals in which the cube rolls onto the target in the latest pass, from the diagonal
// before it if `side` is -1, or from the one after it if `side` is 1.
ALWAYS_INLINE void note_arrivals(const struct passes *passes, struct leg *leg, int side,
                                 bool is_wide, struct quadrant quadrant) {
  int pass = passes->count - 1, strip = is_wide ? strip_at(passes, leg->to.x) : 0;
  int d = passes->distance + side, time = passes->start_time + d + 2 * pass + 1;
  const struct diagonal *here = strip_in_pass(passes, pass, strip);
  const struct diagonal *beside = is_wide ? strip_or_empty(passes, pass, strip + side) : here;
  struct source_diagonal from = {&here[d], &beside[d], is_wide};
  if (side > 0) quadrant = reversed(quadrant);
  quad entering =
      chess_colour(leg->to) ? roll_toward(0, from, 0, quadrant) : roll_toward(0, from, 1, quadrant);
  UNROLLED
  for (int goal = 0; goal < GOALS; goal++) {
    bool has_arrived = entering[goal] >> leg->to.x % STRIP_WIDTH & 1;
    leg->arrivals[goal] = MIN(leg->arrivals[goal], has_arrived ? time : NEVER);
  }
}

ALWAYS_INLINE void make_pass(struct passes *passes, struct leg *leg, enum pass_kind kind,
                             struct quadrant quadrant) {
  passes->count++;
  for (int strip = 0; strip < (kind == WIDE_PASS ? passes->strip_count : 1); strip++)
    fill_strip(passes, leg, strip, kind, quadrant);
  note_arrivals(passes, leg, -1, kind == WIDE_PASS, quadrant);
  note_arrivals(passes, leg, 1, kind == WIDE_PASS, quadrant);
}

ALWAYS_INLINE void make_passes(struct passes *passes, struct leg *leg, struct quadrant quadrant) {
  if (passes->strip_count == 1) {
    make_pass(passes, leg, FIRST_PASS, quadrant);
    while (!leg_is_done(leg) && passes->count < passes->most_back)
      make_pass(passes, leg, LATER_PASS, quadrant);
  } else {
    while (!leg_is_done(leg) && passes->count < passes->most_back)
      make_pass(passes, leg, WIDE_PASS, quadrant);
  }
}

// The time and the diagonal of a state tell its pass.
ALWAYS_INLINE bool passes_allow(void *trail, struct leg_step step) {
  const struct passes *passes = trail;
  int d = diagonal_at(passes, step.from), pass = (step.time - passes->start_time - d) / 2;
  if (!pass_covers(passes, pass, step.from)) return false;
  const struct diagonal *diagonals = strip_in_pass(passes, pass, strip_at(passes, step.from.x));
  unsigned index = (unsigned)step.from_mode / 2;
  return diagonals[d].quads[index / 4][index % 4] >> (unsigned)step.from.x % STRIP_WIDTH & 1;
}

// `grids` has the falling diagonals and then the rising ones. It gives up if the leg needs more
// than `most_back` steps back, or cannot be done.
static enum shortcut_result detour_search(const struct wave *wave,
                                          const struct diagonal_grid grids[2], struct leg *leg,
                                          int most_back) {
  struct quadrant quadrant = quadrant_of(leg->from, leg->to);
  struct leg found = *leg;
  struct passes passes;
  if (!passes_init(&passes, wave, &grids[is_rising(quadrant)], leg, most_back,
                   sizeof(struct diagonal)))
    return SHORTCUT_NO_MEMORY;
  if (quadrant.vertical == SOUTH && quadrant.horizontal == EAST)
    make_passes(&passes, &found, (struct quadrant){EAST, SOUTH});
  else if (quadrant.vertical == SOUTH)
    make_passes(&passes, &found, (struct quadrant){WEST, SOUTH});
  else if (quadrant.horizontal == EAST)
    make_passes(&passes, &found, (struct quadrant){EAST, NORTH});
  else
    make_passes(&passes, &found, (struct quadrant){WEST, NORTH});
  if (!leg_is_done(&found)) return SHORTCUT_GAVE_UP;
  leg->arrivals[0] = found.arrivals[0];
  leg->arrivals[1] = found.arrivals[1];
  return answer_from_passes(wave, leg, passes);
}
