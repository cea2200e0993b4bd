// Small changes to a case, for the generator's searches. The cases of mix2 depend on every one of
// them, which is why they are not those of model/edit.h: the shrinker is free to change its own.
#pragma once

#include "gen/state.h"

// Changes a square, a field or the order, and keeps the size. The case may then break a promise.
void mutate(struct gen_state *gen);
