// Traveling Cube: roll a painted cube onto six coloured squares in a given order, each time with
// the square's colour on top.
#pragma once

#include "model/puzzle.h"

// The marks. At the start the colours face up, north, east, down, south and west.
enum { RED = START + 1, GREEN, BLUE, CYAN, MAGENTA, YELLOW, CUBE_MARKS };
enum { COLOURS = CUBE_MARKS - 1 };

struct state cube_start(const struct rollmaze_case *c);
bool cube_step(const struct rollmaze_case *c, struct state *state, char move);
bool cube_is_finished(const struct rollmaze_case *c, const struct state *state);
struct label cube_label(const struct state *state);
void cube_mirror(struct rollmaze_case *c);
void cube_transpose(struct rollmaze_case *c);

extern const struct puzzle cube_puzzle;
extern const struct engine *const cube_engines[];
extern const char *const cube_hard_cases[];
