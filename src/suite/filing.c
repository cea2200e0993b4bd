// The format wants the time limit well clear of every solution: at least twice what an accepted one
// takes, while one that is too slow must take half as much again as the limit. A solution between
// the two could get either verdict on another machine, so it has no place in a package.
#include "suite/filing.h"

#include <stdlib.h>
#include <time.h>

#include "judge/solution.h"
#include "judge/tester.h"
#include "os/interrupt.h"
#include "run/tool.h"

enum { CRASHES = CRASH | MEMORY_LIMIT | BAD_EXIT, WRONG_OUTPUT = WRONG_ANSWER | SPACING };
enum { LIMITS = TIME_LIMIT | MEMORY_LIMIT };

static double round_up(double seconds) {
  double whole = (double)(int64_t)seconds;
  return whole < seconds ? whole + 1 : whole;
}

bool has_accepted_solution(const struct fitting *fitting) {
  FOR_EACH (result, fitting->results)
    if (result->folder && strcmp(result->folder, "accepted") == 0) return true;
  return false;
}

// ---- The limits ----

// What rollmaze's own solution needs for its slowest file: the same search, and time to read.
static double own_solution_seconds(const struct suite *suite) {
  static const double WITH_READING = 1.25;
  SCOPED(solver) solver = {0};
  clock_t slowest = 0;
  for (const struct suite_file *file = suite->files; file < suite->files + suite->count; file++) {
    clock_t start = clock();
    int64_t cost;
    for (size_t i = 0; i < file->cases.count; i++)
      solver_run(&solver, (struct method){&general_engine, ISA_PORTABLE}, &file->cases.cases[i].c,
                 &cost, NULL);
    slowest = MAX(slowest, clock() - start);
  }
  return WITH_READING * (double)slowest / CLOCKS_PER_SEC;
}

// A package has one set of limits for all languages. So they grow to suit a right solution, but
// only as far as the puzzle's judge would allow its language.
static void make_room_for(const struct result *result, struct limits *limits) {
  double needed = round_up(ACCEPTED_MARGIN * result->slowest_seconds);
  if (limits->time_origin != LIMIT_GIVEN &&
      ACCEPTED_MARGIN * result->slowest_seconds > limits->seconds &&
      (limits->time_origin == LIMIT_DEFAULT || needed <= result->limits.seconds))
    limits->seconds = needed;
  if (result->peak_bytes > limits->memory_mib << 20) limits->memory_mib = result->limits.memory_mib;
}

static void choose_limits(const struct fitting *fitting, const struct suite *suite,
                          struct limits *limits) {
  if (limits->file_seconds > 0) {
    limits->seconds = limits->file_seconds;
    limits->time_origin = LIMIT_GIVEN;
  }
  bool has_right_one = false;
  FOR_EACH (result, fitting->results) {
    if (!result->is_built || result->verdicts) continue;
    make_room_for(result, limits);
    has_right_one |= ACCEPTED_MARGIN * result->slowest_seconds <= limits->seconds;
  }
  if (has_right_one || limits->time_origin == LIMIT_GIVEN) return;
  double needed = ACCEPTED_MARGIN * own_solution_seconds(suite);
  if (needed > limits->seconds) limits->seconds = round_up(needed);
}

// ---- Running a copy ----

struct filer {
  const struct fitting *fitting;
  const struct suite *suite;
  struct limits limits;
  bool has_pypy;
  struct rollmaze_error *error;
};

// What a copy has done, up to the file at which a checker would stop.
struct runs {
  bool is_built;
  unsigned verdicts;
  double slowest_seconds;
};

// problemtools derives the limit of a legacy package in whole seconds, so it may be rounded up.
static double seconds_to_be_too_slow(const struct filer *filer) {
  double limit = filer->limits.seconds;
  return TOO_SLOW_MARGIN * (filer->fitting->format == ICPC_LEGACY ? round_up(limit) : limit);
}

static enum status run_files(const struct filer *filer, struct subject *subject,
                             struct runs *runs) {
  SCOPED(tester) tester = {.subject = subject, .error = filer->error};
  unsigned ends_it = filer->fitting->format == ICPC_LEGACY ? ~0U : TIME_LIMIT;
  for (int i = 0; i < filer->suite->count && !(runs->verdicts & ends_it); i++) {
    TRY(tester_run_for(&tester, slice_of(&filer->suite->files[i].cases),
                       seconds_to_be_too_slow(filer)));
    runs->verdicts |= verdicts_on_file(&tester.last, filer->limits);
    runs->slowest_seconds = MAX(runs->slowest_seconds, tester.last.seconds);
  }
  return interrupted() ? STATUS_CANCELLED : STATUS_OK;
}

// These are the standards of problemtools and BAPCtools.
static void write_checkers_flags(const struct portable *copy, const char *folder,
                                 struct text *out) {
  if (!copy->language->is_c_family) return;
  text_printf(out, "-UONLINE_JUDGE -std=%s",
              language_of("main.c") == copy->language ? "gnu11" : "gnu++2b");
  for (const struct bundle_file *file = copy->files.first; file; file = file->next)
    if (portable_compiles(copy, file->path.text) && strcmp(file->path.text, copy->entry.text) != 0)
      quote_for_script(out, " ", path_in(folder, file->path.text).text);
}

static bool is_python(const struct result *result) {
  return result->copy.language == language_of("main.py");
}

