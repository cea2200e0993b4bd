#include "sweep/extra_runs.h"

#include "cases/exposing.h"
#include "cases/records.h"
#include "os/clock.h"
#include "os/interrupt.h"

enum { MOST_HARD_CASES = 30, FEWEST_HARD_CASES = 3, MOST_SEARCHED = 1000 };
// A guess at how many times slower a hard case is than an average one.
static const double HARD_CASE_FACTOR = 10;

// A run that the user did not ask for is skipped if it would take this many times the time limit.
static const double EXTRA_RUN_TIME_FACTOR = 5;

// A program that takes longer on the smallest case gets through few in a sweep.
static const double SLOW_SECONDS = 0.1;

// With large boards, a judge's file has few of them, and the search for them must end sooner.
enum { MOST_HARD_SQUARES = 3 << 20, MOST_SEARCHED_BYTES = 24 << 20 };

static void set_tester(struct extra_runs *runs, struct batch_sizer sizer) {
  runs->tester.subject = runs->sweep->subjects[0];
  runs->tester.error = &runs->sweep->error;
  runs->tester.history = runs->recorder->policy.history;
  runs->tester.sizer = sizer;
}

static size_t most_in_a_file(const struct plan *plan) {
  return cases_per_file(plan->puzzle, plan->limits.batch);
}

// Records and frees the findings of a check that has returned `status`.
static enum status record_all(struct extra_runs *runs, enum status status, struct chunk *chunk) {
  struct sweep *sweep = runs->sweep;
  const struct rollmaze_error cause = sweep->error;
  enum status recorded = STATUS_OK;
  sweep->saw_trailing_blanks |= runs->tester.saw_trailing_blanks;
  for (struct finding *finding = chunk->findings; finding && !recorded; finding = finding->next)
    recorded = recorder_add(runs->recorder, finding);
  findings_free(chunk->findings);
  if (status && !recorded) sweep->error = cause;
  return recorded ? recorded : status;
}

// Checks cases in batches of the usual size, and adds the time taken to `seconds`.
static enum status run_in_batches(struct extra_runs *runs, struct slice slice, double *seconds) {
  struct chunk chunk = {0};
  double start = clock_seconds();
  enum status status = check_chunk(&runs->tester, &runs->recorder->policy, slice, &chunk);
  *seconds += clock_seconds() - start;
  return record_all(runs, status, &chunk);
}

// Runs cases as one file, or as several if --batch or the format limits a file. They have already
// passed in smaller batches, in about `likely` seconds, but those batches may have separated a case
// from the earlier one that its fault needs.
static enum status run_at_once(struct extra_runs *runs, struct slice slice, double likely,
                               double file_seconds, struct timing *timing) {
  struct recorder *recorder = runs->recorder;
  struct limits limits = runs->sweep->plan->limits;
  size_t size = MIN(most_in_a_file(runs->sweep->plan), slice.count);
  for (size_t start = 0; start < slice.count && !recorder->has_fatal; start += size) {
    struct slice file = subslice(slice, start, MIN(start + size, slice.count));
    struct file_run run = {.slice = file,
                           .seconds = file_seconds > 0 ? file_seconds : limits.seconds + 4 * likely,
                           .is_judged_on_time = file_seconds > 0};
    struct chunk chunk = {0};
    enum status status =
        record_all(runs, check_at_once(&runs->tester, &recorder->policy, &run, &chunk), &chunk);
    if (timing && run.has_passed && run.taken >= timing->seconds)
      *timing = (struct timing){file.count, run.taken};
    TRY(status);
  }
  return STATUS_OK;
}

// Only the default cases of a sweep that ends by the clock are added to.
static bool wants_exposing_cases(const struct extra_runs *runs) {
  const struct plan *plan = runs->sweep->plan;
  return plan_has_program(plan) && plan->adds_extreme_cases && !plan->range.count &&
         strcmp(plan->gen.family, "mix") == 0 && !plan->gen.largest.x && !runs->exposing.family;
}

static enum status run_exposing_cases(struct extra_runs *runs) {
  struct recorder *recorder = runs->recorder;
  struct sweep *sweep = runs->sweep;
  SCOPED(sampler)
  sampler = {.puzzle = sweep->plan->puzzle, .error = &sweep->error, .attempts = FEW_ATTEMPTS};
  SCOPED(batch) cases = {0};
  double seconds = 0;
  runs->exposing = sweep->plan->gen;
  runs->exposing.family = "exposing";
  choose_exposing_cases(&sampler, &runs->exposing, &cases);
  enum status status = sampler.status;
  for (size_t i = 0; i < cases.count && !status && !recorder->has_fatal;
       i++, sweep->exposing_cases++)
    status = run_in_batches(runs, subslice(slice_of(&cases), i, i + 1), &seconds);
  return status;
}

