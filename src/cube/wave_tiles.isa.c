// The cube's wave on one tile, or on a mosaic of them.
#include "board/tile.h"

#include "cube/layer.h"
#include "cube/wave.h"

#include "board/mosaic.h"

int64_t THIS_ISA(cube_wave_on_tiles)(struct solver *solver, const struct rollmaze_case *c) {
  struct leg legs[COLOURS];
  if (MAX(c->grid.width, c->grid.height) <= TILE_SIDE) {
    struct ground ground;
    ground_load(&ground, white_squares(c), (struct point){0, 0});
    return tour(c, flood, &ground, legs);
  }
  struct mosaic mosaic;
  if (!mosaic_init(&mosaic, solver, white_squares(c))) return SEARCH_NO_MEMORY;
  return tour(c, flood_mosaic, &mosaic, legs);
}
