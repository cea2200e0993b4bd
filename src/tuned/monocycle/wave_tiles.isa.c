// The monocycle's wave on one tile, or on several, and the shortcuts that go before it.
#include "tuned/monocycle/bridge.h"
#include "tuned/monocycle/detour.h"
#include "tuned/monocycle/layer.h"
#include "tuned/monocycle/wave.h"

#include "tuned/plain_wave.h"

// Allowing more steps back makes every pass longer, so it starts from a guess and then doubles it.
ALWAYS_INLINE enum shortcut_result try_detours(const struct wave *wave, struct leg *leg,
                                               int walls) {
  enum { MOST_BACK_ON_TILE = 2 * WHEEL_COLOURS - 1 };
  const struct grid *grid = wave->terrain.grid;
  struct diagonal_grid diagonals;
  shear(wave->terrain, &diagonals, is_rising(quadrant_of(leg->from, leg->to)), 1);

  int distance = leg_distance(leg), least = least_steps_back(distance, 0);
  int limit = ((fits_tile(grid) ? MOST_BACK_ON_TILE : MOST_STEPS_BACK) - least) / WHEEL_COLOURS;
  for (int laps = MIN(distance * walls / 1024, limit);; laps = MIN(2 * laps + 1, limit)) {
    enum shortcut_result result =
        detour_search(wave, &diagonals, leg, least + WHEEL_COLOURS * laps);
    if (result != SHORTCUT_GAVE_UP || laps == limit) return result;
  }
}

// Every ride is also a walk, so a target that cannot be walked to has no arrival.
static bool is_walled_off(const uint32_t rows[TILE_SIDE], const struct leg *leg) {
  struct open_squares open;
  board_pack(rows, open.of_colour);
  struct open_squares reached = flood(&open, leg->to);
  return !has_square(&reached, leg->from);
}

// Following a corridor costs as much for each corner as the wave does for a few steps.
ALWAYS_INLINE bool may_have_bridge(const uint32_t rows[TILE_SIDE]) {
  enum { SQUARES_PER_BEGINNING = 4, SQUARES_PER_CORNER = 6 };
  struct corridor_counts counts = count_corridors(rows);
  return counts.squares >= SQUARES_PER_BEGINNING * counts.beginnings &&
         counts.squares >= SQUARES_PER_CORNER * counts.corners;
}

// Among few walls, the likeliest reason that no detour was found is that an end is walled in.
static bool search_tile(const struct wave *wave, struct leg *leg, bool has_few_walls) {
  uint32_t rows[TILE_SIDE];
  cut_rows(rows, wave->terrain, (struct point){0, 0});
  enum shortcut_result result = has_few_walls && is_walled_off(rows, leg) ? SHORTCUT_ANSWERED
                                : may_have_bridge(rows) ? bridge_search(wave, rows, leg)
                                                        : SHORTCUT_GAVE_UP;
  INVARIANT(result != SHORTCUT_ANSWERED || plain_wave_confirms(*wave, leg));
  return result == SHORTCUT_GAVE_UP ? plain_wave_on_tile(wave, rows, leg)
                                    : result == SHORTCUT_ANSWERED;
}

// A leg_search whose context is a struct wave.
ALWAYS_INLINE bool search_ride(void *context, struct leg *leg) {
  const struct wave *wave = context;
  const struct grid *grid = wave->terrain.grid;
  int walls = fits_diagonals(grid) ? wall_share(grid) : INT32_MAX;
  bool has_few_walls = walls <= MOST_WALL_SHARE;
  enum shortcut_result result = has_few_walls ? try_detours(wave, leg, walls) : SHORTCUT_GAVE_UP;
  INVARIANT(result != SHORTCUT_ANSWERED || plain_wave_confirms(*wave, leg));
  if (result != SHORTCUT_GAVE_UP) return result == SHORTCUT_ANSWERED;
  return fits_tile(grid) ? search_tile(wave, leg, has_few_walls) : plain_wave(wave, leg);
}

int64_t THIS_ISA(monocycle_wave_on_tiles)(struct solver *solver, const struct rollmaze_case *c,
                                          struct routes *routes) {
  return tour(c, search_ride, &(struct wave){solver, terrain_of(c), routes});
}
