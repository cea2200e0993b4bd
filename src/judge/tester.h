// A tester runs a subject on some cases with a suitable timeout, and adds the result to a history
// that all the testers of a sweep share.
#pragma once

#include <pthread.h>

#include "judge/batch_sizer.h"
#include "judge/costliest.h"

// What has been covered by the runs that gave the right answers.
struct coverage {
  struct point largest; // by area; 0 by 0 until a run has passed
  int largest_layers;   // of that board, whose height is that of them all
  int64_t longest;      // the cost of a route
  bool has_route, has_unreachable;
};

void coverage_add(struct coverage *coverage, struct slice slice);

struct failed_run {
  struct batch input; // empty if there was none
  struct outcome outcome;
};

// What all the runs of a sweep have shown, on any thread. Initialise the lock, and set the rest to
// 0.
//
// A run may show a fault that its caller is not looking for, as when a wrong answer turns up while
// a spacing error is being shrunk. A fault may also come too late, after the deadline has cut off
// an earlier chunk. The history keeps the first run with each verdict, so that none is lost.
struct history {
  pthread_mutex_t lock;
  struct coverage coverage;
  bool keeps_costly_runs;
  struct costly_runs costly_runs[RESOURCES];     // of those that passed
  struct failed_run first_failed[VERDICT_COUNT]; // by the number of the verdict's bit
};

// Adds a run that is known to be a failure. A tester adds all of its own runs, but for those that
// break a limit which the size of the batch could explain.
void history_add_failure(struct history *history, struct slice slice,
                         const struct outcome *outcome);
void history_free(struct history *history);

struct tester {
  struct subject *subject;
  struct rollmaze_error *error; // for the cause of a failure; no other thread may use it
  struct batch_sizer sizer;
  const atomic_bool *cancelled; // optional
  struct history *history;      // optional; every run is added to it
  double deadline;              // by clock_seconds, or 0; later runs are STATUS_CANCELLED
  bool uses_short_timeouts;     // even a single case gets the sizer's timeout, not the whole limit

  struct outcome last;   // of the latest run
  struct outcome failed; // of the latest failure that was kept
  bool saw_trailing_blanks;
};

// These run the subject, and leave the outcome in tester->last.
enum status tester_run(struct tester *tester, struct slice slice);
enum status tester_run_for(struct tester *tester, struct slice slice, double seconds);

static inline bool last_run_showed(const struct tester *tester, unsigned verdicts) {
  return tester->last.verdicts & verdicts;
}

static inline void tester_keep_failure(struct tester *tester) {
  SWAP(tester->last, tester->failed);
}

void tester_free(struct tester *tester);
