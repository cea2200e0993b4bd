// Small changes to a case, for the generator's searches. The cases of mix2 depend on every one of
// them, which is why they are not those of model/edit.h: the shrinker is free to change its own.
#pragma once

#include "gen/state.h"

// Changes a square, a field or the order, and keeps the size. The case may then break a promise.
void mutate(struct gen_state *gen);

// Changes the square at `p` or one beside it, to a wall if the puzzle has one.
void obstruct(struct gen_state *gen, struct point p);

// Moves the first goal to `p`, unless it is a corner or may not stand there. Returns whether it
// did.
bool move_goal(struct rollmaze_case *c, struct point p);
