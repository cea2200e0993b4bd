// Tries changed programs on a few cases, the failing ones first, to find those that are worth a
// sweep.
#pragma once

#include <pthread.h>

#include "judge/solution.h"
#include "judge/tester.h"
#include "repair/schema.h"

enum { LARGE_SIDE = 20 };

static inline bool is_large_input(struct slice input) {
  const struct point size = case_size(&input.cases[input.count - 1].c);
  return MAX(size.x, size.y) > LARGE_SIDE;
}

// The place of one job's changed program, and the tester that runs whatever is there.
struct test_bed {
  struct screen *screen;
  struct path program;
  struct strings command;
  struct tester tester;
  struct rollmaze_error error;
  pthread_t thread;
};

// Set the first group of fields, and the rest to 0. Do not move it once it is open.
struct screen {
  struct solution *solution;
  int jobs;
  const struct syntax *syntax;
  const struct changes *changes;
  double deadline; // by clock_seconds
  struct rollmaze_error *error;

  struct schema schema;
  struct test_bed *beds;
  LIST_OF(struct batch) inputs; // each is one run
  double start_up_seconds;      // the least that a run of the program has taken
  bool *has_failed;             // for each change
  int failure_count;            // every input that has failed is among so many first ones

  pthread_mutex_t lock; // of the compiler, the error, and what follows
  int next, end;
  int next_untried; // of all the changes
  enum status status;
};

// It forks, so call it as solution_open is called. Close it after any status.
enum status screen_open(struct screen *screen);

// Call it once the changes are known.
enum status screen_prepare(struct screen *screen, const struct puzzle *puzzle);

// Adds an input that every change must pass. It comes first, unless it is so large that a few small
// ones should weed the changes out before it.
void screen_add_failure(struct screen *screen, struct slice input);

// Tries the changes from `first` up to `end` that have not failed yet, on every job, and marks
// those that do. Any that it has no time for count as failed.
enum status screen_changes(struct screen *screen, int first, int end);

// Whether trying the change takes a build of its own.
bool screen_must_build(const struct screen *screen, int change);

void screen_close(struct screen *screen);
