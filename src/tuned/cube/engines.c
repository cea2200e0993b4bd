// The cube's engines. `table` makes six searches by queue, over a 24 x 4 table of rolls.
#include "tuned/bitboard/rows.h"
#include "tuned/cube/tour.h"
#include "tuned/cube/wave.h"

#include "tuned/engines.h"

static void list_moves(struct move_table *table) {
  table->mode_count = ORIENTATIONS;
  table->move_count = DIRECTIONS;
  table->turns_on_the_spot = false;
  UNROLLED
  for (int orientation = 0; orientation < ORIENTATIONS; orientation++) {
    UNROLLED
    for (enum direction direction = 0; direction < DIRECTIONS; direction++)
      table->of[orientation][direction] =
          (struct transition){(uint8_t)direction, (uint8_t)rolled(orientation, direction)};
  }
}

static wave_fn *wave_for(const struct grid *grid, enum isa isa) {
  static wave_fn *const on_word[] = {EVERY_ISA(cube_wave_on_word)};
  static wave_fn *const on_tiles[] = {EVERY_ISA(cube_wave_on_tiles)};
  return (fits_word(grid) ? on_word : on_tiles)[isa];
}

// On one tile, corridors go to the search of junctions.
static bool suits(const struct rollmaze_case *c, enum isa isa) {
  return fits_tile(&c->grid) || wave_suits(c, isa);
}

const struct engine cube_table = {.name = "table", .solve = solve_by_table};
const struct engine cube_wave = {
    .name = "wave", .uses_isa = true, .suits = suits, .solve = solve_by_wave};
