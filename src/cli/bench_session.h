// What `bench` does once it has its rows: finds the cases, runs the benchmark on them, and prints
// and saves the results.
#pragma once

#include "cli/gen_options.h"
#include "os/string_list.h"
#include "report/plan.h"
#include "timing/bench.h"

struct bench_plan {
  struct gen_settings gen;
  struct strings inputs; // in place of the generator
  bool measures_growth;
  double most_ratio; // to the first row; 0 for no limit
  const char *out;
  const char *corpus; // the cases' name in the results, or NULL
  struct shard part;  // of results that several runs add to
};

// Returns an exit status, having reported any failure.
int run_bench_session(struct bench *bench, const struct bench_plan *plan);
