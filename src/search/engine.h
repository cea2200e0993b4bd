// Engines, and the solver that runs them.
#pragma once

#include "base/buffer.h"
#include "base/error.h"
#include "base/isa.h"
#include "model/puzzle.h"

// What a search returns in place of a number of steps, besides ROLLMAZE_UNREACHABLE.
enum { SEARCH_NO_MEMORY = -2 };

// One thread's memory for searches. Start from {0}. An engine may use each block as it likes.
struct solver {
  struct buffer visited, frontier, trail;
  struct text path;
  struct rollmaze_error error;
};

struct engine {
  const char *name;
  int max_squares; // 0 for no limit
  bool uses_isa;
  // Optional. False passes a case that it would be slow on to the next engine, under `auto`.
  bool (*suits)(const struct rollmaze_case *c, enum isa isa);
  int64_t (*count_steps)(struct solver *solver, const struct rollmaze_case *c, enum isa isa);
  // Optional. Counts the steps too, and appends a shortest route to solver->path.
  int64_t (*find_path)(struct solver *solver, const struct rollmaze_case *c);
};

// Defines a puzzle's `engines` from a macro that applies its argument to the name of each.
#define DECLARE_ENGINE(engine_) extern const struct engine engine_;
#define DEFINE_ENGINE_LIST(list, ENGINES)                                                          \
  ENGINES(DECLARE_ENGINE)                                                                          \
  const struct engine *const list[] = {ENGINES(ADDRESS_OF) NULL}

// Two engines of any puzzle. The first, which heads the list, gives each case to the first engine
// after it that takes and suits the case. The second is a search over the puzzle's rules.
extern const struct engine auto_engine, reference_engine;

// One way to solve a case.
struct method {
  const struct engine *engine;
  enum isa isa;
};

enum { MAX_METHODS = 32 };

// Every engine of the puzzle, on every instruction set that it can use here. Returns how many.
size_t list_methods(const struct puzzle *puzzle, struct method methods[MAX_METHODS]);

// The puzzle's first engine, on the best instruction set.
struct method auto_method(const struct puzzle *puzzle);

// The plainest engine that takes the case: the reference, unless the grid is too large for it.
struct method oracle_method(const struct rollmaze_case *c);

// NULL is "auto", for either name.
rollmaze_status method_named(const struct puzzle *puzzle, const char *engine, const char *isa,
                             struct method *method, struct rollmaze_error *error);

bool engine_takes(const struct engine *engine, const struct rollmaze_case *c);

// As rollmaze_solve, with the cause of a failure in solver->error. If the engine finds no paths,
// the first one that does is asked for the path alone.
rollmaze_status solver_run(struct solver *solver, struct method method,
                           const struct rollmaze_case *c, int64_t *steps, const char **path);
void solver_free(struct solver *solver);
