// The monocycle's wave on a grid that fits one word.
#include "board/word.h"

#include "monocycle/layer.h"
#include "monocycle/wave.h"

#include "board/flood.h"

int64_t THIS_ISA(monocycle_wave_on_word)(struct solver *solver, const struct rollmaze_case *c) {
  (void)solver;
  struct leg leg;
  struct ground ground;
  ground_load(&ground, free_squares(c));
  return tour(c, flood, &ground, &leg);
}
