// The cube's wave on a grid that fits one word. See layer.h for the idea.
#include "puzzles/cube/tour.h"
#include "puzzles/cube/wave.h"

enum { WORD_QUADS = AXES };
#include "search/word_bfs.h"

ALWAYS_INLINE int lane_for(int mode) { return mode / 2; }

ALWAYS_INLINE void word_layer(struct quad quads[WORD_QUADS], struct word_ground ground, int colour,
                              struct quad *entered) {
  const struct quad old[] = {quads[0], quads[1], quads[2]};
  UNROLLED
  for (int axis = 0; axis < AXES; axis++) {
    struct quad from[DIRECTIONS];
    UNROLLED
    for (enum direction way = 0; way < DIRECTIONS; way++)
      from[way] =
          (struct quad){ROLLED_LANES(old[source_axis(axis, colour, way)].lanes, axis, colour, way)};
    quads[axis].lanes = from[EAST].lanes << 1 | from[WEST].lanes >> 1 |
                        from[SOUTH].lanes << ground.pitch | from[NORTH].lanes >> ground.pitch;
    if (axis == 0) *entered = quads[axis];
    quads[axis].lanes &= ground.open;
  }
}

int64_t THIS_ISA(cube_wave_on_word)(struct solver *solver, const struct rollmaze_case *c) {
  (void)solver;
  struct leg legs[COLOURS];
  struct word_ground ground = word_ground_of(white_squares(c));
  return tour(c, flood_word, &ground, legs);
}
