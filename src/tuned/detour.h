// What the puzzles' detour searches share. They are Hadlock's algorithm, a diagonal at a time.
//
// Seen from the start, two directions lead toward the target. A step in one of the other two is a
// step back. A step toward the target moves to the next diagonal, and a step back to the one
// before, so a route with b steps back has exactly distance + 2 * b steps.
//
// A search makes one pass along the diagonals for each b, from 0 up. A state with b steps back
// comes from the diagonal before it in the same pass, or from the diagonal after it in pass b - 1.
// A pass takes the strips of columns one by one, toward the target. So a step into a strip comes
// from the strip before it in the same pass, or from the one after it in pass b - 1. All of these
// are complete by the time that they are read.
//
// A route with at most B steps back stays within B columns of the leg's ends, and the search leaves
// out the strips beyond. After b of those steps it is at most b diagonals before the start, and at
// most B - b beyond the target. So pass b covers just those diagonals, and reads only what pass
// b - 1 has written.
//
// It is fast because a diagonal is far smaller than a board, and few passes are needed where there
// are few walls. Where more are needed, it gives up and the wave takes over.
#pragma once

#include "tuned/bitboard/diagonals.h"
#include "tuned/wave.h"

enum { MOST_STEPS_BACK = SPARE_DIAGONALS - 2 };

// The share of the squares that are walls, in 256ths.
ALWAYS_INLINE int wall_share(const struct grid *grid) {
  int area = grid->width * grid->height;
  return 256 * (area - grid_count_open(grid)) / area;
}

// With more than one wall in three squares, routes with few steps back hardly exist.
enum { MOST_WALL_SHARE = 256 / 3 };

static inline bool fits_diagonals(const struct grid *grid) {
  return MAX(grid->width, grid->height) <= MAX_SHEARED_SIDE;
}

// The part of the grid that the passes cover, and their memory. Diagonals are counted from the
// start's, and strips from the first one covered, both toward the target.
struct passes {
  struct point from, sign; // each sign is 1 toward the east or south, and else -1
  int distance, most_back, start_time;
  int first_strip, strip_count;
  const uint32_t *open; // the start's diagonal, in the first strip
  ptrdiff_t open_pitch;

  int count;     // of the passes made so far
  int pass_mask; // without routes, only the last two are kept
  char *memory;  // diagonal 0 of a strip that stays empty; the strips of each pass follow it
  ptrdiff_t strip_bytes;
};

// A diagonal of one strip takes `size` bytes. False when memory runs out.
ALWAYS_INLINE bool passes_init(struct passes *passes, const struct wave *wave,
                               const struct diagonal_grid *grid, const struct leg *leg,
                               int most_back, size_t size) {
  INVARIANT(most_back <= MOST_STEPS_BACK);
  struct point from = leg->from, to = leg->to;
  struct point sign = {to.x >= from.x ? 1 : -1, to.y >= from.y ? 1 : -1};
  int west = MAX(MIN(from.x, to.x) - most_back, 0) / STRIP_WIDTH;
  int east = MIN((MAX(from.x, to.x) + most_back) / STRIP_WIDTH, grid->strips - 1);
  int first = sign.x > 0 ? west : east, distance = leg_distance(leg);
  *passes = (struct passes){.from = from,
                            .sign = sign,
                            .distance = distance,
                            .most_back = most_back,
                            .start_time = leg->early.time,
                            .first_strip = first,
                            .strip_count = east - west + 1,
                            .open = grid->open + first * grid->pitch +
                                    diagonal_of(grid, from, sign.x == sign.y),
                            .open_pitch = sign.x * grid->pitch,
                            .pass_mask = wave->routes ? -1 : 1,
                            .strip_bytes = (distance + 2 * most_back + 3) * (ptrdiff_t)size};

  int strips = 1 + (wave->routes ? most_back + 1 : 2) * passes->strip_count;
  char *memory = buffer_reserve(&wave->solver->trail, (size_t)(strips * passes->strip_bytes), 0);
  if (!memory) return false;
  if (passes->strip_count > 1) memset(memory, 0, (size_t)passes->strip_bytes);
  passes->memory = memory + (size_t)(most_back + 1) * size;
  return true;
}

