// Runs of a subject that close in on the case at fault.
#pragma once

#include <pthread.h>

#include "judge/batch_sizer.h"
#include "judge/subject.h"

// Of the runs that gave the right answers.
struct coverage {
  struct point largest; // by area; 0 by 0 until a run has passed
  int64_t longest;      // answer
  bool has_route, has_unreachable;
  double slowest_run, slowest_alone; // the second among runs of one case
};

struct failed_run {
  struct batch input; // empty if there was none
  struct outcome outcome;
};

// Set the lock, and the rest to 0.
struct history {
  pthread_mutex_t lock;
  struct coverage coverage;
  struct failed_run first_failed[VERDICT_COUNT]; // by the number of the verdict's bit
};

// These return false when memory runs out. The first takes any run, and passes over a limit that
// was broken by the size of the batch, for all it can tell. The second takes a certain failure.
bool history_add(struct history *history, struct run_request request, struct limits limits,
                 const struct outcome *outcome);
bool history_add_failure(struct history *history, struct slice slice,
                         const struct outcome *outcome);

void history_free(struct history *history);

struct tester {
  struct subject *subject;
  struct batch_sizer sizer;
  const atomic_bool *cancelled; // optional
  struct history *history;      // optional; it is told of every run
  double deadline;              // by clock_seconds, or 0; later runs are STATUS_CANCELLED
  bool uses_short_timeouts;     // a lone case too gets only as long as it is likely to need

  struct outcome last;   // of the latest run
  struct outcome failed; // of the latest failure that was kept
  bool saw_trailing_blanks;
  struct error error;
};

// These run the subject, and leave the outcome in tester->last.
enum status tester_run(struct tester *tester, struct slice slice);
enum status tester_run_for(struct tester *tester, struct slice slice, double seconds);

static inline bool last_run_showed(const struct tester *tester, unsigned verdicts) {
  return tester->last.verdicts & verdicts;
}

static inline void tester_keep_failure(struct tester *tester) {
  outcome_swap(&tester->last, &tester->failed);
}

void tester_free(struct tester *tester);
