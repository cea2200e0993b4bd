// The rows take turns, a run each, so that a machine whose speed drifts treats them all alike.
#include "timing/bench.h"

#include <stdio.h>

#include "format/writer.h"
#include "timing/trial.h"

enum { START_UP_RUNS = 7, LEAST_RUNS = 2 };

// ---- Opening ----

static enum status open_row(struct bench *bench, struct row *row, enum meter_tool tool) {
  struct solution_options options = bench->options;
  options.runs_here = true;
  if (row->command) {
    strings_split(&row->words, "/bin/sh -c");
    strings_printf(&row->words, "%s%s", row->kind < ROUTES_ROW ? "" : "exec >/dev/null; ",
                   row->command);
    options.program = (struct program_choice){.command = row->words.items};
  } else {
    options.program.source = row->source;
  }
  TRY(solution_open(&row->solution, &options, &bench->error));
  char *const *program = row->command ? row->words.items : row->solution.build.recipe.command.items;
  return meter_open(&row->meter, tool, &row->solution, program, &bench->error);
}

// The median is 0 if a run fails.
static enum status measure_start_up(struct bench *bench, struct meter *meter, double time_limit,
                                    const struct text *input, double *median) {
  struct series series = {0};
  enum status status = STATUS_OK;
  double amount = 0, sum = 0;
  while (!status && amount >= 0 && series.runs.count < START_UP_RUNS && sum < 1) {
    status = meter_measure(meter, input, time_limit, &amount, &bench->error);
    LIST_ADD(series.runs, amount);
    sum += amount;
  }
  *median = !status && amount > 0 ? series_median(&series) : 0;
  LIST_FREE(series.runs);
  return status;
}

// The input has no case, or the smallest if the puzzle's files must have one.
static enum status write_least_input(struct bench *bench, struct text *input) {
  SCOPED(sampler) sampler = {.puzzle = bench->puzzle, .error = &bench->error};
  SCOPED(batch) smallest = {0};
  if (bench->puzzle->most_cases)
    sample_generated(
        &sampler,
        (struct sample){.family = "planted", .sizes = sizes_up_to(bench->puzzle, 3), .count = 1},
        &smallest);
  if (smallest.count) {
    slice_write(slice_of(&smallest), input);
  } else {
    file_write_opening(bench->puzzle, 0, input);
    file_write_closing(bench->puzzle, input);
  }
  return sampler.status;
}

static enum status measure_start_ups(struct bench *bench) {
  SCOPED(text) input = {0};
  enum status status = write_least_input(bench, &input);
  if (!status)
    status = measure_start_up(bench, &bench->shell, bench->rows->time_limit, &input,
                              &bench->shell_seconds);
  for (struct row *row = bench->rows; row < bench->rows + bench->row_count && !status; row++) {
    status = measure_start_up(bench, &row->meter, row->time_limit, &input, &row->start_up);
    if (row->start_up > 0) row->start_up = MAX(row->start_up - bench->shell_seconds, 1e-6);
  }
  return status;
}

enum status bench_open(struct bench *bench) {
  static char *const nothing[] = {NULL};
  enum meter_tool tool;
  TRY(choose_meter_tool(bench->counts_instructions, &tool, &bench->tool_version, &bench->error));
  for (int i = 0; i < bench->row_count; i++) TRY(open_row(bench, &bench->rows[i], tool));
  if (bench->counts_instructions) return STATUS_OK;
  TRY(meter_open(&bench->shell, tool, &bench->rows->solution, nothing, &bench->error));
  return measure_start_ups(bench);
}

static void forget_amounts(struct row_result *result) {
  LIST_FREE(result->amounts.runs);
  LIST_FREE(result->first_amounts.runs);
}

void bench_close(struct bench *bench) {
  meter_close(&bench->shell);
  for (struct row *row = bench->rows; row < bench->rows + bench->row_count; row++) {
    meter_close(&row->meter);
    solution_free(&row->solution);
    strings_free(&row->words);
    forget_amounts(&row->result);
  }
  text_free(&bench->tool_version);
}

// ---- The timed runs ----

struct rounds {
  struct bench *bench;
  const struct workload *workload;
  struct text input;
  struct slice written; // the cases that the input holds
  enum status status;
};

