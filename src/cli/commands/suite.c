// rollmaze suite: a few tests that no wrong solution should pass, as files or a problem package.
#include <inttypes.h>

#include "base/utf8.h"
#include "cli/diff_options.h"
#include "cli/output.h"
#include "judge/solution.h"
#include "os/interrupt.h"
#include "os/memory.h"
#include "suite/choose.h"
#include "suite/export.h"
#include "suite/roster.h"
#include "suite/statement.h"

enum { SWEEP_SECONDS = 3, SHRINK_SECONDS = 4 };

struct settings {
  struct plan plan;
  enum suite_format format;
  const char *out, *statement;
};

struct job {
  const struct settings *settings;
  struct workspace workspace;
  struct roster roster;
  struct fitting fitting;
  struct suite suite;
  struct export export;
  struct path moved_to; // the folder of any solutions that the package no longer has
  struct rollmaze_error error;
};

static const char *parse_format(const char *text, void *field) {
  static const char *const names[] = {
      [PLAIN_FILES] = "plain", [ICPC_LEGACY] = "icpc-legacy", [ICPC_2025] = "icpc-2025"};
  for (enum suite_format format = 0; format < COUNT_OF(names); format++) {
    if (strcmp(text, names[format]) != 0) continue;
    *(enum suite_format *)field = format;
    return NULL;
  }
  return "plain, icpc-legacy or icpc-2025";
}

static const struct cli_option options[] = {
    {.like = &out_option, SETTING(out), .help = "where to write the suite"},
    {"format", "NAME", parse_format, SETTING(format),
     .help = "plain (the default), icpc-legacy or icpc-2025"},
    {"statement", "FILE", parse_string, SETTING(statement),
     .help = "a package's statement (default: from the puzzle's description)"},
    {.like = &duration_option,
     SETTING(plan.duration),
     .help = "how long to search for a fault in each solution (default 3)"},
    {.like = &time_limit_option, SETTING(plan.limits.seconds)},
    {.like = &file_time_limit_option, SETTING(plan.limits.file_seconds)},
    {.like = &memory_limit_option,
     SETTING(plan.limits.memory_mib),
     .help = "the most memory that a solution may use (default: the judge's)"},
    {.like = &spacing_option,
     SETTING(plan.limits.spacing),
     .help = "whether blanks and line breaks must be exact (default: as the judge has it)"},
    {"no-sandbox", SETTING(plan.program.no_sandbox),
     .help = "let the solutions use your files and the network"},
    {.like = &flags_option, SETTING(plan.program.flags)},
    {.like = &jobs_option, SETTING(plan.jobs)},
    {0},
};

static void write_result(const struct result *result, struct text *out) {
  if (!result->is_built) {
    text_add_string(out, result->is_module
                             ? "prints nothing, and is taken for a module\n"
                             : "does not build, and is left out; 'rollmaze diff' shows why\n");
    return;
  }
  if (result->verdicts)
    text_printf(out, "fails %s%d file%s, first %02d (%s)",
                result->has_skipped_files ? "at least " : "", result->failed_files,
                plural((uint64_t)result->failed_files), result->first_file + 1,
                verdict_name((enum verdict)(result->first_verdicts & -result->first_verdicts)));
  else
    text_add_string(out, result->has_finding
                             ? "passes every file, although it failed once in its sweep"
                             : "passes every file: no input was found that it fails on");
  if (result->folder) text_printf(out, "; filed under %s", result->folder);
  if (result->objection) text_printf(out, "; left out of the package, since %s", result->objection);
  text_add_string(out, "\n");
}

static bool has_name_of_package(const char *folder) {
  char *path = realpath(folder, NULL);
  const char *name = path_name(path ? path : folder);
  bool is_allowed = !name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789")];
  free(path);
  return is_allowed;
}

static void write_package_advice(const struct job *job, struct text *out) {
  const struct settings *settings = job->settings;
  text_printf(out, "The package allows %g s and %" PRIu64 " MiB for each file.\n",
              job->export.limits.seconds, job->export.limits.memory_mib);
  if (!has_accepted_solution(&job->fitting))
    text_add_string(out, "The accepted solution is rollmaze's own search, in " OWN_SOLUTION ".\n");
  if (!settings->statement && !settings->plan.puzzle->description->rules)
    text_add_string(out, "The statement lacks the rules. Give them as .rules in the puzzle's file, "
                         "or use --statement.\n");
  if (!has_name_of_package(settings->out))
    text_add_string(out, "Rename the folder before a judge gets it: the name of a package may have "
                         "only a to z and 0 to 9.\n");
}

static int print_summary(const struct job *job) {
  const struct suite *suite = &job->suite;
  SCOPED(text) out = {0};
  write_purposes(suite, &out);
  if (suite->unexposed.count)
    text_add_string(&out, "\nNo file is known to catch these mistakes, which may never change an "
                          "answer:\n");
  FOR_EACH (sentence, suite->unexposed) write_between(&out, "  ", *sentence, ".\n");
  if (suite->displaced)
    text_printf(&out,
                "\nThe solutions needed the room of %d of the usual files, so the suite may "
                "miss more mistakes.\n",
                suite->displaced);
  for (size_t i = 0; i < job->fitting.results.count; i++) {
    write_between(&out, i ? "" : "\n", job->fitting.solutions[i].name, " ");
    write_result(&job->fitting.results.items[i], &out);
  }
  text_printf(&out, "\nWrote %d test%s", suite->count, plural((uint64_t)suite->count));
  write_between(&out, " to ", job->settings->out, ".\n");
  if (*job->moved_to.text)
    write_between(&out, "The solutions that it no longer has are now in ", job->moved_to.text,
                  ".\n");
  if (job->fitting.format != PLAIN_FILES) write_package_advice(job, &out);
  return print_text(&out);
}

