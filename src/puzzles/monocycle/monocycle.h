// The Monocycle: ride a wheel of five colours to a target, and arrive with green on the ground.
#pragma once

#include "model/puzzle.h"

enum { TARGET = START + 1, MONOCYCLE_MARKS };
enum { WHEEL_COLOURS = 5 };

struct state monocycle_start(const struct rollmaze_case *c);
bool monocycle_step(const struct rollmaze_case *c, struct state *state, char move);
bool monocycle_is_finished(const struct rollmaze_case *c, const struct state *state);
struct label monocycle_label(const struct state *state);
void monocycle_mirror(struct rollmaze_case *c);

extern const struct puzzle monocycle_puzzle;
extern const struct engine *const monocycle_engines[];
extern const char *const monocycle_hard_cases[];
