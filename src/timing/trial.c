#include "timing/trial.h"

#include <stdio.h>

enum { USAGE_ERROR = 2, SMALL_SIDE = 10, SMALL_CASES = 67, FEW_CASES = 4 };

// A baseline is so slow that it needs several times as long to see a fair sample of the cases.
enum { BASELINE_FACTOR = 6, FAIR_SAMPLE = 64 };

// The work should take this many times as long as starting does.
enum { START_UP_FACTOR = 4 };

static const double LEAST_TO_TIME = 0.005, SMALL_CASE_SECONDS = 2;

struct trial {
  struct bench *bench;
  struct workload *workload;
  struct outcome outcome;
  enum status status;
};

static bool goes_on(const struct trial *trial, const struct row *row) {
  return !trial->status && row->result.status == ROW_OK;
}

static void judge(struct row *row, const struct outcome *outcome, const char *where) {
  struct row_result *result = &row->result;
  const char *complaint = text_string(&outcome->errors);
  const int length = (int)MIN(strcspn(complaint, "\n"), 160);
  const bool is_engine = row->kind == ENGINE_ROW || row->kind == ROUTES_ROW;
  if (outcome->verdicts & TIME_LIMIT) {
    result->status = ROW_TIMEOUT;
    snprintf(result->detail, sizeof result->detail, "over %g s on %s", row->time_limit, where);
  } else if (is_engine && outcome->exit_status == USAGE_ERROR) {
    result->status = ROW_REFUSED;
    snprintf(result->detail, sizeof result->detail, "%.*s", length, complaint);
  } else if (outcome->verdicts & (CRASH | BAD_EXIT | MEMORY_LIMIT)) {
    result->status = ROW_CRASHED;
    snprintf(result->detail, sizeof result->detail, "on %s, %s%s%.*s", where, outcome->detail,
             length ? ": " : "", length, complaint);
  } else if (outcome->verdicts && row->kind < ROUTES_ROW) {
    result->status = ROW_WRONG;
    snprintf(result->detail, sizeof result->detail, "%s on %s",
             outcome->verdicts & OUTPUT_LIMIT ? "endless output"
             : outcome->verdicts & SPACING    ? "the spacing differs"
                                              : "answers differ",
             where);
  }
}

// Returns the seconds that it took.
static double try_file(struct trial *trial, struct row *row, struct slice file, const char *where) {
  struct subject *subject = solution_subject(&row->solution);
  trial->status = subject_run(subject, (struct run_request){file, row->time_limit, NULL},
                              &trial->outcome, &trial->bench->error);
  if (!trial->status) judge(row, &trial->outcome, where);
  return trial->outcome.seconds;
}

static void try_count(struct trial *trial, struct row *row, size_t count) {
  char where[48] = "the first case";
  if (count > 1) snprintf(where, sizeof where, "the first %zu cases", count);
  row->result = (struct row_result){.cases = count};
  for (size_t i = 0; i < workload_file_count(trial->workload, count) && goes_on(trial, row); i++) {
    row->result.trial_seconds +=
        try_file(trial, row, workload_file(trial->workload, count, i), where);
    row->result.peak_bytes = MAX(row->result.peak_bytes, trial->outcome.peak_bytes);
  }
}

// Large boards of a few families would let many a wrong program through.
static void try_small_cases(struct trial *trial, struct row *row, const struct workload *small) {
  const size_t count = small->cases.count;
  double seconds = 0;
  for (size_t i = 0; count && i < workload_file_count(small, count); i++)
    if (goes_on(trial, row) && seconds < SMALL_CASE_SECONDS)
      seconds += try_file(trial, row, workload_file(small, count, i), "small cases");
}

static double solving_seconds(const struct row *row, const struct workload *workload) {
  return row->result.trial_seconds -
         row->start_up * (double)workload_file_count(workload, row->result.cases);
}

bool can_be_timed_on(const struct row *row, const struct workload *workload, size_t cases) {
  return solving_seconds(row, workload) * (double)cases / (double)row->result.cases >=
         LEAST_TO_TIME;
}

// Each family should have its say. A ratio to the baseline on very few cases is fair only if the
// first row can be timed on them too.
static bool has_enough(const struct trial *trial, const struct row *row) {
  const struct row_result *result = &row->result;
  double wanted = MAX(trial->bench->run_seconds, START_UP_FACTOR * row->start_up);
  if (4 * result->trial_seconds > row->time_limit || row->kind == SWEEP_ROW) return true;
  if (result->cases < (size_t)trial->workload->generator_count &&
      result->trial_seconds < trial->bench->run_seconds * 4)
    return false;
  if (row->kind == BASELINE_ROW && result->cases < FAIR_SAMPLE &&
      !can_be_timed_on(trial->bench->rows, trial->workload, result->cases))
    return false;
  if (row->kind == BASELINE_ROW) wanted *= BASELINE_FACTOR;
  return 3 * solving_seconds(row, trial->workload) >= 2 * wanted;
}

