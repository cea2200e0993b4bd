// rollmaze's own engines as the subject of a sweep. The oracle costs more than all the rest, so it
// runs once a case.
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
struct audit {
  struct engines *engines;
  const struct rollmaze_case *c;
  int64_t right, steps; // the oracle's answer, and the latest other
  enum status status;
  struct outcome *outcome;
  struct error *error;
};

static bool solve(struct audit *audit, struct method method, const struct rollmaze_case *c,
                  const char **path) {
  audit->status = solve_by(method, &audit->engines->solver, c, &audit->steps, path, audit->error);
  return !audit->status;
}

static bool require(struct audit *audit, bool holds, struct method method, const char *fault) {
  if (holds) return true;
  audit->outcome->verdicts = WRONG_ANSWER;
  outcome_explain(audit->outcome, "engine %s (%s) %s", method.engine->name, isa_name(method.isa),
                  fault);
  return false;
}

static bool check_path(struct audit *audit, struct method method) {
  const char *path;
  if (!solve(audit, method, audit->c, &path)) return false;
  bool replays = !path || ((int64_t)strlen(path) == audit->steps && path_solves(audit->c, path));
  return require(audit, replays, method, "gives a path that does not replay by the rules");
}

static bool check_method(struct audit *audit, struct method method) {
  if (!solve(audit, method, audit->c, NULL)) return false;
  if (!require(audit, audit->steps == audit->right, method, "disagrees with the oracle"))
    return false;
  if (!method.engine->find_path || method.isa != ISA_PORTABLE) return true; // paths use no other
  return check_path(audit, method) &&
         require(audit, audit->steps == audit->right, method,
                 "disagrees with the oracle when it is asked for a path");
}

static bool check_methods(struct audit *audit) {
  struct method oracle = oracle_method(audit->c), methods[MAX_METHODS];
  if (!(oracle.engine->find_path ? check_path(audit, oracle)
                                 : solve(audit, oracle, audit->c, NULL)))
    return false;
  audit->right = audit->steps;
  for (size_t i = 0, count = list_methods(audit->c->puzzle, methods); i < count; i++) {
    bool is_oracle = methods[i].engine == oracle.engine && methods[i].isa == oracle.isa;
    if (!is_oracle && engine_takes(methods[i].engine, audit->c) && !check_method(audit, methods[i]))
      return false;
  }
  return true;
}

// Solves the variant that an edit has made, which may be longer than the case only if `may_grow`.
static bool check_variant(struct audit *audit, bool was_made, bool may_grow, const char *fault) {
  const struct rollmaze_case *variant = &audit->engines->variant;
  struct method method = auto_method(audit->c->puzzle);
  if (!was_made) {
    audit->status = status_no_memory(audit->error);
    return false;
  }
  if (!case_is_valid(variant) || !engine_takes(method.engine, variant)) return true;
  if (!solve(audit, method, variant, NULL)) return false;
  // As unsigned numbers, unreachable is the longest of all.
  bool grew = (uint64_t)audit->steps > (uint64_t)audit->right;
  return require(audit, audit->steps == audit->right || (may_grow && grew), method, fault);
}

// The case alone decides the square, so that a finding can be made again.
static bool add_some_wall(struct rollmaze_case *to, const struct rollmaze_case *from) {
  if (!case_copy(to, from)) return false;
  struct random random = random_for_case(from);
  struct point square = random_square(&random, from);
  edit_fill(to, square, (struct point){1, 1}, false);
  return true;
}

static bool check_relations(struct audit *audit) {
  const struct rollmaze_case *c = audit->c;
  struct rollmaze_case *variant = &audit->engines->variant;
  return check_variant(audit, edit_border(variant, c), false,
                       "changes its answer inside a border of walls") &&
         (!c->puzzle->mirror ||
          check_variant(audit, edit_mirror(variant, c), false, "changes its answer in a mirror")) &&
         check_variant(audit, add_some_wall(variant, c), true,
                       "finds a shorter route once a wall is added");
}

static enum status run(struct subject *subject, struct trial trial, struct outcome *outcome,
                       struct error *error) {
  double started = clock_seconds();
  for (size_t i = 0; i < trial.span.count && !outcome->verdicts; i++) {
    if (interrupted() || (trial.cancelled && *trial.cancelled)) return STATUS_CANCELLED;
    struct audit audit = {.engines = (struct engines *)subject,
                          .c = &trial.span.samples[i].c,
                          .outcome = outcome,
                          .error = error};
    bool passed = check_methods(&audit) && check_relations(&audit);
    if (audit.status) return audit.status;
    outcome_mark(outcome, !passed);
    case_write_answer(audit.c, i + 1, passed ? audit.right : audit.steps, &outcome->output);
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