enum status extra_runs_open(struct extra_runs *runs, struct batch_sizer sizer) {
  struct sweep *sweep = runs->sweep;
  if (!wants_exposing_cases(runs) || sweep->is_resumed) return STATUS_OK;
  SCOPED(sampler) sampler = {.puzzle = sweep->plan->puzzle, .error = &sweep->error};
  SCOPED(batch) smallest = {0};
  set_tester(runs, sizer);
  sample_generated(&sampler, (struct sample){.options = &sweep->plan->gen, .count = 1}, &smallest);
  for (size_t i = 0; i < smallest.count; i++) smallest.cases[i].origin.gen = NULL;
  if (smallest.count) TRY(tester_run(&runs->tester, slice_of(&smallest)));
  const struct outcome *outcome = &runs->tester.last;
  const bool is_slow = outcome->seconds > SLOW_SECONDS && !(outcome->verdicts & FATAL);
  return is_slow ? run_exposing_cases(runs) : STATUS_OK;
}

// The fullest searches come early among the cases, so a slow program may skip the later ones.
static enum status run_sanitized(struct extra_runs *runs, struct slice cases) {
  struct sweep *sweep = runs->sweep;
  struct overrun_subject *overruns = &sweep->solution->overruns;
  enum status status = solution_variant(sweep->solution, RECOVERING_VARIANT, &sweep->error);
  if (status || !overruns->sanitized) return status;

  SCOPED(tester)
  tester = {.subject = &overruns->subject, .sizer = runs->tester.sizer, .error = &sweep->error};
  const double deadline = clock_seconds() + EXTRA_RUN_TIME_FACTOR * sweep->plan->limits.seconds;
  for (size_t i = 0; i < cases.count && !status && !runs->recorder->has_fatal; i++) {
    if (clock_seconds() > deadline) break;
    struct chunk chunk = {0};
    status = check_chunk(&tester, &runs->recorder->policy, subslice(cases, i, i + 1), &chunk);
    if (chunk.findings) chunk.findings->sanitized = tester.subject;
    status = record_all(runs, status, &chunk);
    sweep->sanitized_cases++;
  }
  sweep_note_warning(sweep, overruns->other_report);
  return status;
}

static enum status run_extreme_cases(struct extra_runs *runs) {
  struct recorder *recorder = runs->recorder;
  struct sweep *sweep = runs->sweep;
  const struct plan *plan = sweep->plan;
  enum status status =
      choose_extreme_cases(plan->puzzle, &plan->gen, &runs->extremes, &sweep->error);
  struct slice cases = slice_of(&runs->extremes.cases);
  size_t done = 0;
  double seconds = 0;
  for (; !status && done < cases.count && (plan->keep_going || !recorder->has_fatal); done++) {
    status = run_in_batches(runs, subslice(cases, done, done + 1), &seconds);
    sweep->extreme_cases += !status;
    sweep->observer.progress(sweep, 1);
  }
  runs->has_cases_left = done < cases.count;
  if (!status && most_in_a_file(plan) > 1 && seconds < EXTRA_RUN_TIME_FACTOR * plan->limits.seconds)
    status = run_at_once(runs, cases, seconds, 0, NULL);
  if (!status && !recorder->has_fatal) status = run_sanitized(runs, cases);
  batch_free(&runs->extremes.cases);
  return status;
}

// Whether it has at least half as many open squares as the judge's largest board could.
static bool is_roomy(const struct rollmaze_case *c) {
  return 2 * count_open_squares(c) >= largest_area(&c->puzzle->layout);
}