// It grows in small strides, since the first cases may be easier than the rest. A pause of the
// machine can make a few cases look like enough, so such a trial is repeated.
static void find_count(struct trial *trial, struct row *row, size_t most) {
  size_t count = row->kind == FLOOR_ROW ? most : (size_t)MAX(trial->bench->puzzle->most_cases, 1);
  if (row->kind == SWEEP_ROW && row > trial->bench->rows) count = MAX(row[-1].result.cases, 1);
  if (trial->bench->counts_instructions) // cachegrind takes half a second to start
    most = MIN(most, FEW_CASES * cases_per_file(trial->bench->puzzle, most));
  for (; goes_on(trial, row);
       count *= 4 * row->result.trial_seconds < trial->bench->run_seconds ? 4 : 2) {
    count = MIN(count, most);
    trial->status = workload_reach(trial->workload, &count, &trial->bench->error);
    if (trial->status || count == row->result.cases) return;
    try_count(trial, row, count);
    if (!goes_on(trial, row) || !has_enough(trial, row)) continue;
    if (count < FAIR_SAMPLE && row->result.trial_seconds < 1) try_count(trial, row, count);
    if (has_enough(trial, row)) return;
  }
}

// A user's program is checked on all the given cases too, if that should take it little time.
static void check_remaining_cases(struct trial *trial, struct row *row) {
  const struct row_result timed = row->result;
  const size_t count = trial->workload->cases.count;
  if (row->kind != PROGRAM_ROW || !goes_on(trial, row) || timed.cases == count ||
      solving_seconds(row, trial->workload) * (double)count / (double)timed.cases >
          row->time_limit / 4)
    return;
  try_count(trial, row, count);
  if (row->result.status == ROW_OK || row->result.status == ROW_TIMEOUT) row->result = timed;
}

// Rivals get the cases of the slowest among them.
static void share_count(struct trial *trial, struct row *rival) {
  const struct bench *bench = trial->bench;
  size_t count = rival->result.cases;
  for (struct row *row = rival; row < bench->rows + bench->row_count; row++)
    if (row->rival == rival && goes_on(trial, row)) count = MIN(count, row->result.cases);
  for (struct row *row = rival; row < bench->rows + bench->row_count; row++)
    if ((row == rival || row->rival == rival) && goes_on(trial, row) && goes_on(trial, rival) &&
        row->result.cases != count)
      try_count(trial, row, count);
}

// Where each case takes a process of its own, those that end at once would time little but that.
// So the ones on which the first row has most to do come first.
static void put_busiest_first(struct trial *trial, struct row *row) {
  struct batch *cases = &trial->workload->cases;
  size_t busy = 0;
  double seconds = 0;
  for (size_t count = 1;
       goes_on(trial, row) && seconds < (busy < FEW_CASES ? 1 : 2 * trial->bench->run_seconds);
       count++) {
    size_t reached = count;
    trial->status = workload_reach(trial->workload, &reached, &trial->bench->error);
    if (trial->status || reached < count) break;
    const double taken =
        try_file(trial, row, subslice(slice_of(cases), count - 1, count), "a case");
    if (taken < 2 * row->start_up + trial->bench->shell_seconds) continue;
    SWAP(cases->cases[busy], cases->cases[count - 1]);
    busy++;
    seconds += taken;
  }
  trial->workload->most_cases = cases->count = busy ? busy : MIN(cases->count, FEW_CASES);
}

static size_t most_cases_of_a_row(const struct bench *bench) {
  size_t most = 0;
  for (int i = 0; i < bench->row_count; i++) most = MAX(most, bench->rows[i].result.cases);
  return most;
}

enum status try_rows(struct bench *bench, struct workload *workload) {
  struct trial trial = {.bench = bench, .workload = workload};
  struct row *const end = bench->rows + bench->row_count;
  SCOPED(workload) small = {.puzzle = bench->puzzle};
  SCOPED(sampler) sampler = {.puzzle = bench->puzzle, .error = &bench->error};
  const bool is_generated = workload->most_cases != 0;
  if (is_generated)
    sample_generated(&sampler,
                     (struct sample){.family = "mix",
                                     .sizes = sizes_up_to(bench->puzzle, SMALL_SIDE),
                                     .count = SMALL_CASES},
                     &small.cases);
  trial.status = sampler.status;
  for (struct row *row = bench->rows; row < end; row++) {
    bench->progress(bench, "checking answers", (double)(row - bench->rows) / bench->row_count);
    row->result = (struct row_result){0};
    try_small_cases(&trial, row, &small);
    if (row == bench->rows && is_generated && bench->puzzle->most_cases == 1)
      put_busiest_first(&trial, row);
    const bool follows_rival = row->rival && row->rival->result.status == ROW_OK;
    find_count(&trial, row, follows_rival ? row->rival->result.cases : SIZE_MAX / 4);
    if (!is_generated) check_remaining_cases(&trial, row);
  }
  for (struct row *row = bench->rows; row < end; row++) share_count(&trial, row);
  if (is_generated) workload->cases.count = most_cases_of_a_row(bench);
  outcome_free(&trial.outcome);
  return trial.status;
}
