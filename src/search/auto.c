// The auto engine: the fastest of a puzzle's other engines for the case at hand.
#include "search/engine.h"

static int64_t count_steps(struct solver *solver, const struct rollmaze_case *c, enum isa isa) {
  const struct engine *const *engine = c->puzzle->extras.engines + 1;
  while (engine[1] &&
         (!engine_takes(*engine, c) || ((*engine)->suits && !(*engine)->suits(c, isa))))
    engine++;
  return (*engine)->count_steps(solver, c, isa);
}

const struct engine auto_engine = {.name = "auto", .uses_isa = true, .count_steps = count_steps};
