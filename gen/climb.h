// Families that find hard cases by hill climbing on small boards. They serve only as parts of mix2.
#pragma once

#include "gen/family.h"

// These climb towards the dearest route, and towards the most states waiting in a search's queue.
extern const struct family dearest_family, widest_family;

// This takes the puzzle's mistakes in turn, and climbs until a case exposes the mistake.
extern const struct family exposing_family;
