// The cube's wave on one tile, or on several.
#include "puzzles/cube/connectivity.h"
#include "puzzles/cube/detour.h"
#include "puzzles/cube/layer.h"
#include "puzzles/cube/wave.h"

#include "search/tiled_bfs.h"

struct one_tile {
  uint32_t rows[TILE_SIDE];
  bool tries_detours;
  struct diagonal_grid diagonals[2]; // falling and rising
};

// Once the detour search has given up on a leg, it is likely to give up on the next too.
static bool search_tile(void *context, struct leg *leg) {
  struct one_tile *tile = context;
  bool is_answered = tile->tries_detours && detour_search(tile->diagonals, leg);
  COUNT_DETOUR_ANSWER(is_answered);
  INVARIANT(!tile->tries_detours || tile_bfs_confirms(tile->rows, leg));
  if (is_answered) return true;
  tile->tries_detours = false;
  return tile_bfs(tile->rows, leg);
}

int64_t THIS_ISA(cube_wave_on_tiles)(struct solver *solver, const struct rollmaze_case *c) {
  struct leg legs[COLOURS];
  if (fits_tile(&c->grid)) {
    struct one_tile tile;
    cut_rows(tile.rows, white_squares(c), (struct point){0, 0});
    tile.tries_detours = is_mostly_open(&c->grid);
    if (tile.tries_detours) {
      shear(&tile.diagonals[false], tile.rows, false);
      shear(&tile.diagonals[true], tile.rows, true);
    } else if (!colours_are_connected(tile.rows, c)) {
      INVARIANT(tour(c, search_tile, &tile, legs) == ROLLMAZE_UNREACHABLE);
      return ROLLMAZE_UNREACHABLE;
    }
    return tour(c, search_tile, &tile, legs);
  }
  struct tiling tiling;
  if (!tiling_init(&tiling, solver, white_squares(c))) return SEARCH_NO_MEMORY;
  return tour(c, tiled_bfs, &tiling, legs);
}
