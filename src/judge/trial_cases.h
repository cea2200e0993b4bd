// Finds the cases for a trial. A case is "telling" for a mistake if that gives a wrong answer on
// it.
#pragma once

#include "base/random.h"
#include "gen/gen.h"
#include "judge/trial.h"

struct case_finder {
  struct trial *trial;
  struct generator *planted, *scatter; // either is NULL if the puzzle has no such small cases
  uint64_t generated;
  struct random random;
  struct solver solver;

  const struct mistake *mistake;
  int telling_count, telling[MAX_TRIAL_CASES]; // where its telling cases are in the trial's list
};

// A failure here or below sets the trial's status.
void finder_open(struct case_finder *finder, struct trial *trial);
void finder_close(struct case_finder *finder);

// The calls that follow are for this mistake, which must fit the failed case.
void finder_take_up(struct case_finder *finder, const struct mistake *mistake);

// Adds up to `wanted` telling cases to the trial, and about as many others. With `climbs`, it works
// harder for fresh ones.
void finder_add_cases(struct case_finder *finder, int wanted, bool climbs);

// Adds a few cases on which the rival answers otherwise. Returns whether it found any.
bool finder_add_splitting_cases(struct case_finder *finder, const struct mistake *rival);

// Whether a case was generated anew, and not made by changing another.
static inline bool is_fresh(const struct test_case *test) { return test->origin.number != 0; }
