// A solution is a user's program, ready to be judged: a source that has been built, or a command.
// Every subcommand opens one in this way, so that they all give it the same verdicts.
#pragma once

#include "judge/overrun_subject.h"
#include "judge/program_subject.h"
#include "toolchain/project.h"

// A source to build, or a command to run as it is.
struct program_choice {
  const char *source, *flags;
  bool sanitize;
  bool sandbox, no_sandbox; // with neither, a source gets the light sandbox and a command none
  char *const *command;
};

struct solution_options {
  struct program_choice program;
  struct limits limits;
  int jobs;          // how many subjects it needs besides the one that examines findings
  bool may_fork;     // the jobs' runs may come from a fork server
  bool runs_here;    // a command runs in the current folder itself, and not in a copy
  bool has_variants; // solution_variant will be called

  // These are optional.
  const char *workspace; // a path for its folder, in a temporary one
  double build_seconds;  // BUILD_SECONDS by default
  bool shows_modules;    // these two are as in struct build_options
  char *const *shown;
  void (*announce)(const char *line); // gets each command of a build
  void (*warn)(const char *message);
};

// For a project, whose programs will be opened with these options.
struct build_options solution_build_options(const struct solution_options *options,
                                            const char *workspace);

// Makes the options those of one of its programs.
void solution_choose(struct solution_options *options, const struct project *project,
                     const struct project_program *program);

// Other builds of a C or C++ source, which may show a fault or its cause. The second is for an
// overrun_subject.
enum variant_kind { SANITIZED_VARIANT, RECOVERING_VARIANT, OLDER_VARIANT, VARIANT_KINDS };

struct variant {
  struct subject *subject; // NULL if the solution has no such variant
  struct path product;
  struct strings command;
  const char *standard; // of the older one, as -std takes it
  bool is_tried, is_built;
};

// Start from {0}, and do not move it.
struct solution {
  struct solution_options options; // with the allowance for its language in the limits
  struct workspace workspace;
  struct build build; // unused for a command
  bool is_built;      // a command always is
  struct forking forking;
  struct subject **subjects; // one for each job, and a last one that never forks
  struct variant variants[VARIANT_KINDS];
  struct overrun_subject overruns; // runs the recovering variant, once that is built
};

// As sandbox_check, but a success is remembered. Call it to fail before any slow work.
enum status solution_check_sandbox(struct rollmaze_error *error);

// Builds the program and starts its subjects. A source that does not build is STATUS_BAD_INPUT,
// with the compiler's words in build.messages. It forks and may set the environment, so call it
// while the process is small and has no other thread at work. Free it after any status.
enum status solution_open(struct solution *solution, const struct solution_options *options,
                          struct rollmaze_error *error);

// The subject for runs outside the jobs, such as those that shrink a finding.
static inline struct subject *solution_subject(const struct solution *solution) {
  return solution->subjects[solution->options.jobs];
}

// Builds a variant, unless that has been tried. One that does not build is no failure. It does not
// fork, so threads may be running.
enum status solution_variant(struct solution *solution, enum variant_kind kind,
                             struct rollmaze_error *error);

// These run another command in the way that the program is run: a tool that measures it, or another
// build of its source, which lies in the build's folder. They fork, as runner_new does.
int solution_new_runner(const struct solution *solution, char *const *command,
                        struct runner **runner);
struct subject *solution_new_subject(const struct solution *solution, char *const *command,
                                     struct forking *forking, struct rollmaze_error *error);

// A solution that waits its turn among many should hold no process or descriptor. Its subjects can
// be started again, with no jobs and no variants, and that forks as solution_open does.
void solution_pause(struct solution *solution);
enum status solution_start_subjects(struct solution *solution, struct rollmaze_error *error);

void solution_free(struct solution *solution);
