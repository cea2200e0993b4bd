// The subject that tests rollmaze's own engines. The oracle is the plainest engine that takes a
// case. It costs more than all the others together, so it runs only once for each case.
#include <stdlib.h>

#include "format/writer.h"
#include "judge/subject.h"
#include "model/edit.h"
#include "os/clock.h"
#include "os/interrupt.h"

struct engines {
  struct subject subject;
  struct solver solver;
  struct rollmaze_case variant;
};

// The checks of one case. Each returns false to end them, after a fault or a failure.
struct case_check {
  struct engines *engines;
  const struct rollmaze_case *c;
  int64_t right, steps; // the oracle's answer, and the latest other
  enum status status;
  struct outcome *outcome;
  struct error *error;
};

static bool solve(struct case_check *check, struct method method, const struct rollmaze_case *c,
                  const char **path) {
  check->status = solve_with(method, &check->engines->solver, c, &check->steps, path, check->error);
  return !check->status;
}

static bool require(struct case_check *check, bool holds, struct method method, const char *fault) {
  if (holds) return true;
  check->outcome->verdicts = WRONG_ANSWER;
  outcome_explain(check->outcome, "engine %s (%s) %s", method.engine->name, isa_name(method.isa),
                  fault);
  return false;
}

static bool check_path(struct case_check *check, struct method method) {
  const char *path;
  if (!solve(check, method, check->c, &path)) return false;
  bool replays = !path || (path_cost(check->c, path) == check->steps);
  return require(check, replays, method, "gives a path that does not replay by the rules");
}

static bool check_method(struct case_check *check, struct method method) {
  if (!solve(check, method, check->c, NULL)) return false;
  if (!require(check, check->steps == check->right, method, "disagrees with the oracle"))
    return false;
  if (!method.engine->find_path || method.isa != ISA_PORTABLE) return true; // paths are portable
  return check_path(check, method) &&
         require(check, check->steps == check->right, method,
                 "disagrees with the oracle when it is asked for a path");
}

static bool check_methods(struct case_check *check) {
  struct method oracle = oracle_method(check->c), methods[MAX_METHODS];
  if (!(oracle.engine->find_path ? check_path(check, oracle)
                                 : solve(check, oracle, check->c, NULL)))
    return false;
  check->right = check->steps;
  for (size_t i = 0, count = list_methods(check->c->puzzle, methods); i < count; i++) {
    bool is_oracle = methods[i].engine == oracle.engine && methods[i].isa == oracle.isa;
    if (!is_oracle && engine_takes(methods[i].engine, check->c) && !check_method(check, methods[i]))
      return false;
  }
  return true;
}

// Solves the variant that an edit has made, which may be longer than the case only if `may_grow`.
static bool check_variant(struct case_check *check, bool was_made, bool may_grow,
                          const char *fault) {
  const struct rollmaze_case *variant = &check->engines->variant;
  struct method method = auto_method(check->c->puzzle);
  if (!was_made) {
    check->status = status_no_memory(check->error);
    return false;
  }
  if (!case_is_valid(variant) || !engine_takes(method.engine, variant)) return true;
  if (!solve(check, method, variant, NULL)) return false;
  // As unsigned numbers, unreachable is the longest of all.
  bool grew = (uint64_t)check->steps > (uint64_t)check->right;
  return require(check, check->steps == check->right || (may_grow && grew), method, fault);
}

// The case alone decides the square, so that a finding can be made again.
static bool add_some_wall(struct rollmaze_case *to, const struct rollmaze_case *from) {
  if (!case_copy(to, from)) return false;
  struct random random = random_for_case(from);
  struct point square = random_square(&random, from);
  edit_fill(to, square, (struct point){1, 1}, (to)->puzzle->wall);
  return true;
}

static bool check_relations(struct case_check *check) {
  const struct rollmaze_case *c = check->c;
  struct rollmaze_case *variant = &check->engines->variant;
  unsigned traits = c->puzzle->description->traits;
  return (!(traits & RM_EDGE_IS_WALL) ||
          check_variant(check, edit_border(variant, c), false,
                        "changes its answer inside a border of walls")) &&
         (!c->puzzle->extras.mirror ||
          check_variant(check, edit_mirror(variant, c), false, "changes its answer in a mirror")) &&
         (!(traits & RM_WALLS_NEVER_HELP) ||
          check_variant(check, add_some_wall(variant, c), true,
                        "finds a shorter route once a wall is added"));
}

static enum status run(struct subject *subject, struct run_request request, struct outcome *outcome,
                       struct error *error) {
  double started = clock_seconds();
  for (size_t i = 0; i < request.slice.count && !outcome->verdicts; i++) {
    if (interrupted() || (request.cancelled && *request.cancelled)) return STATUS_CANCELLED;
    struct case_check check = {.engines = (struct engines *)subject,
                               .c = &request.slice.cases[i].c,
                               .outcome = outcome,
                               .error = error};
    bool passed = check_methods(&check) && check_relations(&check);
    if (check.status) return check.status;
    outcome_mark(outcome, !passed);
    case_write_answer(check.c, i + 1, passed ? check.right : check.steps, &outcome->output);
  }
  outcome->seconds = clock_seconds() - started;
  return outcome->blame.failed || outcome->output.failed ? status_no_memory(error) : STATUS_OK;
}

static void release(struct subject *subject) {
  struct engines *engines = (struct engines *)subject;
  solver_free(&engines->solver);
  case_free(&engines->variant);
  free(engines);
}

struct subject *engines_subject(void) {
  struct engines *engines = malloc(sizeof *engines);
  if (!engines) return NULL;
  *engines = (struct engines){.subject = {.run = run, .free = release}};
  return &engines->subject;
}
