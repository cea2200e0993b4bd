// How many cases to give one run, and how long to wait for it, learnt from the runs so far.
//
// A batch never gets more time than one case may take, so a batch that passes clears all of its
// cases. One that runs out of time is only a reason to look closer.
#pragma once

#include "judge/subject.h"

// Unless the user sets a size: small enough for a program that reads all of its input at once.
enum { MAX_BATCH_CASES = 8192, MAX_BATCH_BYTES = 900 * 1000 };

struct batch_sizer {
  struct limits limits;
  size_t size;    // of the next batch
  double ceiling; // on the size; it falls when a batch breaks a limit, and creeps back
  // In seconds; 0 until a run has ended.
  double startup, per_case;
  double case_bytes; // the mean size of the grids that `per_case` was taken on
  double slack;      // grows when the wait proves too short
  uint64_t least_bytes;
};

struct batch_sizer sizer_start(struct limits limits);

size_t sizer_max_bytes(const struct batch_sizer *sizer);

// Whether a batch with so many cases and bytes of grids is to take no more.
bool sizer_is_full(const struct batch_sizer *sizer, size_t count, size_t bytes);

double sizer_timeout(const struct batch_sizer *sizer, struct slice slice);

// After a run that came to its end.
void sizer_update(struct batch_sizer *sizer, struct slice slice, const struct outcome *outcome);

// After a batch that broke a limit by its size alone.
void sizer_back_off(struct batch_sizer *sizer, size_t count);
