#include "puzzles/cube/wave.h"

static int64_t count_steps(struct solver *solver, const struct rollmaze_case *c, enum isa isa) {
  static wave_fn *const on_word[] = {EVERY_ISA(cube_wave_on_word)};
  static wave_fn *const on_tiles[] = {EVERY_ISA(cube_wave_on_tiles)};
  return (fits_word(&c->grid) ? on_word : on_tiles)[isa](solver, c);
}

const struct engine cube_wave = {
    .name = "wave", .uses_isa = true, .suits = wave_suits, .count_steps = count_steps};
