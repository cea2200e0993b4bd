// The cube's wave on a grid that fits one word. A layer has 12 orientations, as in layer.h, which
// make a quad for each upright axis. Within it, axis_signs gives the lane.
#include "tuned/cube/tour.h"
#include "tuned/cube/wave.h"

#define WORD_QUADS CUBE_AXES
#define WORD_LAYER_USES_COLOUR true
#include "tuned/word_bfs.h"

ALWAYS_INLINE int lane_for(int mode) { return mode / 8 * 4 + axis_signs(mode); }

// The quad that rolls in `direction` into the quad of `axis`, with its lanes in their new places.
ALWAYS_INLINE struct quad roll_into(const struct quad old[CUBE_AXES], int axis, int colour,
                                    enum direction direction) {
  int after = 8 * axis + !colour, before = rolled(after, opposite(direction));
  return flip_lanes(&old[before / 8], axis_signs(before) ^ axis_signs(after));
}

ALWAYS_INLINE void word_layer(struct quad quads[WORD_QUADS], struct word_grid grid, int colour,
                              struct quad *entered) {
  const struct quad old[] = {quads[0], quads[1], quads[2]};
  UNROLLED
  for (int axis = 0; axis < CUBE_AXES; axis++) {
    struct quad from[DIRECTIONS];
    UNROLLED
    for (enum direction way = 0; way < DIRECTIONS; way++)
      from[way] = roll_into(old, axis, colour, way);
    quads[axis].lanes = from[EAST].lanes << 1 | from[WEST].lanes >> 1 |
                        from[SOUTH].lanes << grid.pitch | from[NORTH].lanes >> grid.pitch;
    // Goal 0 is orientation 0 or 1, by the new parity, and its lane must come first.
    if (axis == 0) *entered = flip_lanes(&quads[axis], axis_signs(!colour));
    quads[axis].lanes &= grid.open;
  }
}

int64_t THIS_ISA(cube_wave_on_word)(struct solver *solver, const struct rollmaze_case *c,
                                    struct routes *routes) {
  (void)solver;
  struct word_grid grid = word_grid_of(terrain_of(c));
  if (routes)
    return tour(c, word_bfs_with_routes, &(struct word_trail){.grid = grid, .routes = routes});
  return tour(c, word_bfs, &grid);
}