// A folder that is plainly in use is refused before the slow work.
static enum status check_folder(const struct settings *settings, struct rollmaze_error *error) {
  SCOPED(bundle) bundle = {0};
  bundle_add(&bundle, "%s", settings->format == PLAIN_FILES ? "01.in" : "problem.yaml");
  return bundle_check(&bundle, settings->out, error);
}

// The puzzle's file is no solution, and the suite's own folder is searched only if it is named.
static enum status find_solutions(struct job *job, char *const *operands) {
  const struct settings *settings = job->settings;
  const struct plan *plan = &settings->plan;
  struct roster *roster = &job->roster;
  TRY(workspace_make(&job->workspace, &job->error));
  struct solution_options solution = {.program = plan->program, .limits = plan->limits};
  *roster = (struct roster){.options = solution_build_options(&solution, job->workspace.path),
                            .package = settings->format == PLAIN_FILES ? NULL : settings->out};
  own_files_add(&roster->own, settings->out);
  own_files_add(&roster->own, plan->puzzle->file);
  enum status status = roster_read(roster, operands, &job->error);
  for (size_t i = 0; i < roster->skipped.count; i++) print_message("%s", roster->skipped.items[i]);
  return status;
}

static void announce(const struct submission *solution) {
  print_message("trying %s", solution->name);
}

// Does all that is quick, and could show a fault in the command line.
static int prepare(struct job *job, char *const *operands) {
  const struct settings *settings = job->settings;
  bool is_package = settings->format != PLAIN_FILES;
  enum status status = check_folder(settings, &job->error);
  if (!status && is_package)
    status = statement_write(settings->plan.puzzle, settings->statement, &job->export.statement,
                             &job->error);
  bool needs_sandbox = settings->plan.program.sandbox;
  int refusal = !status && needs_sandbox && *operands ? require_sandbox() : EXIT_OK;
  if (refusal) return refusal;
  if (!status) status = find_solutions(job, operands);
  size_t count = (size_t)job->roster.all.count;
  job->fitting = (struct fitting){.solutions = job->roster.all.items,
                                  .format = settings->format,
                                  .plan = &settings->plan,
                                  .progress = announce,
                                  .results = {allocate(count, sizeof(struct result)), count}};
  if (status) return print_status(status, &job->error, NULL);
  return count && needs_sandbox ? require_sandbox() : EXIT_OK;
}

static int make_suite(struct job *job) {
  struct rollmaze_error *error = &job->error;
  SCOPED(bundle) bundle = {0};
  enum status status = choose_suite(job->settings->plan.puzzle, &job->suite, error);
  if (!status) status = fit_to_solutions(&job->fitting, &job->suite, error);
  if (!status && job->fitting.format != PLAIN_FILES)
    status = file_solutions(&job->fitting, &job->suite, &job->export.limits, error);
  if (!status) status = export_suite(&job->export, &bundle, error);
  if (!status) status = bundle_save(&bundle, job->settings->out, &job->moved_to, error);
  return status ? print_status(status, error, NULL) : print_summary(job);
}

static int run_with(const struct settings *settings, char *const *operands) {
  struct job job = {
      .settings = settings,
      .export = {.limits = settings->plan.limits, .suite = &job.suite, .fitting = &job.fitting}};
  interrupts_catch();
  int status = prepare(&job, operands);
  if (!status) status = make_suite(&job);
  FOR_EACH (result, job.fitting.results) bundle_free(&result->copy.files);
  free(job.fitting.results.items);
  roster_free(&job.roster);
  workspace_free(&job.workspace);
  suite_free(&job.suite);
  text_free(&job.export.statement);
  return status;
}

static int run(int argc, char **argv) {
  struct settings settings = {.plan = {.duration = SWEEP_SECONDS,
                                       .shrink_seconds = SHRINK_SECONDS,
                                       .jobs = default_jobs()}};
  struct plan *plan = &settings.plan;
  struct operands operands = parse_options(argc, argv, &settings);
  plan->puzzle = choose_puzzle(operands.words[0]);
  if (!settings.out) refuse_usage("name a folder with --out");
  if (settings.statement && settings.format == PLAIN_FILES)
    refuse_usage("--statement needs the --format of a package");
  plan->limits = limits_with_defaults(plan->limits, plan->puzzle);
  plan->program.sandbox = !plan->program.no_sandbox;
  return run_with(&settings, operands.words + 1);
}

const struct command suite_command = {
    .name = "suite",
    .summary = "Write a few tests that catch wrong solutions, or a problem package",
    .usage = "PUZZLE [SOURCE | FOLDER]... --out DIR [OPTION...]",
    .details =
        "The suite has at most 40 files, which expose the puzzle's usual mistakes and reach its\n"
        "extremes. Each solution that you give is tested as by diff, in a sandbox, and the\n"
        "smallest input that it fails on joins the suite.\n"
        "In DIR, only the unchanged files of an earlier suite are replaced. The solutions of a\n"
        "package there are tested again, and never deleted.\n",
    .examples = "  rollmaze suite cube --out tests\n"
                "  rollmaze suite my-puzzle.c right.cpp wrong/ --format icpc-2025 --out mypuzzle\n",
    .options = options,
    .run = run,
};
