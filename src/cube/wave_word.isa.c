// The cube's wave on a grid that fits one word.
#include "board/word.h"

#include "cube/layer.h"
#include "cube/wave.h"

#include "board/flood.h"

int64_t THIS_ISA(cube_wave_on_word)(struct solver *solver, const struct rollmaze_case *c) {
  (void)solver;
  struct leg legs[COLOURS];
  struct ground ground;
  ground_load(&ground, white_squares(c));
  return tour(c, flood, &ground, legs);
}
