// The shrinker's state, and how changes to the input are tried. A pass proposes other boards for
// one case of the input, which is called the focus, or for several cases together. Many proposals
// are tried in one run, and the first that fails as the input did is adopted.
#pragma once

#include "judge/tester.h"
#include "model/edit.h"

enum { PASSED_SLOTS = 4096 };

struct shrinker {
  struct tester tester;
  enum verdict verdict;
  struct batch best;
  struct outcome outcome; // on `best`
  size_t focus;

  struct test_case proposal;
  struct batch joint; // a proposal for every case of `best`
  struct batch pool;  // proposed inputs, each as long as `best`
  size_t pool_bytes, pool_limit;
  int effort;       // of this pass
  bool has_adopted; // in it

  // These two are used only if each proposal needs a run of its own.
  int64_t runs_left;
  uint64_t passed[PASSED_SLOTS]; // a cache of the hashes of proposals that did not fail

  struct rollmaze_case spare; // for a pass to work in
  struct solver solver;
  enum status status; // once set, nothing more is tried
};

static inline const struct test_case *focus_of(const struct shrinker *s) {
  return &s->best.cases[s->focus];
}

static inline int total_area(const struct shrinker *s) {
  int64_t area = 0;
  for (size_t i = 0; i < s->best.count; i++) area += case_area(&s->best.cases[i].c);
  return (int)MIN(area, INT32_MAX);
}

// Whether a file has room for only one case, so that proposals cannot share a run.
static inline bool tries_singly(const struct shrinker *s) { return s->tester.sizer.most == 1; }

// Sets the status if time or runs have run out. Returns whether work can go on.
bool shrinker_has_time(struct shrinker *s);

// Whether the input fails as it should, with the time that it is likely to need. If so, it becomes
// the best.
bool shrinker_try(struct shrinker *s, struct slice input);

// Solves a case that has been changed. Returns whether it keeps every promise of the judge's, and
// so may be shown to the subject.
bool shrinker_admits(struct shrinker *s, struct test_case *test);

// Proposes s->proposal.c; with `only_solvable`, unless it has no route. False ends the pass.
bool propose(struct shrinker *s, bool only_solvable);

// Proposes s->joint, which need not be solved. False ends the pass.
bool propose_joint(struct shrinker *s);

// Runs a pass, and returns whether one of its proposals was adopted.
typedef void pass_fn(struct shrinker *s);
bool run_pass(struct shrinker *s, pass_fn *pass, int effort);

void shrinker_free(struct shrinker *s);