// The checkers run Python with PyPy, which can be twenty times as fast.
static bool switch_to_pypy(const struct fitting *fitting) {
  bool is_needed = false;
  FOR_EACH (result, fitting->results) is_needed |= is_python(result);
  SCOPED(strings) command = words_of("pypy3 -c pass");
  struct rollmaze_error error;
  return is_needed && !run_tool(command.items, NULL, NULL, &error) &&
         setenv("PYTHON", "pypy3", 1) == 0;
}

// A checker makes one attempt at a build, and has none of Visual C++'s headers. A copy that does
// not build is STATUS_BAD_INPUT.
static enum status run_copy(const struct filer *filer, const struct portable *copy,
                            struct runs *runs) {
  SCOPED(workspace) workspace = {0};
  TRY(workspace_make(&workspace, filer->error));
  struct path folder = path_in(workspace.path, "copy"),
              source = path_in(folder.text, copy->entry.text);
  SCOPED(text) flags = {0};
  write_checkers_flags(copy, folder.text, &flags);

  SCOPED(solution) solution = {0};
  struct solution_options options = {.program = filer->fitting->plan->program,
                                     .limits = filer->limits,
                                     .shown = (char *[]){folder.text, NULL}};
  options.program.source = source.text;
  options.program.flags = flags.bytes;
  // A limit that is given comes with no allowance for a language.
  options.limits.time_origin = options.limits.memory_origin = LIMIT_GIVEN;
  TRY(bundle_save(&copy->files, folder.text, NULL, filer->error));
  TRY(status_from_errno(folder_share(folder.text), "write in", folder.text, filer->error));
  TRY(solution_open(&solution, &options, filer->error));
  runs->is_built =
      solution.build.attempt == copy->language->attempts && !solution.build.is_visual_c;
  return runs->is_built ? run_files(filer, solution_subject(&solution), runs) : STATUS_OK;
}

// ---- Choosing the folder ----

// Only the later version has a folder for a solution that fails in several ways. The checkers
// differ on endless output.
static const char *folder_for(unsigned verdicts, bool is_near_limit, enum suite_format format) {
  if (verdicts == TIME_LIMIT) return "time_limit_exceeded";
  if (!verdicts) return is_near_limit ? NULL : "accepted";
  if (format == ICPC_LEGACY && verdicts & BAD_EXIT) verdicts = BAD_EXIT;
  if (!is_near_limit && !(verdicts & ~(unsigned)WRONG_OUTPUT)) return "wrong_answer";
  if (!is_near_limit && !(verdicts & ~(unsigned)CRASHES)) return "run_time_error";
  return format == ICPC_LEGACY ? NULL : "rejected";
}

// A solution that is not too slow may take up to `most_seconds`.
static void choose_folder(const struct filer *filer, struct runs runs, double most_seconds,
                          struct result *result) {
  enum suite_format format = filer->fitting->format;
  unsigned own_faults = result->verdicts & ~(unsigned)LIMITS;
  bool is_as_original = own_faults ? runs.verdicts : !(runs.verdicts & ~(unsigned)LIMITS);
  // It was spared the files after its time-out, on which the original may have failed.
  if (format == ICPC_2025 && runs.verdicts & TIME_LIMIT) runs.verdicts |= own_faults;
  bool is_near_limit = runs.slowest_seconds > most_seconds || (!runs.verdicts && result->verdicts);
  if (!runs.is_built)
    result->objection = "a judge's compiler would not build it as it is";
  else if (!is_as_original)
    result->objection = "built as a judge builds it, it gets another verdict";
  else if (runs.verdicts && !result->verdicts)
    result->objection = "it needs the extra that the judge allows its language";
  else if (runs.verdicts == TIME_LIMIT && is_python(result) && !filer->has_pypy)
    result->objection = "it may be fast enough under pypy3, which is not installed here";
  else if (!(result->folder = folder_for(runs.verdicts, is_near_limit, format)))
    result->objection = is_near_limit ? "it is too near a limit to be sure of its verdict"
                                      : "the format has no folder for endless output";
}

// The right solutions come first. problemtools derives a legacy package's limit from them, as the
// least whole number of seconds that keeps the margin, and the others must keep within that too.
enum status file_solutions(const struct fitting *fitting, const struct suite *suite,
                           struct limits *limits, struct rollmaze_error *error) {
  choose_limits(fitting, suite, limits);
  struct filer filer = {fitting, suite, *limits, switch_to_pypy(fitting), error};
  double slowest_accepted = 0;
  for (int is_right = 1; is_right >= 0; is_right--) {
    double most_seconds = limits->seconds / ACCEPTED_MARGIN;
    if (!is_right && fitting->format == ICPC_LEGACY)
      most_seconds =
          MIN(most_seconds, MAX(round_up(ACCEPTED_MARGIN * slowest_accepted), 1) / TOO_SLOW_MARGIN);
    FOR_EACH (result, fitting->results) {
      struct runs runs = {0};
      if (!result->is_built || is_right != !result->verdicts) continue;
      enum status status =
          result->copy.files.first ? run_copy(&filer, &result->copy, &runs) : STATUS_OK;
      if (status && status != STATUS_BAD_INPUT) return status;
      choose_folder(&filer, runs, most_seconds, result);
      if (result->folder && !runs.verdicts)
        slowest_accepted = MAX(slowest_accepted, runs.slowest_seconds);
    }
  }
  if (has_accepted_solution(fitting) || limits->time_origin != LIMIT_GIVEN ||
      ACCEPTED_MARGIN * own_solution_seconds(suite) <= limits->seconds)
    return STATUS_OK;
  return error_set(error, STATUS_BAD_INPUT,
                   "a package needs a right solution that takes at most half of the time limit of "
                   "%g s, and even rollmaze's own takes more; give a faster one, or more time",
                   limits->seconds);
}