// A hard case is roomy and has a route. A file that has a time limit is never empty, and is the
// same however slow the program is.
static enum status pick_hard_cases(struct extra_runs *runs, struct batch *batch) {
  const struct plan *plan = runs->sweep->plan;
  bool has_limit = plan->limits.file_seconds > 0;
  double affordable =
      plan->limits.seconds / MAX(HARD_CASE_FACTOR * runs->tester.sizer.per_case, 1e-9);
  size_t count = has_limit
                     ? MOST_HARD_CASES
                     : MAX((size_t)MIN(affordable, (double)MOST_HARD_CASES), FEWEST_HARD_CASES);
  struct point largest = plan->puzzle->layout.largest;
  count = MIN(count, (size_t)MAX(MOST_HARD_SQUARES / largest_area(&plan->puzzle->layout), 1));
  SCOPED(sampler) sampler = {.puzzle = plan->puzzle, .error = &runs->sweep->error};
  struct sample any = {.options = &plan->gen,
                       .skipped = plan->range.first - 1,
                       .count = MIN(MOST_SEARCHED, (uint64_t)INT64_MAX + 1 - plan->range.first),
                       .most_kept = count,
                       .most_bytes = MOST_SEARCHED_BYTES};
  struct sample hard = any;
  hard.suits = is_roomy;
  hard.needs_route = true;
  if (has_limit || (plan->gen.largest.x <= largest.x && plan->gen.largest.y <= largest.y))
    sample_generated(&sampler, hard, batch);
  if (has_limit && !batch->count) sample_generated(&sampler, any, batch);
  return sampler.status;
}

static enum status run_hard_cases(struct extra_runs *runs) {
  struct sweep *sweep = runs->sweep;
  SCOPED(batch) batch = {0};
  double seconds = 0;
  TRY(pick_hard_cases(runs, &batch));
  if (batch.count) TRY(run_in_batches(runs, slice_of(&batch), &seconds));
  return run_at_once(runs, slice_of(&batch), seconds, sweep->plan->limits.file_seconds,
                     &sweep->timing);
}

static enum status run_input(struct extra_runs *runs, struct case_stream *stream) {
  struct sweep *sweep = runs->sweep;
  const struct plan *plan = sweep->plan;
  struct batch *head = &stream->head;
  TRY(case_stream_fill_head(stream, &sweep->error));
  double likely = sweep->report.seconds * (double)head->count / (double)sweep->report.cases;
  if (plan->limits.file_seconds <= 0 &&
      (head->count < 2 || likely > EXTRA_RUN_TIME_FACTOR * plan->limits.seconds))
    return STATUS_OK;

  SCOPED(solver) solver = {0};
  for (size_t i = 0; i < head->count; i++) {
    if (interrupted()) return STATUS_CANCELLED;
    TRY(test_case_solve(&head->cases[i], &solver, &sweep->error));
  }
  return run_at_once(runs, slice_of(head), likely * plan->jobs, plan->limits.file_seconds,
                     head->count >= sweep->report.cases ? &sweep->timing : NULL);
}

// Of the shards of a sweep, only the first runs the file, and only to hold it to its limit.
static bool wants_whole_file(const struct plan *plan) {
  if (plan->limits.file_seconds > 0) return plan->shard.number <= 1;
  if (plan->limits.batch || plan->puzzle->most_cases == 1) return false;
  return plan->input ? !plan->shard.count : plan->adds_extreme_cases;
}

enum status extra_runs_close(struct extra_runs *runs, struct batch_sizer sizer,
                             struct case_stream *stream) {
  struct recorder *recorder = runs->recorder;
  const struct plan *plan = runs->sweep->plan;
  if (!plan_has_program(plan) || recorder->has_fatal_numbered_case) return STATUS_OK;
  set_tester(runs, sizer);
  if (wants_exposing_cases(runs) && runs->sweep->report.cases < AMPLE_CASES)
    TRY(run_exposing_cases(runs));
  if (plan->adds_extreme_cases && (plan->keep_going || !recorder->has_fatal))
    TRY(run_extreme_cases(runs));
  if (recorder->has_fatal || !wants_whole_file(plan)) return STATUS_OK;
  runs->tester.sizer = sizer; // runs of one case say little about batches
  return plan->input ? run_input(runs, stream) : run_hard_cases(runs);
}

// The non-fatal verdicts come first, since shrinking one of them may show a fatal one.
enum status extra_runs_review_history(struct extra_runs *runs, struct batch_sizer sizer) {
  struct recorder *recorder = runs->recorder;
  set_tester(runs, sizer);
  for (int bit = VERDICT_COUNT - 1; bit >= 0 && !recorder->has_fatal; bit--) {
    const struct failed_run *run = &recorder->policy.history->first_failed[bit];
    if (!run->input.count || recorder->policy.reported >> bit & 1) continue;
    struct chunk chunk = {0};
    TRY(record_all(runs, check_failed_run(&runs->tester, &recorder->policy, run, 1U << bit, &chunk),
                   &chunk));
  }
  return STATUS_OK;
}
