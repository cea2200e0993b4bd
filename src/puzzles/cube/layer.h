// One layer of the cube's wave: every state rolls every way at once.
//
// A roll flips both the colour of the square and the parity of the orientation, so a layer needs
// only 12 boards. Each is the open squares among the four boards that roll into it.
#pragma once

#include "puzzles/cube/tour.h"
#include "search/layer.h"

enum { WAVE_BOARDS = ORIENTATIONS / 2, WAVE_FIRST_ROUND = 12 };

ALWAYS_INLINE int board_for(int mode) { return mode / 2; }

ALWAYS_INLINE unsigned wave_layer(board *restrict next, const board *restrict now,
                                  const struct ground *ground, int colour, struct target target) {
  unsigned goals = 0;
  UNROLLED
  for (int i = 0; i < WAVE_BOARDS; i++) {
    board entering = board_empty();
    UNROLLED
    for (enum direction direction = 0; direction < DIRECTIONS; direction++) {
      int source = board_for(rolled(2 * i + !colour, opposite(direction)));
      entering = board_or(entering, board_step(now[source], direction, colour));
    }
    if (i < GOALS && target.colour == !colour)
      goals |= (unsigned)board_meets(entering, target.square) << i;
    next[i] = board_and(entering, ground->open[!colour]);
  }
  return goals;
}
