#include "grade/test_runs.h"

#include "explain/examine.h"
#include "grade/grade.h"
#include "os/interrupt.h"

// A time-out costs the whole time limit, so no more tests are run after this many have had one.
enum { MAX_TIME_OUTS = 2 };

static void usage_add(struct usage_subject *usage, const struct outcome *outcome) {
  usage->slowest = MAX(usage->slowest, outcome->seconds);
  usage->peak_bytes = MAX(usage->peak_bytes, outcome->peak_bytes);
}

// A run that breaks a limit may only have had too many cases. It counts if it becomes the finding.
static enum status run_metered(struct subject *subject, struct run_request request,
                               struct outcome *outcome, struct rollmaze_error *error) {
  struct usage_subject *usage = (struct usage_subject *)subject;
  if (usage->seconds_left <= 0) return STATUS_CANCELLED;
  enum status status = subject_run(usage->program, request, outcome, error);
  usage->seconds_left -= outcome->seconds;
  if (!(outcome->verdicts & (TIME_LIMIT | MEMORY_LIMIT))) usage_add(usage, outcome);
  usage->verdicts |= outcome->verdicts;
  return status;
}

// A fatal verdict outweighs a bad exit, which outweighs wrong spacing.
static int gravity(unsigned verdicts) {
  return verdicts & FATAL ? 3 : verdicts & BAD_EXIT ? 2 : verdicts & SPACING ? 1 : 0;
}

static enum verdict gravest(unsigned verdicts) {
  return verdicts & FATAL ? verdicts & FATAL : verdicts & BAD_EXIT ? BAD_EXIT : SPACING;
}

static bool has_fatal_finding(const struct test_runs *runs) {
  return runs->finding && runs->finding->verdict & FATAL;
}

// Keeps the first of the gravest findings and frees the rest. Returns all their verdicts.
static unsigned take_findings(struct test_runs *runs, struct chunk *chunk,
                              const struct test *test) {
  unsigned verdicts = 0;
  for (struct finding *finding; (finding = chunk->findings);) {
    chunk->findings = finding->next;
    finding->next = NULL;
    verdicts |= finding->verdict;
    usage_add(&runs->usage, &finding->evidence->outcome);
    if (runs->finding && gravity(finding->verdict) <= gravity(runs->finding->verdict)) {
      findings_free(finding);
      continue;
    }
    findings_free(runs->finding);
    runs->finding = finding;
    runs->failed_test = test;
  }
  runs->policy.reported |= verdicts & NON_FATAL;
  return verdicts;
}

// Once the verdict is settled, a test that fails plainly is not searched for the case at fault.
// Breaking a limit is plain only for one case, or for a program that has that verdict already.
static enum status try_plain_run(struct test_runs *runs, unsigned *verdicts, bool *is_decided) {
  struct tester *tester = &runs->tester;
  struct slice slice = slice_of(&runs->batch);
  struct limits limits = runs->limits;
  if (!has_fatal_finding(runs) || slice.count > (size_t)tester->sizer.ceiling ||
      limits.file_seconds > 0)
    return STATUS_OK;
  enum status status = tester_run_for(tester, slice, limits.seconds);
  unsigned doubtful = (TIME_LIMIT | MEMORY_LIMIT) & ~(unsigned)runs->finding->verdict;
  *is_decided = slice.count == 1 || !last_run_showed(tester, doubtful);
  if (*is_decided) *verdicts = tester->last.verdicts;
  return status;
}

static enum status check_file_time(struct test_runs *runs, struct chunk *chunk) {
  struct slice all = slice_of(&runs->batch);
  size_t most = runs->tester.sizer.most;
  enum status status = STATUS_OK;
  for (size_t start = 0; start < all.count && !status && !chunk->findings; start += most) {
    struct file_run run = {.slice = subslice(all, start, MIN(start + most, all.count)),
                           .seconds = runs->limits.file_seconds,
                           .is_judged_on_time = true};
    status = check_at_once(&runs->tester, &runs->policy, &run, chunk);
  }
  return status;
}

