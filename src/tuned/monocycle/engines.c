// The monocycle's engines. `table` makes one search by queue, over a 20 x 3 table of moves.
#include "tuned/monocycle/tour.h"
#include "tuned/monocycle/wave.h"

#include "tuned/engines.h"

static void list_moves(struct move_table *table) {
  table->mode_count = MONOCYCLE_MODES;
  table->move_count = MOVES;
  table->turns_on_the_spot = true;
  UNROLLED
  for (int mode = 0; mode < MONOCYCLE_MODES; mode++) {
    int colour = mode / DIRECTIONS, heading = mode % DIRECTIONS;
    struct transition *by = table->of[mode];
    by[FORWARD] = (struct transition){(uint8_t)heading, (uint8_t)mode_with(colour + 1, heading)};
    by[LEFT] = (struct transition){STAY, (uint8_t)mode_with(colour, heading + DIRECTIONS - 1)};
    by[RIGHT] = (struct transition){STAY, (uint8_t)mode_with(colour, heading + 1)};
  }
}

static wave_fn *wave_for(const struct grid *grid, enum isa isa) {
  static wave_fn *const on_word[] = {EVERY_ISA(monocycle_wave_on_word)};
  static wave_fn *const on_tiles[] = {EVERY_ISA(monocycle_wave_on_tiles)};
  return (fits_word(grid) ? on_word : on_tiles)[isa];
}

const struct engine monocycle_table = {.name = "table", .solve = solve_by_table};
const struct engine monocycle_wave = {
    .name = "wave", .uses_isa = true, .suits = wave_suits, .solve = solve_by_wave};
