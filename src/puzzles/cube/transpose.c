#include "puzzles/cube/cube.h"

static void swap_colours(struct rollmaze_case *c, uint8_t a, uint8_t b) {
  struct point square = c->marks[a];
  c->marks[a] = c->marks[b];
  c->marks[b] = square;
  for (int i = 0; i < COLOURS; i++)
    if (c->order[i] == a || c->order[i] == b) c->order[i] ^= a ^ b;
}

// North changes places with west, and south with east, so the squares of those faces must too.
void cube_transpose(struct rollmaze_case *c) {
  swap_colours(c, GREEN, YELLOW);
  swap_colours(c, MAGENTA, BLUE);
}
