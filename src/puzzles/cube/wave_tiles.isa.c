// The cube's wave on one tile, or on a mosaic of them.
#include "puzzles/cube/connectivity.h"
#include "puzzles/cube/detour.h"
#include "puzzles/cube/layer.h"
#include "puzzles/cube/wave.h"

#include "search/tiled_bfs.h"

struct one_tile {
  uint32_t rows[TILE_SIDE];
  bool tries_beeline;
  struct diagonal_ground diagonals[2]; // falling and rising
};

// Ground that defeats one beeline is likely to defeat the next.
static bool search_tile(void *context, struct leg *leg) {
  struct one_tile *tile = context;
  if (tile->tries_beeline && beeline(tile->diagonals, leg)) return true;
  tile->tries_beeline = false;
  return flood(tile->rows, leg);
}

int64_t THIS_ISA(cube_wave_on_tiles)(struct solver *solver, const struct rollmaze_case *c) {
  struct leg legs[COLOURS];
  if (fits_tile(&c->grid)) {
    struct one_tile tile;
    cut_rows(tile.rows, white_squares(c), (struct point){0, 0});
    tile.tries_beeline = is_open_ground(&c->grid);
    if (tile.tries_beeline) {
      shear(&tile.diagonals[false], tile.rows, false);
      shear(&tile.diagonals[true], tile.rows, true);
    } else if (!colours_are_linked(tile.rows, c)) {
      return ROLLMAZE_UNREACHABLE;
    }
    return tour(c, search_tile, &tile, legs);
  }
  struct mosaic mosaic;
  if (!mosaic_init(&mosaic, solver, white_squares(c))) return SEARCH_NO_MEMORY;
  return tour(c, flood_mosaic, &mosaic, legs);
}
