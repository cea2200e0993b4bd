// A candidate is one of the programs that a student's tree holds.
#pragma once

#include "explain/diagnosis.h"
#include "grade/grade.h"
#include "grade/test_runs.h"
#include "toolchain/project.h"

// Start from {0}, and do not move it.
struct candidate {
  const struct scheme *scheme;
  const struct project *project;
  const struct project_program *program;
  struct solution solution;
  struct test_runs runs;
  struct diagnosis diagnosis;
  enum status status; // of the work so far; runs.error has the cause
};

// What a candidate does on the first test.
enum first_result { IS_SILENT, DOES_NOT_BUILD, FAILS_TO_ANSWER, ANSWERS_WRONGLY, GETS_THROUGH };

// Builds it in a new folder, `workspace`. It forks, and sets the environment.
void candidate_open(struct candidate *candidate, const struct scheme *scheme,
                    const struct project *project, const struct project_program *program,
                    const char *workspace);
enum first_result candidate_try(struct candidate *candidate);

// Runs every test and examines the first failure. Returns the grade as JSON. Its student is as in
// `student`.
json_t *candidate_mark(struct candidate *candidate, struct grade student);
void candidate_close(struct candidate *candidate);
