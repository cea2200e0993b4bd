// The public API: thin handles around the reader and the solver. Its cases are in cases.c.
#include "rollmaze.h"

#include <stdio.h>
#include <stdlib.h>

#include "format/reader.h"
#include "puzzles/list.h"
#include "search/engine.h"

struct rollmaze_solver {
  struct solver solver;
  char engine[48], isa[48];
  const rm_puzzle *puzzle; // the one that `method` was looked up for
  struct method method;
};

// A tolerant reader gives each kind of warning once, and there are fewer kinds than this.
enum { MAX_WARNINGS = 8 };

// The library has no global state, so each reader has its own copy of the puzzles that it may need.
struct reader_context {
  const struct puzzle *list[RECOGNISED_COUNT + 1];
  struct puzzle puzzles[RECOGNISED_COUNT];
  rollmaze_read_fn *read;
  void *read_context;
  struct rollmaze_error warnings[MAX_WARNINGS];
  size_t warning_count;
};

static ptrdiff_t read_from_user(void *context, void *buffer, size_t size) {
  struct reader_context *own = context;
  return own->read(own->read_context, buffer, size);
}

static void keep_warning(void *context, struct place place, const char *message) {
  struct reader_context *own = context;
  if (own->warning_count == MAX_WARNINGS) return;
  struct rollmaze_error *warning = &own->warnings[own->warning_count++];
  error_set(warning, STATUS_OK, "%s", message);
  warning->place = place;
}

static rollmaze_reader *open_reader(struct reader_options options, const char *name) {
  struct reader_context *own = calloc(1, sizeof *own);
  if (!own) return NULL;
  own->read = options.read;
  own->read_context = options.context;
  if (options.read) options.read = read_from_user;
  options.note = keep_warning;
  options.context = options.owned = own;

  int first = name ? builtin_named(name) : 0, count = first < 0 ? 0 : name ? 1 : RECOGNISED_COUNT;
  struct rollmaze_error error;
  for (int i = 0; i < count; i++)
    if (!puzzle_from(&own->puzzles[i], builtin_descriptions[first + i], &error))
      own->list[i] = &own->puzzles[i];
  if (name)
    options.puzzle = own->list[0];
  else
    options.puzzles = own->list;
  rollmaze_reader *reader = reader_new(&options);
  if (!reader) free(own);
  return reader;
}

rollmaze_reader *rollmaze_reader_from_memory(const void *bytes, size_t size, const char *puzzle) {
  return open_reader((struct reader_options){.bytes = bytes, .size = size}, puzzle);
}

rollmaze_reader *rollmaze_reader_from_callback(rollmaze_read_fn *read, void *context,
                                               const char *puzzle) {
  return open_reader((struct reader_options){.read = read, .context = context}, puzzle);
}

void rollmaze_reader_free(rollmaze_reader *reader) { reader_free(reader); }

rollmaze_status rollmaze_read(rollmaze_reader *reader, const rollmaze_case **next) {
  enum status status = reader_next(reader, reader_own_case(reader));
  *next = status == STATUS_OK ? reader_own_case(reader) : NULL;
  return (rollmaze_status)status;
}

const rollmaze_error *rollmaze_reader_warning(const rollmaze_reader *reader, size_t index) {
  const struct reader_context *own = reader_owned(reader);
  return index < own->warning_count ? &own->warnings[index] : NULL;
}

rollmaze_solver *rollmaze_solver_new(const char *engine, const char *isa) {
  rollmaze_solver *solver = calloc(1, sizeof *solver);
  if (!solver) return NULL;
  snprintf(solver->engine, sizeof solver->engine, "%s", engine ? engine : "auto");
  snprintf(solver->isa, sizeof solver->isa, "%s", isa ? isa : "auto");
  return solver;
}

void rollmaze_solver_free(rollmaze_solver *solver) {
  if (solver) solver_free(&solver->solver);
  free(solver);
}

static rollmaze_status refuse(rollmaze_solver *solver, const char *message) {
  return (rollmaze_status)error_set(&solver->solver.error, STATUS_BAD_INPUT, "%s", message);
}

rollmaze_status rollmaze_solve(rollmaze_solver *solver, const rollmaze_case *c, int64_t *cost,
                               const char **path) {
  if (!c->puzzle) return refuse(solver, "the case is empty");
  if (solver->puzzle != c->puzzle->description) {
    enum status status = method_named(c->puzzle, solver->engine, solver->isa, &solver->method,
                                      &solver->solver.error);
    solver->puzzle = status == STATUS_OK ? c->puzzle->description : NULL;
    if (status != STATUS_OK) return (rollmaze_status)status;
  }
  return (rollmaze_status)solver_run(&solver->solver, solver->method, c, cost, path);
}

// The path must be legal from that start.
static void walk(struct rules *rules, struct point start, const char *path, int *coordinates) {
  struct state state;
  for (int spent = rules_begin(rules, start, &state);; path++) {
    *coordinates++ = state.at.y;
    *coordinates++ = state.at.x;
    if (!*path) return;
    spent += rules_follow(rules, &state, *path, spent);
  }
}

rollmaze_status rollmaze_route(rollmaze_solver *solver, const rollmaze_case *c, const char *path,
                               int *coordinates) {
  if (!c->puzzle) return refuse(solver, "the case is empty");
  if (!path) return refuse(solver, "there is no path to follow");
  struct rules *rules = &solver->solver.rules;
  struct point start;
  rules_open(rules, c);
  int64_t cost = rules_replay(rules, path, &start);
  if (rules->error.status) return (rollmaze_status)error_copy(&solver->solver.error, &rules->error);
  if (cost == ROLLMAZE_UNREACHABLE)
    return refuse(solver, "the path has an illegal move, or does not end on a goal");
  walk(rules, start, path, coordinates);
  return ROLLMAZE_OK;
}

const rollmaze_error *rollmaze_reader_error(const rollmaze_reader *reader) {
  return reader_error(reader);
}

const rollmaze_error *rollmaze_solver_error(const rollmaze_solver *solver) {
  return &solver->solver.error;
}

const char *rollmaze_error_message(const rollmaze_error *error) { return error->message; }
uint64_t rollmaze_error_line(const rollmaze_error *error) { return error->place.line; }
uint64_t rollmaze_error_column(const rollmaze_error *error) { return error->place.column; }

const char *rollmaze_version(void) { return ROLLMAZE_VERSION; }