static enum status run_test(struct test_runs *runs, const struct test *test, unsigned *verdicts) {
  bool is_decided = false;
  runs->usage.verdicts = *verdicts = 0;
  enum status status = try_plain_run(runs, verdicts, &is_decided);
  if (status || is_decided) return status;

  struct chunk chunk = {0};
  double seconds_left = runs->usage.seconds_left;
  // A test is one run, unless so many cases at once have been too much for the limits.
  runs->tester.sizer.size = (size_t)runs->tester.sizer.ceiling;
  status = check_chunk(&runs->tester, &runs->policy, slice_of(&runs->batch), &chunk);
  *verdicts = take_findings(runs, &chunk, test);
  if (!status && !*verdicts)
    sizer_time_by_bytes(&runs->tester.sizer, slice_of(&runs->batch),
                        seconds_left - runs->usage.seconds_left);
  if (!status && !(*verdicts & FATAL) && runs->limits.file_seconds > 0) {
    status = check_file_time(runs, &chunk);
    *verdicts |= take_findings(runs, &chunk, test);
  }
  *verdicts |= runs->usage.verdicts & NON_FATAL; // these become a finding only once
  return status;
}

// Makes a finding of the latest run. Cases that break a limit together have no one to blame.
static enum status add_whole_finding(struct test_runs *runs, const struct test *test,
                                     struct slice slice) {
  struct failed_run run = {0};
  struct chunk chunk = {0};
  enum verdict verdict = gravest(runs->tester.last.verdicts);
  batch_add(&run.input, slice);
  outcome_copy(&run.outcome, &runs->tester.last);
  bool is_whole_file = slice.count > 1 && verdict & (TIME_LIMIT | MEMORY_LIMIT);
  if (is_whole_file)
    outcome_explain(&run.outcome, "that is for the %zu cases of one test together", slice.count);
  runs->tester.subject = runs->usage.program; // the search for the case is not the student's time
  enum status status = check_failed_run(&runs->tester, &runs->policy, &run, verdict, &chunk);
  runs->tester.subject = &runs->usage.subject;
  if (chunk.findings) chunk.findings->is_whole_file = is_whole_file;
  take_findings(runs, &chunk, test);
  batch_free(&run.input);
  outcome_free(&run.outcome);
  return status;
}

// As at a judge, the verdict is that of one run. Only a test with more cases than the puzzle allows
// in a file takes several.
static enum status run_whole_test(struct test_runs *runs, const struct test *test,
                                  unsigned *verdicts) {
  struct tester *tester = &runs->tester;
  struct slice all = slice_of(&runs->batch);
  struct limits limits = runs->limits;
  enum status status = STATUS_OK;
  for (size_t start = 0; start < all.count && !status && !(*verdicts & FATAL);
       start += tester->sizer.most) {
    struct slice slice = subslice(all, start, MIN(start + tester->sizer.most, all.count));
    double seconds = limits.file_seconds <= 0 ? limits.seconds
                     : slice.count > 1        ? limits.file_seconds
                                              : MIN(limits.seconds, limits.file_seconds);
    if ((status = tester_run_for(tester, slice, seconds))) break;
    unsigned shown = tester->last.verdicts;
    *verdicts |= shown;
    if (shown & (TIME_LIMIT | MEMORY_LIMIT)) usage_add(&runs->usage, &tester->last);
    if (gravity(shown) > gravity(runs->finding ? runs->finding->verdict : 0))
      status = add_whole_finding(runs, test, slice);
  }
  return status;
}

