#include "judge/program_subject.h"

#include <signal.h>

#include "base/utf8.h"
#include "judge/compare.h"
#include "os/memory.h"
#include "run/sandbox.h"
#include "toolchain/symptoms.h"

enum { MIB = 1 << 20, SPARE_OUTPUT_MIB = 8 };

struct program {
  struct subject subject;
  struct runner *runner;
  const struct build *build; // NULL for a command
  const char *name, *workspace;
  struct limits limits;
  uint64_t memory_limit; // in bytes, and more than that of `limits` under the sanitizers
  bool is_sandboxed;
  struct text input;
  struct run run;
  struct fork_policy policy;
};

// A run of several cases may get another time than the limit for one.
static void explain_time_out(const struct limits *limits, double seconds, struct outcome *outcome) {
  if (seconds == limits->file_seconds)
    outcome_explain(outcome, "it ran for more than %g s", seconds);
  else if (seconds == limits->seconds)
    outcome_explain(outcome, "it ran for more than %s", time_limit_text(limits).text);
  else
    outcome_explain(outcome, "it ran for more than %.3g s, and one case may take %s", seconds,
                    time_limit_text(limits).text);
}

static void judge_limits(const struct program *program, double seconds, struct outcome *outcome) {
  if (program->run.over_output) {
    outcome->verdicts = OUTPUT_LIMIT;
    outcome_explain(outcome, "it printed more than %d MiB", SPARE_OUTPUT_MIB);
  } else if (program->run.exit_info.over_processes) {
    outcome->verdicts = CRASH;
    outcome_explain(outcome, "it had more than %d processes",
                    program->run.exit_info.over_processes);
  } else if (program->run.exit_info.over_memory) {
    outcome->verdicts = MEMORY_LIMIT;
    outcome_explain(outcome, "it used more than %s", memory_limit_text(&program->limits).text);
  } else if (program->run.exit_info.over_time) {
    outcome->verdicts = TIME_LIMIT;
    explain_time_out(&program->limits, seconds, outcome);
  }
}

// A program that gave every answer is judged by them first, however it ended.
static void judge_bad_exit(struct exit_info exit_info, bool answered_all, struct outcome *outcome) {
  if (!answered_all)
    outcome_overrule(outcome, CRASH);
  else if (!(outcome->verdicts & WRONG_ANSWER))
    outcome->verdicts |= BAD_EXIT;
  const char *when = answered_all ? " after its last answer" : "";
  if (exit_info.signal)
    outcome_explain(outcome, "it died of signal %d (%s)%s", exit_info.signal,
                    strsignal(exit_info.signal), when);
  else
    outcome_explain(outcome, "it exited with status %d%s", exit_info.exit_status, when);
}

// A bad access with as much memory in use as the stack may take has probably run off its end.
static bool has_filled_stack(const struct program *program) {
  enum { PASCAL_ACCESS_VIOLATION = 216 };
  struct exit_info exit_info = program->run.exit_info;
  return (exit_info.signal == SIGSEGV || exit_info.exit_status == PASCAL_ACCESS_VIOLATION) &&
         program->memory_limit &&
         exit_info.peak_bytes >= stack_limit_for(program->memory_limit).bytes;
}

// A language runtime that gives up prints the reason. That is better evidence than a limit that it
// broke while dying, or than the exit status of a main thread that outlived the one at fault.
static void apply_runtime_message(const struct program *program, struct outcome *outcome) {
  const struct symptom *symptom = symptom_of_run(&outcome->errors);
  if (!symptom) {
    if (has_filled_stack(program)) outcome_explain(outcome, "that is probably a stack overflow");
    return;
  }
  unsigned verdict = symptom->exhaustion == HEAP_FULL ? MEMORY_LIMIT : CRASH;
  if (symptom->exhaustion && outcome->verdicts != verdict) outcome_overrule(outcome, verdict);
  outcome_explain(outcome, "%s", symptom->meaning);
  if (symptom->exhaustion == HEAP_FULL && !program->run.exit_info.over_memory)
    outcome_explain(outcome, "it may use %s", memory_limit_text(&program->limits).text);
}

static void explain_silence(const struct run *run, struct outcome *outcome) {
  if (run->files_made.size)
    outcome_explain(outcome,
                    "it printed nothing, but made %s: it probably calls freopen or opens fixed "
                    "files, where it should use standard input and output",
                    run->files_made.bytes);
  else if (outcome->verdicts == WRONG_ANSWER)
    outcome_explain(outcome, "it printed nothing: if it calls freopen or opens a fixed file, it "
                             "should read standard input instead");
}

// A program goes on, and exits with status 0, when an exception ends a thread other than its first.
static bool explain_dead_thread(struct exit_info exit_info, struct outcome *outcome) {
  enum { MOST_BYTES = 120 };
  const char *exception = exception_of_thread(&outcome->errors);
  if (!exception || !is_clean_exit(&exit_info)) return false;
  SCOPED(text) line = {0};
  text_add_printable(&line, exception, MIN(strcspn(exception, "\n"), MOST_BYTES));
  outcome_explain(outcome, "one of its threads died: %s", text_string(&line));
  return true;
}

