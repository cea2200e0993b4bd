// Runs one program on every test, with the judging that `diff` does, and shrinks and explains its
// first failure.
#pragma once

#include <jansson.h>

#include "grade/scheme.h"
#include "judge/check.h"

// A subject that passes each run on to the program, and adds up what the runs use.
struct usage_subject {
  struct subject subject;
  struct subject *program;
  double seconds_left; // once there are none, each run is STATUS_CANCELLED
  double slowest;
  uint64_t peak_bytes;
  unsigned verdicts; // since the test began
};

// Do not move it once it has been started.
struct test_runs {
  const struct scheme *scheme;
  struct limits limits; // for this program, whose language may have more than the scheme gives
  double total_seconds;
  struct usage_subject usage;
  struct history history;
  struct check_policy policy;
  struct tester tester;
  struct rollmaze_error error; // the cause of any failure
  struct batch batch;          // the cases of the current test

  json_t *results;                // as in a struct grade
  struct finding *finding;        // the first of the gravest, or NULL
  const struct test *failed_test; // NULL if the finding came up in shrinking
  bool is_out_of_time;            // the time for all the tests together has been used up
};

void test_runs_start(struct test_runs *runs, const struct scheme *scheme,
                     const struct solution *solution);

// Runs the start of the smallest test, which counts for nothing. The outcome is in tester.last.
enum status test_runs_try_first(struct test_runs *runs);

enum status test_runs_make(struct test_runs *runs);

// It need not have been started.
void test_runs_free(struct test_runs *runs);