static enum status run_tests(struct test_runs *runs) {
  const struct test_set *set = runs->scheme->tests;
  struct rollmaze_error *error = &runs->error;
  int time_outs = 0;
  for (size_t index = NO_TEST;
       time_outs < MAX_TIME_OUTS && (index = test_after(set, index)) != NO_TEST;) {
    const struct test *test = &set->tests[index];
    unsigned verdicts = 0;
    enum status status = test_set_load(set, index, &runs->batch, error);
    if (!status)
      status = (runs->scheme->runs_tests_whole ? run_whole_test : run_test)(runs, test, &verdicts);
    runs->is_out_of_time = status == STATUS_CANCELLED && !interrupted();
    if (status) return runs->is_out_of_time ? STATUS_OK : status;
    json_array_set_new(runs->results, index,
                       json_string(verdicts ? verdict_code(gravest(verdicts)) : ACCEPTED));
    // A program that is stopped for another reason, such as endless forking, may take as long.
    bool was_slow = runs->tester.last.seconds > runs->limits.seconds;
    time_outs += verdicts & TIME_LIMIT || (verdicts & FATAL && was_slow);
  }
  return STATUS_OK;
}

// It takes the whole time limit to confirm that a smaller case is still too slow.
static enum status examine_finding(struct test_runs *runs) {
  const struct scheme *scheme = runs->scheme;
  bool is_too_slow =
      runs->finding->verdict == TIME_LIMIT && scheme->shrink_seconds <= runs->limits.seconds;
  struct examiner examiner = {.subject = runs->usage.program,
                              .history = &runs->history,
                              .limits = runs->limits,
                              .shrink_seconds = is_too_slow ? 0 : scheme->shrink_seconds,
                              .is_program = true};
  return examine(&examiner, runs->finding, &runs->error);
}

// A run that was made for another purpose may have shown a fatal fault, which `diff` reports too.
static enum status review_history(struct test_runs *runs) {
  enum status status = STATUS_OK;
  runs->tester.subject = runs->usage.program;
  for (int bit = 0; 1 << bit & FATAL && !status && !has_fatal_finding(runs); bit++) {
    const struct failed_run *run = &runs->history.first_failed[bit];
    if (!run->input.count) continue;
    struct chunk chunk = {0};
    status = check_failed_run(&runs->tester, &runs->policy, run, 1U << bit, &chunk);
    if (take_findings(runs, &chunk, NULL) && !status) status = examine_finding(runs);
  }
  return status;
}

// A language that gets more time for a case gets as much more in all.
void test_runs_start(struct test_runs *runs, const struct scheme *scheme,
                     const struct solution *solution) {
  struct limits limits = solution->options.limits, unbatched = limits;
  double total_seconds = scheme->total_seconds * limits.seconds / scheme->solution.limits.seconds;
  if (!limits.batch) unbatched.batch = INT32_MAX;
  *runs = (struct test_runs){.scheme = scheme,
                             .limits = limits,
                             .total_seconds = total_seconds,
                             .usage = {.subject.run = run_metered,
                                       .program = solution_subject(solution),
                                       .seconds_left = total_seconds},
                             .history.lock = PTHREAD_MUTEX_INITIALIZER,
                             .policy = {.confirms_answers = true, .history = &runs->history},
                             .tester = {.subject = solution_subject(solution),
                                        .error = &runs->error,
                                        .sizer = sizer_start(scheme->tests->puzzle, unbatched)},
                             .results = no_results(scheme->tests)};
}

enum status test_runs_try_first(struct test_runs *runs) {
  const struct test_set *set = runs->scheme->tests;
  TRY(test_set_load(set, test_after(set, NO_TEST), &runs->batch, &runs->error));
  struct slice first =
      subslice(slice_of(&runs->batch), 0, MIN(runs->batch.count, runs->tester.sizer.most));
  return tester_run_for(&runs->tester, first, runs->limits.seconds);
}

enum status test_runs_make(struct test_runs *runs) {
  runs->tester.subject = &runs->usage.subject;
  runs->tester.history = &runs->history;
  TRY(run_tests(runs));
  if (runs->is_out_of_time && !has_fatal_finding(runs)) {
    findings_free(runs->finding);
    runs->finding = NULL;
    return STATUS_OK;
  }
  if (runs->finding) TRY(examine_finding(runs));
  return review_history(runs);
}

void test_runs_free(struct test_runs *runs) {
  history_free(&runs->history);
  tester_free(&runs->tester);
  batch_free(&runs->batch);
  json_decref(runs->results);
  findings_free(runs->finding);
}
