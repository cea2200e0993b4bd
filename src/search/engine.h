// Engines, and the solver that runs them.
#pragma once

#include "base/buffer.h"
#include "base/error.h"
#include "base/isa.h"
#include "model/rules.h"
#include "search/compiled.h"

// One thread's memory for searches. Start from {0}. An engine may use each buffer as it likes.
struct solver {
  struct buffer visited, frontier, trail;
  struct frontier reached;
  struct rules rules;
  struct compiled compiled;
  struct dijkstra dijkstra;
  // The traced engine fills these in, so that a program need not be linked with it.
  struct traced_memory *traced;
  void (*free_traced)(struct traced_memory *memory);
  int64_t runs_earned; // how often `auto` may still run the rules to trace them
  struct text path;
  struct rollmaze_error error;
};

struct engine {
  const char *name;
  int max_squares; // 0 for no limit; every engine takes the judge's largest grid
  bool uses_isa;
  // Optional. False passes a case that it would be slow on to the next engine, under `auto`.
  bool (*suits)(const struct rollmaze_case *c, enum isa isa);
  // Returns the cost. If a path is wanted, it appends a shortest route to solver->path.
  int64_t (*solve)(struct solver *solver, const struct rollmaze_case *c, enum isa isa,
                   bool wants_path);
};

// The engines of any puzzle. Each says at the top of its file how it works.
extern const struct engine auto_engine, traced_engine, general_engine, reference_engine;

// For an engine that searches by the rules. solver_begin opens them and empties the frontier.
// solver_found_nothing is the result of an exhausted search, which may have dropped a route for
// being dearer than cost_limit.
struct rules *solver_begin(struct solver *solver, const struct rollmaze_case *c);
int64_t solver_found_nothing(struct solver *solver, bool has_dropped);

// The general engine in two halves. Between them, solver->compiled may be run in stages, or another
// search may take its front over. The second half takes whatever result there is by then.
int64_t general_start(struct solver *solver, const struct rollmaze_case *c, bool wants_path);
int64_t general_finish(struct solver *solver, int64_t result);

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
enum status method_named(const struct puzzle *puzzle, const char *name, const char *isa,
                         struct method *method, struct rollmaze_error *error);

bool engine_takes(const struct engine *engine, const struct rollmaze_case *c);

// The first of the puzzle's engines that has one code for every instruction set.
struct method plain_path_method(const struct puzzle *puzzle);

// As rollmaze_solve, with the cause of a failure in solver->error.
enum status solver_run(struct solver *solver, struct method method, const struct rollmaze_case *c,
                       int64_t *cost, const char **path);
void solver_free(struct solver *solver);
