// The subject is the thing under test: a user's program, or rollmaze's own engines. A subject
// serves one thread at a time.
#pragma once

#include <stdatomic.h>

#include "cases/batch.h"
#include "judge/limits.h"
#include "judge/outcome.h"
#include "os/system_error.h"

// If it takes more cases than this to break the memory limit, the program only leaks a little for
// each case. A judge's file is too short for that to matter, so it is not a fault.
enum { MAX_CASES_FOR_MLE = 4 };

struct run_request {
  struct slice slice; // never empty
  double seconds;
  const atomic_bool *cancelled; // optional
};

struct subject {
  // Fills in an outcome that has been cleared.
  enum status (*run)(struct subject *subject, struct run_request request, struct outcome *outcome,
                     struct rollmaze_error *error);
  void (*free)(struct subject *subject);
};

static inline enum status subject_run(struct subject *subject, struct run_request request,
                                      struct outcome *outcome, struct rollmaze_error *error) {
  outcome_clear(outcome);
  return subject->run(subject, request, outcome, error);
}

static inline void subject_free(struct subject *subject) {
  if (subject) subject->free(subject);
}

// Checks every engine on every instruction set against the oracle, replays their paths, and tests
// the puzzle's rules for purity and for the traits that it claims. With `may_sample`, a puzzle that
// has tuned engines needs the reference on only some cases. If `only` is given, that engine alone
// is checked, against the traced one.
struct subject *engines_subject(const struct engine *only, bool may_sample);
