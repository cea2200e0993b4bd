#include "judge/tester.h"

#include "os/clock.h"

void coverage_add(struct coverage *coverage, struct slice slice) {
  for (const struct test_case *test = slice.cases; test < slice.cases + slice.count; test++) {
    if (case_area(&test->c) > coverage->largest.x * coverage->largest.y)
      coverage->largest = case_size(&test->c), coverage->largest_layers = case_layers(&test->c);
    coverage->longest = MAX(coverage->longest, test->cost);
    coverage->has_route |= test->cost != ROLLMAZE_UNREACHABLE;
    coverage->has_unreachable |= test->cost == ROLLMAZE_UNREACHABLE;
  }
}

void history_add_failure(struct history *history, struct slice slice,
                         const struct outcome *outcome) {
  pthread_mutex_lock(&history->lock);
  for (int bit = 0; bit < VERDICT_COUNT; bit++) {
    struct failed_run *run = &history->first_failed[bit];
    if (!(outcome->verdicts >> bit & 1) || run->input.count) continue;
    batch_add(&run->input, slice);
    outcome_copy(&run->outcome, outcome);
  }
  pthread_mutex_unlock(&history->lock);
}

static bool is_certain_failure(struct run_request request, struct limits limits,
                               unsigned verdicts) {
  if (verdicts == TIME_LIMIT) return request.slice.count == 1 && request.seconds >= limits.seconds;
  if (verdicts == MEMORY_LIMIT) return request.slice.count <= MAX_CASES_FOR_MLE;
  return verdicts != 0;
}

static void history_add(struct history *history, struct run_request request, struct limits limits,
                        const struct outcome *outcome) {
  if (!(outcome->verdicts & FATAL)) {
    pthread_mutex_lock(&history->lock);
    coverage_add(&history->coverage, request.slice);
    for (enum resource resource = 0; resource < RESOURCES && history->keeps_costly_runs; resource++)
      costly_runs_add(&history->costly_runs[resource], request.slice,
                      amount_used(outcome, resource));
    pthread_mutex_unlock(&history->lock);
  }
  if (is_certain_failure(request, limits, outcome->verdicts))
    history_add_failure(history, request.slice, outcome);
}

void history_free(struct history *history) {
  for (enum resource resource = 0; resource < RESOURCES; resource++)
    costly_runs_free(&history->costly_runs[resource]);
  for (int bit = 0; bit < VERDICT_COUNT; bit++) {
    batch_free(&history->first_failed[bit].input);
    outcome_free(&history->first_failed[bit].outcome);
  }
}

enum status tester_run_for(struct tester *tester, struct slice slice, double seconds) {
  if (tester->deadline > 0 && clock_seconds() > tester->deadline) return STATUS_CANCELLED;
  struct run_request request = {.slice = slice, .seconds = seconds, .cancelled = tester->cancelled};
  enum status status = subject_run(tester->subject, request, &tester->last, tester->error);
  tester->saw_trailing_blanks |= tester->last.has_trailing_blanks;
  if (!status && tester->history)
    history_add(tester->history, request, tester->sizer.limits, &tester->last);
  return status;
}

enum status tester_run(struct tester *tester, struct slice slice) {
  bool is_final = slice.count == 1 && !tester->uses_short_timeouts;
  return tester_run_for(tester, slice,
                        is_final ? tester->sizer.limits.seconds
                                 : sizer_timeout(&tester->sizer, slice));
}

void tester_free(struct tester *tester) {
  outcome_free(&tester->last);
  outcome_free(&tester->failed);
}
