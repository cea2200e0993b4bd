// What a sweep tests: a program, or rollmaze's own engines. Each serves one thread at a time.
#pragma once

#include <stdatomic.h>

#include "judge/batch.h"
#include "judge/outcome.h"
#include "os/status.h"

struct limits {
  double seconds; // for one case
  uint64_t memory_mib;
  uint64_t batch;      // cases to a run; 0 to adapt
  double file_seconds; // for a whole file; 0 for none
};

// Memory that more cases than this pile up is a leak, which no judge's file would feel.
enum { MAX_CASES_FOR_MLE = 4 };

struct run_request {
  struct slice slice; // never empty
  double seconds;
  const atomic_bool *cancelled; // optional
};

struct subject {
  // Fills in an outcome that has been cleared.
  enum status (*run)(struct subject *subject, struct run_request request, struct outcome *outcome,
                     struct error *error);
  void (*free)(struct subject *subject);
};

// Checks every engine on every instruction set against the oracle, replays their paths, and checks
// the relations that need no oracle. NULL when memory runs out.
struct subject *engines_subject(void);
