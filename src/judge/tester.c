#include "judge/tester.h"

#include "os/clock.h"

static void cover(struct coverage *coverage, struct span span, double seconds) {
  for (const struct sample *sample = span.samples; sample < span.samples + span.count; sample++) {
    if (area_of(&sample->c) > coverage->largest.x * coverage->largest.y)
      coverage->largest = (struct point){sample->c.grid.width, sample->c.grid.height};
    coverage->longest = MAX(coverage->longest, sample->steps);
    coverage->has_route |= sample->steps != ROLLMAZE_UNREACHABLE;
    coverage->has_unreachable |= sample->steps == ROLLMAZE_UNREACHABLE;
  }
  coverage->slowest_run = MAX(coverage->slowest_run, seconds);
  if (span.count == 1) coverage->slowest_alone = MAX(coverage->slowest_alone, seconds);
}

bool history_add_failure(struct history *history, struct span span, const struct outcome *outcome) {
  bool had_memory = true;
  pthread_mutex_lock(&history->lock);
  for (int bit = 0; bit < VERDICT_COUNT && had_memory; bit++) {
    struct failed_run *run = &history->first_failed[bit];
    if (!(outcome->verdicts >> bit & 1) || run->input.count) continue;
    had_memory = batch_add(&run->input, span) && outcome_copy(&run->outcome, outcome);
    if (!had_memory) run->input.count = 0;
  }
  pthread_mutex_unlock(&history->lock);
  return had_memory;
}

static bool is_certain_failure(struct trial trial, struct limits limits, unsigned verdicts) {
  if (verdicts == TIME_LIMIT) return trial.span.count == 1 && trial.seconds >= limits.seconds;
  if (verdicts == MEMORY_LIMIT) return trial.span.count <= MAX_CASES_FOR_MLE;
  return verdicts != 0;
}

bool history_add(struct history *history, struct trial trial, struct limits limits,
                 const struct outcome *outcome) {
  if (!(outcome->verdicts & GRAVE)) {
    pthread_mutex_lock(&history->lock);
    cover(&history->coverage, trial.span, outcome->seconds);
    pthread_mutex_unlock(&history->lock);
  }
  return !is_certain_failure(trial, limits, outcome->verdicts) ||
         history_add_failure(history, trial.span, outcome);
}

void history_free(struct history *history) {
  for (int bit = 0; bit < VERDICT_COUNT; bit++) {
    batch_free(&history->first_failed[bit].input);
    outcome_free(&history->first_failed[bit].outcome);
  }
}

enum status probe_for(struct prober *prober, struct span span, double seconds) {
  if (prober->deadline > 0 && clock_seconds() > prober->deadline) return STATUS_CANCELLED;
  outcome_clear(&prober->last);
  struct trial trial = {.span = span, .seconds = seconds, .cancelled = prober->cancelled};
  enum status status = prober->subject->run(prober->subject, trial, &prober->last, &prober->error);
  prober->saw_loose_line_ends |= prober->last.has_loose_line_ends;
  if (status || !prober->history) return status;
  bool had_memory = history_add(prober->history, trial, prober->pace.limits, &prober->last);
  return had_memory ? STATUS_OK : status_no_memory(&prober->error);
}

enum status probe(struct prober *prober, struct span span) {
  bool is_final = span.count == 1 && !prober->is_hasty;
  return probe_for(prober, span,
                   is_final ? prober->pace.limits.seconds : pace_patience(&prober->pace, span));
}

void prober_free(struct prober *prober) {
  outcome_free(&prober->last);
  outcome_free(&prober->failed);
}