ALWAYS_INLINE int diagonal_at(const struct passes *passes, struct point p) {
  return passes->sign.x * (p.x - passes->from.x) + passes->sign.y * (p.y - passes->from.y);
}

// The result may be outside the passes, even for a column just outside the grid.
ALWAYS_INLINE int strip_at(const struct passes *passes, int x) {
  return passes->sign.x * ((x + STRIP_WIDTH) / STRIP_WIDTH - 1 - passes->first_strip);
}

// Diagonal 0 of one strip in one pass.
ALWAYS_INLINE void *strip_in_pass(const struct passes *passes, int pass, int strip) {
  return passes->memory +
         (1 + (pass & passes->pass_mask) * passes->strip_count + strip) * passes->strip_bytes;
}

// The same, or the empty strip for one that does not exist. Only wide passes may read that.
ALWAYS_INLINE const void *strip_or_empty(const struct passes *passes, int pass, int strip) {
  bool exists = pass >= 0 && strip >= 0 && strip < passes->strip_count;
  return exists ? strip_in_pass(passes, pass, strip) : passes->memory;
}

// A pass along several strips is wide. The other two kinds have less to read.
enum pass_kind { FIRST_PASS, LATER_PASS, WIDE_PASS };

// What the latest pass writes and reads along one strip, each from diagonal 0.
struct strip_memory {
  const uint32_t *open;
  void *here;
  const void *before;          // the strip before, in this pass
  const void *earlier, *after; // this strip and the one after, in the pass before
};

ALWAYS_INLINE struct strip_memory memory_for_strip(const struct passes *passes, int strip,
                                                   enum pass_kind kind) {
  int pass = passes->count - 1;
  const void *empty = passes->memory;
  struct strip_memory memory = {passes->open + strip * passes->open_pitch,
                                strip_in_pass(passes, pass, strip), empty, empty, empty};
  if (kind == LATER_PASS) memory.earlier = strip_in_pass(passes, pass - 1, strip);
  if (kind == WIDE_PASS) {
    memory.before = strip_or_empty(passes, pass, strip - 1);
    memory.earlier = strip_or_empty(passes, pass - 1, strip);
    memory.after = strip_or_empty(passes, pass - 1, strip + 1);
  }
  return memory;
}

// Where the latest pass ends.
ALWAYS_INLINE int last_diagonal(const struct passes *passes) {
  return passes->distance + passes->most_back - (passes->count - 1);
}

// Whether the square has been written in that pass.
ALWAYS_INLINE bool pass_covers(const struct passes *passes, int pass, struct point p) {
  int diagonal = diagonal_at(passes, p);
  return (unsigned)pass < (unsigned)passes->count &&
         (unsigned)strip_at(passes, p.x) < (unsigned)passes->strip_count &&
         (unsigned)(diagonal + pass) <= (unsigned)(passes->distance + passes->most_back);
}

// The step_test of the passes, which each puzzle defines.
ALWAYS_INLINE bool passes_allow(void *trail, struct leg_step step);

static bool write_detour_route(void *trail, const struct routes *routes, const struct leg *leg,
                               int goal, char *end) {
  // No letter that is written can change a copy.
  struct passes passes = *(const struct passes *)trail;
  return walk_back(&passes, routes, leg, goal, end, passes_allow);
}

// It takes a copy, so that the caller's passes can stay in registers.
ALWAYS_INLINE enum shortcut_result answer_from_passes(const struct wave *wave,
                                                      const struct leg *leg, struct passes passes) {
  return accept_shortcut(wave, BY_DETOURS, leg, write_detour_route, &passes);
}
