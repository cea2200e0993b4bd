// The rules of the cube, with six named faces and no tables.
#include <stdio.h>

#include "puzzles/cube/cube.h"

// What a state carries: the mark whose colour each face has, and how many squares are done.
enum { TOP, BOTTOM, NORTH_FACE, SOUTH_FACE, EAST_FACE, WEST_FACE, ENTERED };

struct state cube_start(const struct rollmaze_case *c) {
  return (struct state){c->marks[START],
                        {[TOP] = RED,
                         [BOTTOM] = CYAN,
                         [NORTH_FACE] = GREEN,
                         [SOUTH_FACE] = MAGENTA,
                         [EAST_FACE] = BLUE,
                         [WEST_FACE] = YELLOW}};
}

static void roll(struct state *state, enum direction direction, int front, int back) {
  char *face = state->carried, top = face[TOP];
  face[TOP] = face[back];
  face[back] = face[BOTTOM];
  face[BOTTOM] = face[front];
  face[front] = top;
  state->at = neighbour(state->at, direction);
}

bool cube_step(const struct rollmaze_case *c, struct state *state, char move) {
  if (move == 'N') roll(state, NORTH, NORTH_FACE, SOUTH_FACE);
  if (move == 'E') roll(state, EAST, EAST_FACE, WEST_FACE);
  if (move == 'S') roll(state, SOUTH, SOUTH_FACE, NORTH_FACE);
  if (move == 'W') roll(state, WEST, WEST_FACE, EAST_FACE);
  if (!grid_is_open(&c->grid, state->at)) return false;

  int mark = case_mark_at(c, state->at), entered = (uint8_t)state->carried[ENTERED];
  if (mark == NO_MARK || mark == START) return true;
  if (entered == COLOURS || mark != c->order[entered] || mark != state->carried[TOP]) return false;
  state->carried[ENTERED]++;
  return true;
}

bool cube_is_finished(const struct rollmaze_case *c, const struct state *state) {
  (void)c;
  return state->carried[ENTERED] == COLOURS;
}

struct label cube_label(const struct state *state) {
  const struct mark *top = &cube_puzzle.marks[(int)state->carried[TOP]];
  const struct mark *north = &cube_puzzle.marks[(int)state->carried[NORTH_FACE]];
  struct label label = {.colour = top->colour, .glyph = top->letter, .heading = NO_HEADING};
  snprintf(label.text, sizeof label.text, "%s on top, %s to the north", top->name, north->name);
  return label;
}

// In a mirror the cube's east and west faces change places, so their squares must too.
void cube_mirror(struct rollmaze_case *c) {
  struct point blue = c->marks[BLUE];
  c->marks[BLUE] = c->marks[YELLOW];
  c->marks[YELLOW] = blue;
  for (int i = 0; i < COLOURS; i++)
    if (c->order[i] == BLUE || c->order[i] == YELLOW) c->order[i] ^= BLUE ^ YELLOW;
}
