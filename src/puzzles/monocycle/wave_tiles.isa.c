// The monocycle's wave on one tile, or on a mosaic of them.
#include "puzzles/monocycle/detour.h"
#include "puzzles/monocycle/layer.h"
#include "puzzles/monocycle/wave.h"

#include "search/tiled_bfs.h"

// Its context is the tile's rows.
ALWAYS_INLINE bool search_open_tile(void *context, struct leg *leg) {
  return beeline(context, leg) || flood(context, leg);
}

int64_t THIS_ISA(monocycle_wave_on_tiles)(struct solver *solver, const struct rollmaze_case *c) {
  struct leg leg;
  if (fits_tile(&c->grid)) {
    uint32_t rows[TILE_SIDE];
    cut_rows(rows, free_squares(c), (struct point){0, 0});
    bool tries_beeline = VECTOR_BITS >= 8 * sizeof(by_turns) && is_open_ground(&c->grid);
    return tries_beeline ? tour(c, search_open_tile, rows, &leg) : tour(c, flood, rows, &leg);
  }
  struct mosaic mosaic;
  if (!mosaic_init(&mosaic, solver, free_squares(c))) return SEARCH_NO_MEMORY;
  return tour(c, flood_mosaic, &mosaic, &leg);
}
