// Chooses how many cases to give one run and how long to wait for it, from the runs so far.
//
// A batch never gets more time than the limit for one case, so if it passes, each of its cases is
// within the limit. A batch that runs out of time proves nothing, and its cases are run again in
// smaller parts.
#pragma once

#include "judge/subject.h"

// These limits hold unless the user sets a size. They are small enough for a program that reads all
// of its input at once.
enum { MAX_BATCH_CASES = 8192, MAX_BATCH_BYTES = 900 * 1000 };

struct batch_sizer {
  struct limits limits;
  size_t most;    // cases in any batch, by the user's choice and the puzzle's format
  size_t size;    // of the next batch
  double ceiling; // on the size; it falls when a batch breaks a limit, and then rises slowly
  // The estimated seconds to start the program and to answer one case. Both are 0 at first.
  double startup, per_case;
  double case_bytes;    // the mean size of the grids that `per_case` was taken on
  double slack;         // seconds added to the timeout after it has proved too short
  uint64_t least_bytes; // the lowest peak of memory in any run
};

struct batch_sizer sizer_start(const struct puzzle *puzzle, struct limits limits);

size_t sizer_max_bytes(const struct batch_sizer *sizer);

// How many cases a worker should take at a time: one batch, or several quick runs of one case.
size_t sizer_chunk_size(const struct batch_sizer *sizer);

// Whether a batch that has this many cases, and this many bytes of grids, is full.
bool sizer_is_full(const struct batch_sizer *sizer, size_t count, size_t bytes);

// How many seconds to allow a run of these cases.
double sizer_timeout(const struct batch_sizer *sizer, struct slice slice);

// Call it after a run that was not cut short.
void sizer_update(struct batch_sizer *sizer, struct slice slice, const struct outcome *outcome);

// Bases the timeouts on the bytes of grids alone, from how long these cases took. That suits
// batches that are unlike each other, where an estimate for each case would be far too high.
void sizer_time_by_bytes(struct batch_sizer *sizer, struct slice slice, double seconds);

// Call it after a batch of `count` cases broke a limit only because it was so large.
void sizer_back_off(struct batch_sizer *sizer, size_t count);