// What the program ran into may be a bound of the place where it runs.
static void explain_surroundings(const struct program *program, struct outcome *outcome) {
  const struct text *errors = &outcome->errors;
  if (program->is_sandboxed) {
    if (shows_full_disk(errors))
      outcome_explain(outcome, "its scratch folder holds only %d MiB", SANDBOX_RUN_MIB);
  } else if (!program->build) {
    if (tells_of_missing_file(errors, program->workspace))
      outcome_explain(outcome,
                      "if the missing file is above the current folder, run rollmaze from a "
                      "folder that holds it");
  } else if (program->build->options.light_sandbox && shows_refusal(errors)) {
    outcome_explain(outcome, "without --no-sandbox it has no network, and can write only in its "
                             "scratch folder");
  }
}

static void judge(const struct program *program, struct run_request request,
                  struct outcome *outcome) {
  struct exit_info exit_info = program->run.exit_info;
  outcome->exit_status = exit_info.exit_status;
  outcome->seconds = exit_info.seconds;
  outcome->peak_bytes = exit_info.peak_bytes;
  judge_limits(program, request.seconds, outcome);
  if (!outcome->verdicts) {
    bool answered_all = compare_output(request.slice, program->limits.spacing, outcome);
    if (!is_clean_exit(&exit_info)) judge_bad_exit(exit_info, answered_all, outcome);
  }
  if (!(outcome->verdicts & FATAL)) return;
  apply_runtime_message(program, outcome);
  explain_surroundings(program, outcome);
  if (explain_dead_thread(exit_info, outcome)) return;
  if (!outcome->output.size) explain_silence(&program->run, outcome);
}

// A fork server that cannot serve is STATUS_UNSUPPORTED.
static enum status run_process(struct program *program, struct run_request request, bool is_forked,
                               struct outcome *outcome, struct rollmaze_error *error) {
  text_clear(&program->input);
  slice_write(request.slice, &program->input);
  size_t most_output = (size_t)SPARE_OUTPUT_MIB * MIB + request.slice.count * MAX_ANSWER_BYTES;
  for (size_t i = 0; i < request.slice.count && request.slice.cases->c.puzzle->prints_route; i++)
    most_output += (size_t)case_area(&request.slice.cases[i].c) * PART_BYTES;
  struct run_limits limits = {
      .seconds = request.seconds, .output_bytes = most_output, .cancelled = request.cancelled};
  int errnum = (is_forked ? runner_run_forked : runner_run)(program->runner, &program->input,
                                                            limits, &program->run);
  if (is_forked && errnum == ENOTSUP) return error_set(error, STATUS_UNSUPPORTED, "cannot fork");
  if (errnum == ENOSPC) return status_from_errno(errnum, "write in", program->workspace, error);
  if (errnum) return status_from_errno(errnum, "run", program->name, error);
  SWAP(outcome->output, program->run.output);
  SWAP(outcome->errors, program->run.errors);
  if (program->build) build_restore_names(program->build, &outcome->errors);
  judge(program, request, outcome);
  return STATUS_OK;
}

static enum status run(struct subject *subject, struct run_request request, struct outcome *outcome,
                       struct rollmaze_error *error) {
  return run_process((struct program *)subject, request, false, outcome, error);
}

// A failure that comes only now and then gets several chances to show in an ordinary process.
static enum status confirm(struct program *program, struct run_request request,
                           struct outcome *outcome, struct rollmaze_error *error) {
  enum { MOST_CHANCES = 20 };
  unsigned suspected = forking_unconfirmed(&program->policy, outcome);
  double seconds = 0;
  for (int chance = 0; chance < MOST_CHANCES && seconds <= request.seconds; chance++) {
    outcome_clear(outcome);
    TRY(run_process(program, request, false, outcome, error));
    if (!forking_unrepeated(suspected, outcome)) break;
    seconds += outcome->seconds;
  }
  forking_note_rerun(program->policy.shared, request, suspected, outcome);
  return STATUS_OK;
}

static enum status run_or_fork(struct subject *subject, struct run_request request,
                               struct outcome *outcome, struct rollmaze_error *error) {
  struct program *program = (struct program *)subject;
  struct fork_policy *policy = &program->policy;
  bool is_forked = forking_is_next(policy, request.slice);
  enum status status = run_process(program, request, is_forked, outcome, error);
  if (is_forked && !status) {
    if (forking_accepts(policy, request, outcome)) return STATUS_OK;
    status = confirm(program, request, outcome, error);
  } else if (is_forked && status == STATUS_UNSUPPORTED) {
    policy->shared->is_over = true;
    status = run_process(program, request, false, outcome, error);
  }
  if (!status) forking_note_ordinary(policy, outcome);
  return status;
}

static void release(struct subject *subject) {
  struct program *program = (struct program *)subject;
  runner_free(program->runner);
  run_free(&program->run);
  text_free(&program->input);
  free(program);
}

struct subject *program_subject(const struct runner_options *options, const struct limits *limits,
                                const struct build *build, struct forking *forking,
                                struct rollmaze_error *error) {
  struct runner_options own = *options;
  if (forking) own.hook = forking->hook;
  struct program *program = allocate(1, sizeof *program);
  *program =
      (struct program){.subject = {.run = own.hook.command ? run_or_fork : run, .free = release},
                       .build = build,
                       .name = options->command[0],
                       .workspace = options->workspace,
                       .limits = *limits,
                       .memory_limit = options->memory_limit,
                       .is_sandboxed = own.sandbox,
                       .policy = forking_start(forking, options->memory_limit)};
  int errnum = runner_new(&own, &program->runner);
  if (!errnum) return &program->subject;
  free(program);
  status_from_errno(errnum, "prepare to run", options->command[0], error);
  return NULL;
}
