// The monocycle's wave on one tile, or on a mosaic of them.
#include "monocycle/layer.h"
#include "monocycle/wave.h"

#include "board/mosaic.h"

int64_t THIS_ISA(monocycle_wave_on_tiles)(struct solver *solver, const struct rollmaze_case *c) {
  struct leg leg;
  if (MAX(c->grid.width, c->grid.height) <= TILE_SIDE) {
    uint32_t rows[TILE_SIDE];
    cut_rows(rows, free_squares(c), (struct point){0, 0});
    return tour(c, flood, rows, &leg);
  }
  struct mosaic mosaic;
  if (!mosaic_init(&mosaic, solver, free_squares(c))) return SEARCH_NO_MEMORY;
  return tour(c, flood_mosaic, &mosaic, &leg);
}
