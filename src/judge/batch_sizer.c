#include "judge/batch_sizer.h"

enum { GROWTH = 4, MIB = 1 << 20, MAX_CHOSEN_BATCH_BYTES = 256 * MIB };

static const double LEAST_TARGET = 0.1, FIRST_PATIENCE = 0.5, LEAST_PATIENCE = 0.05,
                    RECOVERY = 1.05;

static double most_cases(struct limits limits) {
  return limits.batch ? (double)limits.batch : MAX_BATCH_CASES;
}

// Two cases, since one shows no state left over.
struct pace pace_start(struct limits limits) {
  return (struct pace){
      .limits = limits, .size = limits.batch ? limits.batch : 2, .ceiling = most_cases(limits)};
}

size_t pace_most_bytes(const struct pace *pace) {
  return pace->limits.batch ? MAX_CHOSEN_BATCH_BYTES : MAX_BATCH_BYTES;
}

// Larger boards take longer, so they count for more than one of those that set the pace.
static double weight(const struct pace *pace, size_t count, size_t bytes) {
  return pace->case_bytes > 0 ? MAX((double)count, (double)bytes / pace->case_bytes)
                              : (double)count;
}

static size_t bytes_of(struct span span) {
  size_t bytes = 0;
  for (size_t i = 0; i < span.count; i++) bytes += grid_bits(&span.samples[i].c.grid);
  return bytes;
}

bool pace_is_full(const struct pace *pace, size_t count, size_t bytes) {
  if (count >= pace->size || bytes >= pace_most_bytes(pace)) return true;
  return !pace->limits.batch && count >= 2 &&
         weight(pace, count, bytes) >= 1.5 * (double)pace->size;
}

double pace_patience(const struct pace *pace, struct span span) {
  if (pace->per_case <= 0) return MIN(FIRST_PATIENCE, pace->limits.seconds);
  double likely = pace->startup + pace->per_case * weight(pace, span.count, bytes_of(span));
  return MIN(LEAST_PATIENCE + 2 * likely + pace->slack, pace->limits.seconds);
}

// A batch should take long enough to hide the start of a process, and stay well within the limit.
static double growth_in_time(const struct pace *pace, double seconds) {
  double room = MAX(pace->limits.seconds - pace->startup, 0) / 3;
  double target = MIN(MAX(LEAST_TARGET, 7 * pace->startup), room), work = seconds - pace->startup;
  return work * GROWTH > target ? target / work : GROWTH;
}

static double growth_in_memory(const struct pace *pace, uint64_t bytes) {
  double room = ((double)pace->limits.memory_mib * MIB - (double)pace->least_bytes) / 2;
  return bytes > pace->least_bytes ? room / (double)(bytes - pace->least_bytes) : GROWTH;
}

static void resize(struct pace *pace, double size) {
  pace->size = (size_t)MAX(MIN(MIN(MAX(size, 2), pace->ceiling), 1e15), 1);
}

void pace_learn(struct pace *pace, struct span span, const struct outcome *outcome) {
  size_t count = span.count, bytes = bytes_of(span);
  bool is_first = pace->per_case <= 0;
  if (is_first || outcome->seconds < pace->startup) pace->startup = outcome->seconds;
  if (is_first || outcome->peak_bytes < pace->least_bytes) pace->least_bytes = outcome->peak_bytes;
  pace->slack /= RECOVERY;
  pace->ceiling = MIN(pace->ceiling * RECOVERY, most_cases(pace->limits));
  bool is_telling = weight(pace, count, bytes) * GROWTH >= (double)pace->size ||
                    outcome->seconds > pace->startup + LEAST_TARGET;
  if (!is_first && !is_telling) return;

  pace->case_bytes = (double)bytes / (double)count;
  pace->per_case = MAX(outcome->seconds, 1e-9) / (double)count;
  double growth =
      MIN(growth_in_time(pace, outcome->seconds), growth_in_memory(pace, outcome->peak_bytes));
  resize(pace, pace->limits.batch ? pace->ceiling : (double)count * growth);
}

void pace_back_off(struct pace *pace, size_t count) {
  pace->ceiling = MAX((double)count / 2, 1);
  resize(pace, (double)pace->size);
}
