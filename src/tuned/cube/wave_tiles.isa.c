// The cube's wave on one tile, or on several, and the shortcuts that go before it.
#include "tuned/cube/connectivity.h"
#include "tuned/cube/detour.h"
#include "tuned/cube/junction_search.h"
#include "tuned/cube/layer.h"
#include "tuned/cube/wave.h"

#include "tuned/plain_wave.h"

// How the legs are searched that the detour search does not answer.
enum fallback { UNDECIDED, BY_JUNCTIONS, BY_PLAIN_WAVE, NO_TOUR };

struct tour_search {
  struct wave wave;
  const struct rollmaze_case *c;
  int wall_share;
  bool tries_detours;
  enum fallback fallback;
  struct diagonal_grid diagonals[2]; // falling and rising
  struct junction_search junctions;
};

// More walls on the way force more steps back. On one tile, the wave soon costs less than passes.
static int steps_back_to_allow(const struct tour_search *search, const struct leg *leg) {
  enum { LEAST_ON_TILE = 3, MOST_ON_TILE = 8, LEAST_ELSEWHERE = 8 };
  int walls_on_the_way = leg_distance(leg) * search->wall_share / 256;
  return fits_tile(&search->c->grid) ? MIN(LEAST_ON_TILE + walls_on_the_way, MOST_ON_TILE)
                                     : MIN(LEAST_ELSEWHERE + walls_on_the_way, MOST_STEPS_BACK);
}

static enum fallback choose_fallback(struct tour_search *search) {
  if (!fits_tile(&search->c->grid)) return BY_PLAIN_WAVE;
  if (search_junctions(&search->junctions, search->c, search->wave.routes)) return BY_JUNCTIONS;
  return colours_are_connected(search->c) ? BY_PLAIN_WAVE : NO_TOUR;
}

static bool search_leg(void *context, struct leg *leg) {
  struct tour_search *search = context;
  const struct wave *wave = &search->wave;
  if (search->tries_detours) {
    enum shortcut_result result =
        detour_search(wave, search->diagonals, leg, steps_back_to_allow(search, leg));
    INVARIANT(result != SHORTCUT_ANSWERED || plain_wave_confirms(*wave, leg));
    if (result != SHORTCUT_GAVE_UP) return result == SHORTCUT_ANSWERED;
  }
  if (search->fallback == UNDECIDED) search->fallback = choose_fallback(search);
  if (search->fallback == BY_PLAIN_WAVE) return plain_wave(wave, leg);
  search->tries_detours = false;
  if (search->fallback == NO_TOUR) return true;
  enum shortcut_result result = answer_from_junctions(wave, &search->junctions, leg);
  INVARIANT(plain_wave_confirms(*wave, leg));
  return result == SHORTCUT_ANSWERED;
}

static inline bool search_plainly(void *wave, struct leg *leg) { return plain_wave(wave, leg); }

int64_t THIS_ISA(cube_wave_on_tiles)(struct solver *solver, const struct rollmaze_case *c,
                                     struct routes *routes) {
  struct tour_search search;
  search.wave = (struct wave){solver, terrain_of(c), routes};
  search.c = c;
  search.wall_share = fits_diagonals(&c->grid) ? wall_share(&c->grid) : INT32_MAX;
  search.tries_detours = search.wall_share <= MOST_WALL_SHARE;
  search.fallback = UNDECIDED;
  if (search.tries_detours) shear(search.wave.terrain, search.diagonals, false, 2);
  int64_t cost = tour(c, search_leg, &search);
  INVARIANT(search.fallback != NO_TOUR ||
            tour(c, search_plainly, &(struct wave){solver, terrain_of(c), NULL}) ==
                ROLLMAZE_UNREACHABLE);
  return cost;
}
