// Measures one run of a solution with an outside tool, which is confined as the solution is.
#pragma once

#include "judge/solution.h"

// The first gives seconds, and the others give instructions.
enum meter_tool { HYPERFINE, PERF, CACHEGRIND };

// Start from {0}.
struct meter {
  enum meter_tool tool;
  struct strings command;
  struct runner *runner;
  struct run run;
};

// Finds a tool that works here, and appends its name and version. It forks.
enum status choose_meter_tool(bool counts_instructions, enum meter_tool *tool, struct text *version,
                              struct rollmaze_error *error);

// The tool gives `program` its input by way of a shell, and drops its output. It forks.
enum status meter_open(struct meter *meter, enum meter_tool tool, const struct solution *solution,
                       char *const *program, struct rollmaze_error *error);

// In place of an amount.
enum { RUN_FAILED = -1, RUN_TIMED_OUT = -2 };

enum status meter_measure(struct meter *meter, const struct text *input, double seconds,
                          double *amount, struct rollmaze_error *error);

void meter_close(struct meter *meter);
