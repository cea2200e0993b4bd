#include "judge/batch_sizer.h"

enum { MIB = 1 << 20, MAX_CHOSEN_BATCH_BYTES = 256 * MIB };

// From one batch to the next, the size grows by GROWTH at most, and the ceiling by RECOVERY.
static const double GROWTH = 4, RECOVERY = 1.05;

// In seconds. The target is how long a batch should take.
static const double LEAST_TARGET = 0.1, FIRST_TIMEOUT = 0.5, LEAST_TIMEOUT = 0.05;

// The first batch has two cases, since a single case cannot reveal state left over from another.
struct batch_sizer sizer_start(const struct puzzle *puzzle, struct limits limits) {
  size_t most = cases_per_file(puzzle, limits.batch ? limits.batch : MAX_BATCH_CASES);
  return (struct batch_sizer){.limits = limits,
                              .most = most,
                              .size = limits.batch ? most : MIN(most, 2),
                              .ceiling = (double)most};
}

size_t sizer_max_bytes(const struct batch_sizer *sizer) {
  return sizer->limits.batch ? MAX_CHOSEN_BATCH_BYTES : MAX_BATCH_BYTES;
}

// To hand a chunk from thread to thread costs a good part of a forked run.
size_t sizer_chunk_size(const struct batch_sizer *sizer) {
  static const double CHUNK_SECONDS = 0.005, MOST_RUNS = 32;
  if (sizer->most > 1 || sizer->per_case <= 0) return sizer->size;
  return (size_t)MIN(1 + CHUNK_SECONDS / sizer->per_case, MOST_RUNS);
}

// The size of a batch, in cases like those that were last timed. Larger boards take longer, so they
// count for more than one.
static double weight(const struct batch_sizer *sizer, size_t count, size_t bytes) {
  return sizer->case_bytes > 0 ? MAX((double)count, (double)bytes / sizer->case_bytes)
                               : (double)count;
}

static size_t bytes_of(struct slice slice) {
  size_t bytes = 0;
  for (size_t i = 0; i < slice.count; i++) bytes += case_bytes(&slice.cases[i].c);
  return bytes;
}

bool sizer_is_full(const struct batch_sizer *sizer, size_t count, size_t bytes) {
  if (count >= sizer->size || bytes >= sizer_max_bytes(sizer)) return true;
  return !sizer->limits.batch && count >= 2 &&
         weight(sizer, count, bytes) >= 1.5 * (double)sizer->size;
}

double sizer_timeout(const struct batch_sizer *sizer, struct slice slice) {
  if (sizer->per_case <= 0) return MIN(FIRST_TIMEOUT, sizer->limits.seconds);
  double likely = sizer->startup + sizer->per_case * weight(sizer, slice.count, bytes_of(slice));
  return MIN(LEAST_TIMEOUT + 2 * likely + sizer->slack, sizer->limits.seconds);
}

// A batch should take long enough to hide the start of a process, and stay well within the limit.
static double growth_in_time(const struct batch_sizer *sizer, double seconds) {
  double room = MAX(sizer->limits.seconds - sizer->startup, 0) / 3;
  double target = MIN(MAX(LEAST_TARGET, 7 * sizer->startup), room), work = seconds - sizer->startup;
  return work * GROWTH > target ? target / work : GROWTH;
}

static double growth_in_memory(const struct batch_sizer *sizer, uint64_t bytes) {
  double room = ((double)(sizer->limits.memory_mib * MIB) - (double)sizer->least_bytes) / 2;
  return bytes > sizer->least_bytes ? room / (double)(bytes - sizer->least_bytes) : GROWTH;
}

static void resize(struct batch_sizer *sizer, double size) {
  sizer->size = (size_t)MAX(MIN(MIN(MAX(size, 2), sizer->ceiling), 1e15), 1);
}

void sizer_update(struct batch_sizer *sizer, struct slice slice, const struct outcome *outcome) {
  size_t count = slice.count, bytes = bytes_of(slice);
  bool is_first = sizer->per_case <= 0;
  if (is_first || outcome->seconds < sizer->startup) sizer->startup = outcome->seconds;
  if (is_first || outcome->peak_bytes < sizer->least_bytes)
    sizer->least_bytes = outcome->peak_bytes;
  sizer->slack /= RECOVERY;
  sizer->ceiling = MIN(sizer->ceiling * RECOVERY, (double)sizer->most);
  bool is_representative = weight(sizer, count, bytes) * GROWTH >= (double)sizer->size ||
                           outcome->seconds > sizer->startup + LEAST_TARGET;
  if (!is_first && !is_representative) return;

  sizer->case_bytes = (double)bytes / (double)count;
  sizer->per_case = MAX(outcome->seconds, 1e-9) / (double)count;
  double growth =
      MIN(growth_in_time(sizer, outcome->seconds), growth_in_memory(sizer, outcome->peak_bytes));
  resize(sizer, sizer->limits.batch ? sizer->ceiling : (double)count * growth);
}

void sizer_time_by_bytes(struct batch_sizer *sizer, struct slice slice, double seconds) {
  sizer->case_bytes = 1;
  sizer->per_case = MAX(seconds - sizer->startup, 1e-9) / (double)bytes_of(slice);
}

void sizer_back_off(struct batch_sizer *sizer, size_t count) {
  sizer->ceiling = MAX((double)count / 2, 1);
  resize(sizer, (double)sizer->size);
}
