// What all the runs of a sweep have shown, on any thread and for any purpose.
//
// A run may show a fault that its caller is not looking for, as when the shrinker of a spacing
// error meets a wrong answer, or that comes too late, as when the deadline cuts off an earlier
// chunk. The history keeps the first run with each verdict, so that none of them is lost.
#pragma once

#include <pthread.h>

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
bool history_add(struct history *history, struct trial trial, struct limits limits,
                 const struct outcome *outcome);
bool history_add_failure(struct history *history, struct span span, const struct outcome *outcome);

void history_free(struct history *history);
