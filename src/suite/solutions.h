// Fits a suite to the solutions that a user gives. Each is swept as `diff` would sweep it, and the
// shrunk input that it fails on joins the suite.
#pragma once

#include "base/list.h"
#include "report/plan.h"
#include "suite/roster.h"
#include "suite/suite.h"

enum suite_format { PLAIN_FILES, ICPC_LEGACY, ICPC_2025 };

// What became of one solution.
struct result {
  bool is_built;
  bool is_module;       // a script that prints nothing, beside others; it then counts as not built
  bool has_finding;     // its sweep found a fault
  struct limits limits; // with what the judge allows its language
  // These describe its runs on the files of the suite.
  unsigned verdicts, first_verdicts; // on all of them, and on the first that it fails
  int first_file, failed_files;
  double slowest_seconds;
  uint64_t peak_bytes;
  bool has_skipped_files; // after it had run out of time several times

  // These are for a package. The caller frees the copy's files.
  struct portable copy;
  const char *folder;    // in submissions/, or NULL if it is left out
  const char *objection; // a clause that says why it is, if it was built
};

struct fitting {
  const struct submission *solutions;
  enum suite_format format;
  const struct plan *plan; // for each sweep; its source and its cases are left open
  void (*progress)(const struct submission *solution); // before each is built
  struct {
    struct result *items;
    size_t count;
  } results; // one for each solution
};

// Blanks at the end of a line count as wrong spacing, as they do on a strict judge.
static inline unsigned verdicts_on_file(const struct outcome *outcome, struct limits limits) {
  bool is_misspaced = outcome->has_trailing_blanks && limits.spacing == EXACT_SPACING;
  return outcome->verdicts || !is_misspaced ? outcome->verdicts : SPACING;
}

// To make room, it removes files that no solution needs for its failure. It forks, so no other
// thread may be at work.
enum status fit_to_solutions(const struct fitting *fitting, struct suite *suite,
                             struct rollmaze_error *error);
