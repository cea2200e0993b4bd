// The monocycle's wave on a grid that fits one word: a quad for each colour, a lane for each
// heading.
#include "puzzles/monocycle/tour.h"
#include "puzzles/monocycle/wave.h"

#define WORD_QUADS WHEEL_COLOURS
#define WORD_LAYER_USES_COLOUR false
#include "search/word_bfs.h"

ALWAYS_INLINE int lane_for(int mode) { return mode; }

ALWAYS_INLINE void word_layer(struct quad quads[WORD_QUADS], struct word_grid grid, int colour,
                              struct quad *entered) {
  (void)colour;
  const struct quad up = {{0, 1, grid.pitch, 0}}, down = {{grid.pitch, 0, 0, 1}};
  struct quad behind = quads[WHEEL_COLOURS - 1];
  UNROLLED
  for (int wheel = 0; wheel < WHEEL_COLOURS; wheel++) {
    struct quad old = quads[wheel];
    struct quad left = {{old.lanes[EAST], old.lanes[SOUTH], old.lanes[WEST], old.lanes[NORTH]}};
    struct quad right = {{old.lanes[WEST], old.lanes[NORTH], old.lanes[EAST], old.lanes[SOUTH]}};
    quads[wheel].lanes =
        (behind.lanes << up.lanes >> down.lanes & grid.open) | left.lanes | right.lanes;
    behind = old;
  }
  // Only the earlier arrival counts, so the four headings may be shared out among the goals freely.
  const struct quad green = quads[0];
  struct quad reversed = {
      {green.lanes[SOUTH], green.lanes[WEST], green.lanes[NORTH], green.lanes[EAST]}};
  entered->lanes = green.lanes | reversed.lanes;
}

int64_t THIS_ISA(monocycle_wave_on_word)(struct solver *solver, const struct rollmaze_case *c,
                                         struct routes *routes) {
  (void)solver;
  struct word_grid grid = word_grid_of(free_squares(c));
  if (routes)
    return tour(c, word_bfs_with_routes, &(struct word_trail){.grid = grid, .routes = routes});
  return tour(c, word_bfs, &grid);
}
