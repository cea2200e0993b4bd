// The monocycle's wave on a grid that fits one word: a quad for each colour, a lane for each
// heading.
#include "tuned/monocycle/tour.h"
#include "tuned/monocycle/wave.h"

#define WORD_QUADS WHEEL_COLOURS
#define WORD_LAYER_USES_COLOUR false
#include "tuned/word_bfs.h"

// The lanes are north, south, east and west. Opposite headings turn into the same two, so they
// share a half of the vector, and a turn needs only one shuffle across the halves.
ALWAYS_INLINE int lane_for(int mode) {
  int heading = mode % DIRECTIONS;
  return mode - heading + heading % 2 * 2 + heading / 2;
}

// SSE2 cannot shift lanes by different distances, so there it picks them from shifts of each half.
ALWAYS_INLINE struct quad ride_forward(const struct quad *quad, struct word_grid grid) {
#ifdef __AVX2__
  const four_words up = {0, grid.pitch, 1, 0}, down = {grid.pitch, 0, 0, 1};
  return (struct quad){quad->lanes << up >> down & grid.open};
#else
  union halves h = {*quad};
  two_words north = h.low >> grid.pitch, south = h.low << grid.pitch;
  two_words east = h.high << 1, west = h.high >> 1;
  h.low = (two_words){north[0], south[1]} & grid.open;
  h.high = (two_words){east[0], west[1]} & grid.open;
  return h.quad;
#endif
}

ALWAYS_INLINE void word_layer(struct quad quads[WORD_QUADS], struct word_grid grid, int colour,
                              struct quad *entered) {
  (void)colour;
  struct quad behind = quads[WHEEL_COLOURS - 1];
  UNROLLED
  for (int wheel = 0; wheel < WHEEL_COLOURS; wheel++) {
    struct quad old = quads[wheel], by_axis = {old.lanes | flip_lanes(&old, 1).lanes};
    quads[wheel].lanes = ride_forward(&behind, grid).lanes | flip_lanes(&by_axis, 2).lanes;
    behind = old;
  }
  // Only the earlier arrival counts, so the four headings may be shared out among the goals freely.
  entered->lanes = quads[0].lanes | flip_lanes(&quads[0], 2).lanes;
}

int64_t THIS_ISA(monocycle_wave_on_word)(struct solver *solver, const struct rollmaze_case *c,
                                         struct routes *routes) {
  (void)solver;
  struct word_grid grid = word_grid_of(terrain_of(c));
  if (routes)
    return tour(c, word_bfs_with_routes, &(struct word_trail){.grid = grid, .routes = routes});
  return tour(c, word_bfs, &grid);
}
