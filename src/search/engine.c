#include "search/engine.h"

size_t list_methods(const struct puzzle *puzzle, struct method methods[MAX_METHODS]) {
  size_t count = 0;
  for (const struct engine *const *engine = puzzle->extras.engines; *engine; engine++)
    for (enum isa isa = 0; isa < ISA_COUNT && count < MAX_METHODS; isa++)
      if (isa == ISA_PORTABLE || ((*engine)->uses_isa && isa_is_usable(isa)))
        methods[count++] = (struct method){*engine, isa};
  return count;
}

struct method auto_method(const struct puzzle *puzzle) {
  return (struct method){puzzle->extras.engines[0], isa_best()};
}

static int max_squares(const struct engine *engine, const struct puzzle *puzzle) {
  return MAX(engine->max_squares, largest_area(&puzzle->layout));
}

bool engine_takes(const struct engine *engine, const struct rollmaze_case *c) {
  return !engine->max_squares || case_area(c) <= max_squares(engine, c->puzzle);
}

struct method oracle_method(const struct rollmaze_case *c) {
  struct method oracle = {&reference_engine, ISA_PORTABLE};
  for (const struct engine *const *engine = c->puzzle->extras.engines; *engine; engine++)
    if (engine_takes(*engine, c)) oracle.engine = *engine;
  return oracle;
}

enum status method_named(const struct puzzle *puzzle, const char *name, const char *isa,
                         struct method *method, struct rollmaze_error *error) {
  TRY(isa_choose(isa, &method->isa, error));
  method->engine = puzzle->extras.engines[0];
  if (!name || strcmp(name, "auto") == 0) return STATUS_OK;
  for (const struct engine *const *engine = puzzle->extras.engines; (method->engine = *engine);
       engine++)
    if (strcmp(name, (*engine)->name) == 0) return STATUS_OK;
  return error_set(error, STATUS_UNSUPPORTED, "there is no engine '%.40s'", name);
}

struct method plain_path_method(const struct puzzle *puzzle) {
  const struct engine *const *engine = puzzle->extras.engines;
  while ((*engine)->uses_isa) engine++;
  return (struct method){*engine, ISA_PORTABLE};
}

enum status solver_run(struct solver *solver, struct method method, const struct rollmaze_case *c,
                       int64_t *cost, const char **path) {
  if (!engine_takes(method.engine, c))
    return error_set(&solver->error, STATUS_UNSUPPORTED,
                     "the %s engine takes up to %d squares, and this grid is %d x %d",
                     method.engine->name, max_squares(method.engine, c->puzzle), c->grid.width,
                     c->grid.height);
  if (path) text_clear(&solver->path);
  *cost = method.engine->solve(solver, c, method.isa, path != NULL);
  if (*cost == SEARCH_FAILED) return solver->error.status;
  if (*cost == SEARCH_NO_MEMORY || (path && solver->path.failed))
    return error_no_memory(&solver->error);
  if (path) *path = *cost < 0 ? NULL : text_string(&solver->path);
  return STATUS_OK;
}

struct rules *solver_begin(struct solver *solver, const struct rollmaze_case *c) {
  frontier_clear(&solver->reached);
  rules_open(&solver->rules, c);
  return &solver->rules;
}

int64_t solver_found_nothing(struct solver *solver, bool has_dropped) {
  if (solver->rules.error.status)
    solver->error = solver->rules.error;
  else if (has_dropped && !solver->rules.c->puzzle->description->most_cost)
    error_set(&solver->error, STATUS_UNSUPPORTED, "a route costs more than %d", INT32_MAX);
  else
    return ROLLMAZE_UNREACHABLE;
  return SEARCH_FAILED;
}

void solver_free(struct solver *solver) {
  frontier_free(&solver->reached);
  compiled_free(&solver->compiled);
  dijkstra_free(&solver->dijkstra);
  rules_free(&solver->rules);
  if (solver->traced) solver->free_traced(solver->traced);
  solver->traced = NULL;
  buffer_free(&solver->visited);
  buffer_free(&solver->frontier);
  buffer_free(&solver->trail);
  text_free(&solver->path);
}
