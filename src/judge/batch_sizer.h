// How many cases to give one run, and how long to wait for it, learnt from the runs so far.
//
// A batch never gets more time than one case may take, so a batch that passes clears all of its
// cases. One that runs out of time is only a reason to look closer.
#pragma once

#include "judge/subject.h"

// Unless the user sets a size: small enough for a program that reads all of its input at once.
enum { MAX_BATCH_CASES = 8192, MAX_BATCH_BYTES = 900 * 1000 };

struct pace {
  struct limits limits;
  size_t size;    // of the next batch
  double ceiling; // on the size; it falls when a batch breaks a limit, and creeps back
  // In seconds; 0 until a run has ended.
  double startup, per_case;
  double case_bytes; // the mean size of the grids that `per_case` was taken on
  double slack;      // grows when the wait proves too short
  uint64_t least_bytes;
};

struct pace pace_start(struct limits limits);

size_t pace_most_bytes(const struct pace *pace);

// Whether a batch with so many cases and bytes of grids is to take no more.
bool pace_is_full(const struct pace *pace, size_t count, size_t bytes);

double pace_patience(const struct pace *pace, struct span span);

// After a run that came to its end.
void pace_learn(struct pace *pace, struct span span, const struct outcome *outcome);

// After a batch that broke a limit by its size alone.
void pace_back_off(struct pace *pace, size_t count);
