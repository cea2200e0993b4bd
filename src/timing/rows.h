// A benchmark: some programs, each a row of its table, and what they have shown on one workload.
#pragma once

#include "timing/meter.h"
#include "timing/statistics.h"
#include "timing/workload.h"

// All but the first are for the project's own runs. The output of the last three is no answers.
enum row_kind {
  PROGRAM_ROW,
  ENGINE_ROW,
  BASELINE_ROW,
  ROUTES_ROW,
  SWEEP_ROW,
  FLOOR_ROW,
  ROW_KINDS
};
enum row_status { ROW_OK, ROW_WRONG, ROW_CRASHED, ROW_TIMEOUT, ROW_REFUSED };

static inline const char *row_kind_name(enum row_kind kind) {
  return (const char *[]){"program", "engine", "baseline", "routes", "sweep", "floor"}[kind];
}

// What a row has shown on the latest workload. Amounts are seconds, or instructions.
struct row_result {
  enum row_status status;
  char detail[MAX_DETAIL_BYTES + 240];
  size_t cases;
  double trial_seconds;
  uint64_t peak_bytes;
  struct series amounts;
  struct series first_amounts; // of the first row on these cases, if it has more of its own
};

// Set the first group of fields, and the rest to 0. Do not move it once it is open.
struct row {
  enum row_kind kind;
  const char *name;
  const char *source, *command; // it has one of them, and a shell runs the second
  double time_limit;            // for one run
  struct row *rival;            // an earlier row that it is compared with, on the same cases

  struct strings words;
  struct solution solution;
  struct meter meter;
  double start_up; // the time of a run with next to no work, or 0 if that fails
  bool has_turn;   // in the current round
  struct row_result result;
};

// Set the first group of fields, and the rest to 0.
struct bench {
  const struct puzzle *puzzle;
  struct row *rows;
  int row_count;
  struct solution_options options; // for each row, but for its program
  int runs;
  double run_seconds; // how much work a timed run should hold
  bool counts_instructions;
  void (*progress)(const struct bench *bench, const char *stage, double share);
  void *context;

  struct text tool_version;
  struct meter shell;   // measures what a meter adds to each run
  double shell_seconds; // that amount
  struct rollmaze_error error;
};