// Gives the sum over the files, less what the meter's shell has added, or else the failure.
static double measure(struct rounds *rounds, struct row *row, size_t cases) {
  double sum = 0, amount = 0;
  for (size_t i = 0; i < workload_file_count(rounds->workload, cases) && !rounds->status; i++) {
    const struct slice file = workload_file(rounds->workload, cases, i);
    if (file.cases != rounds->written.cases || file.count != rounds->written.count) {
      text_clear(&rounds->input);
      slice_write(rounds->written = file, &rounds->input);
    }
    rounds->status =
        meter_measure(&row->meter, &rounds->input, row->time_limit, &amount, &rounds->bench->error);
    if (amount < 0) return amount;
    sum += MAX(amount - rounds->bench->shell_seconds, amount / 10);
  }
  return sum;
}

// Few cases may be easier or harder than the rest, so the first row is timed on the same few.
static bool needs_first_on_own_cases(const struct rounds *rounds, const struct row *row) {
  const struct row *first = rounds->bench->rows;
  return first->result.status == ROW_OK && row->result.cases < first->result.cases &&
         can_be_timed_on(first, rounds->workload, row->result.cases);
}

static void take_turn(struct rounds *rounds, struct row *row) {
  struct row_result *result = &row->result;
  double amount = measure(rounds, row, result->cases);
  if (rounds->status) return;
  if (amount < 0) {
    result->status = amount == RUN_TIMED_OUT ? ROW_TIMEOUT : ROW_CRASHED;
    snprintf(result->detail, sizeof result->detail, "%s in a timed run, though not in the trial",
             amount == RUN_TIMED_OUT ? "over the time limit" : "it failed");
    return;
  }
  LIST_ADD(result->amounts.runs, amount);
  if (!needs_first_on_own_cases(rounds, row)) return;
  amount = measure(rounds, rounds->bench->rows, result->cases);
  if (amount > 0) LIST_ADD(result->first_amounts.runs, amount);
}

// A slow row stops early, once its runs have taken a few times as long as was planned for them all.
static bool is_over_time(const struct bench *bench, const struct row *row, int round) {
  const int factor = row->kind == BASELINE_ROW || row->kind == SWEEP_ROW ? 9 : 3;
  return round >= LEAST_RUNS &&
         round * row->result.trial_seconds > factor * bench->runs * bench->run_seconds;
}

// Rivals stop together, and early only if their rounds are enough to tell them apart.
static bool needs_round(const struct bench *bench, const struct row *row, int round) {
  if (row->result.status != ROW_OK || row->result.amounts.runs.count < round) return false;
  if (!row->rival || row->rival->result.status != ROW_OK) return !is_over_time(bench, row, round);
  if (!is_over_time(bench, row, round) && !is_over_time(bench, row->rival, round)) return true;
  return round < LEAST_ROUNDS_TO_COMPARE &&
         compare_rounds(&row->result.amounts, &row->rival->result.amounts).difference > SLOWER;
}

static bool has_turn(const struct bench *bench, const struct row *row, int round) {
  bool is_rival = false;
  for (const struct row *other = row; other < bench->rows + bench->row_count; other++) {
    if (other->rival != row || other->result.status != ROW_OK) continue;
    if (needs_round(bench, other, round)) return row->result.status == ROW_OK;
    is_rival = true;
  }
  return !is_rival && needs_round(bench, row, round);
}

// Every other round goes backwards, so that no row always follows the same one.
static void run_round(struct rounds *rounds, int round) {
  struct bench *bench = rounds->bench;
  for (int i = 0; i < bench->row_count; i++)
    bench->rows[i].has_turn = has_turn(bench, &bench->rows[i], round);
  for (int i = 0; i < bench->row_count && !rounds->status; i++) {
    struct row *row = &bench->rows[round % 2 ? bench->row_count - 1 - i : i];
    if (row->has_turn) take_turn(rounds, row);
  }
}

enum status bench_run(struct bench *bench, struct workload *workload) {
  for (int i = 0; i < bench->row_count; i++) forget_amounts(&bench->rows[i].result);
  struct rounds rounds = {
      .bench = bench, .workload = workload, .status = try_rows(bench, workload)};
  const int runs = bench->counts_instructions ? 1 : bench->runs;
  for (int round = 0; round < runs && !rounds.status; round++) {
    bench->progress(bench, "timing", (double)round / runs);
    run_round(&rounds, round);
  }
  text_free(&rounds.input);
  return rounds.status;
}
