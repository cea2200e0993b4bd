// The monocycle's wave on one tile, or on several.
#include "puzzles/monocycle/detour.h"
#include "puzzles/monocycle/layer.h"
#include "puzzles/monocycle/wave.h"

#include "search/tiled_bfs.h"

// A leg_search whose context is the tile's rows.
ALWAYS_INLINE bool search_open_tile(void *context, struct leg *leg) {
  bool is_answered = detour_search(context, leg);
  COUNT_DETOUR_ANSWER(is_answered);
  INVARIANT(!is_answered || tile_bfs_confirms(context, leg));
  return is_answered || tile_bfs(context, leg);
}

int64_t THIS_ISA(monocycle_wave_on_tiles)(struct solver *solver, const struct rollmaze_case *c) {
  struct leg leg;
  if (fits_tile(&c->grid)) {
    uint32_t rows[TILE_SIDE];
    cut_rows(rows, free_squares(c), (struct point){0, 0});
    // The detour search pays only where one register holds all its lanes.
    bool tries_detours = VECTOR_BITS >= 8 * sizeof(by_turns) && is_mostly_open(&c->grid);
    return tries_detours ? tour(c, search_open_tile, rows, &leg) : tour(c, tile_bfs, rows, &leg);
  }
  struct tiling tiling;
  if (!tiling_init(&tiling, solver, free_squares(c))) return SEARCH_NO_MEMORY;
  return tour(c, tiled_bfs, &tiling, &leg);
}
