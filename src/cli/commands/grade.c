// rollmaze grade: grades a whole class on the same tests.
#include <unistd.h>

#include "base/utf8.h"
#include "cli/diff_options.h"
#include "cli/grade_tests.h"
#include "cli/output.h"
#include "cli/progress_bar.h"
#include "grade/grader_pool.h"
#include "grade/tables.h"
#include "os/clock.h"
#include "os/interrupt.h"
#include "toolchain/library.h"
#include "toolchain/python.h"

static const double GRADE_BUILD_SECONDS = 30, GRADE_SHRINK_SECONDS = 1;

// All the tests together may take the time limit once for each, and this many times more.
enum { SPARE_TIME_LIMITS = 30 };
enum { MAX_LEFT_OUT_TOLD = 10 };

struct settings {
  struct gen_settings gen;
  struct program_choice program;
  struct limits limits;
  const char *tests, *out;
  double build_seconds, total_seconds, shrink_seconds;
  struct weights weights;
  int jobs;
};

static const char *parse_weights(const char *text, void *field) {
  enum { MAX_WEIGHT = 1000 };
  struct weights weights = {0};
  if (strcmp(text, "tests") != 0) {
    uint64_t sum = 0, weight = 0;
    for (int kind = 0; kind < TEST_KINDS && text; kind++) {
      text = kind && *text++ != ',' ? NULL : scan_number(text, MAX_WEIGHT, &weight);
      weights.of_kind[kind] = (double)weight;
      sum += weight;
    }
    if (!text || *text || !sum) return "three whole numbers such as 1,1,2, or the word tests";
  }
  *(struct weights *)field = weights;
  return NULL;
}

static const struct cli_option options[] = {
    {"tests", "DIR", parse_folder, SETTING(tests),
     .help = "use the .in files there (default: the suite and a short sweep)"},
    {.like = &out_option,
     SETTING(out),
     .help = "where to put the marks (default: a new folder in rollmaze-out)"},
    {"weights", "S,E,L", parse_weights, SETTING(weights),
     .help = "of small, edge and large tests (default 1,1,1), or 'tests'"},
    {"no-sandbox", SETTING(program.no_sandbox), .help = "build and run the programs on trust"},
    {.like = &jobs_option,
     SETTING(jobs),
     .help = "how many students at once (default: one for each processor)"},
    {.group = limit_option_group, SETTING(limits)},
    {"total-time-limit", "SECONDS", parse_seconds, SETTING(total_seconds),
     .help = "for all tests together (default: the time limit x (tests + 30))"},
    {"build-time-limit", "SECONDS", parse_seconds, SETTING(build_seconds),
     .help = "the time allowed for a build (default 30)"},
    {"shrink-time", "SECONDS", parse_shrink_time, SETTING(shrink_seconds),
     .help = "the time allowed for shrinking a failure (default 1; 0 for none)"},
    {"sanitize", SETTING(program.sanitize),
     .help = "build C and C++ with AddressSanitizer and UBSan"},
    {.like = &flags_option, SETTING(program.flags)},
    {.group = gen_option_group, SETTING(gen)},
    {0},
};

struct session {
  const struct settings *settings;
  struct workspace workspace;
  struct roll roll;
  struct test_set tests;
  struct scheme scheme;
  struct gradebook book;
  struct marks marks;
  struct progress_bar bar;
  double started;
  size_t told; // how many had been marked at the last line of progress
  double told_at;
};

static int read_roll(struct session *session, char *const *operands) {
  const struct settings *settings = session->settings;
  struct roll *roll = &session->roll;
  json_auto_t *known = gradebook_known_names(settings->out);
  *roll = (struct roll){
      .workspace = session->workspace.path, .sandbox = settings->program.sandbox, .known = known};
  own_files_add(&roll->own, settings->out);
  own_files_add(&roll->own, settings->tests);
  own_files_add(&roll->own, session->tests.puzzle->file);
  struct rollmaze_error error;
  int status = print_status(roll_read(roll, operands, &error), &error, NULL);
  size_t left_out = roll->left_out.count, told = MIN(left_out, MAX_LEFT_OUT_TOLD);
  for (size_t i = 0; i < told; i++) print_message("left out %s", roll->left_out.items[i]);
  if (told < left_out) print_message("left out %zu more", left_out - told);
  if (status || roll->students.count) return status;
  return fail_with(EXIT_BAD_INPUT, "found no student in %s%s", *operands,
                   operands[1] ? " or the others" : "");
}

static struct scheme make_scheme(const struct settings *settings, const struct test_set *tests) {
  struct limits limits = limits_with_defaults(settings->limits, tests->puzzle);
  // With a limit for a file, each test runs once more to be held to it.
  double usual_total =
      (limits.seconds + 2 * limits.file_seconds) * (double)(tests->count + SPARE_TIME_LIMITS);
  struct scheme scheme = {.tests = tests,
                          .runs_tests_whole = settings->tests && !limits.batch,
                          .weights = settings->weights,
                          .solution = {.program = settings->program,
                                       .limits = limits,
                                       .build_seconds = settings->build_seconds},
                          .shrink_seconds = settings->shrink_seconds,
                          .total_seconds =
                              settings->total_seconds > 0 ? settings->total_seconds : usual_total};
  if (settings->program.sandbox)
    library_list_hidden(settings->program.flags, &scheme.hidden_libraries);
  return scheme;
}

static void warn_of_hidden_libraries(const struct strings *hidden) {
  for (size_t i = 0; i < hidden->count; i++) {
    SCOPED(text) advice = {0};
    library_write_advice(hidden->items[i], &advice);
    print_message("warning: the sandbox hides the library in %s; %s", hidden->items[i],
                  advice.bytes);
  }
}

// Where there is no bar, as in a log, a line comes after each tenth of the class or a long wait.
static void show_progress(void *context) {
  enum { LINES = 10, MOST_SILENT_SECONDS = 30 };
  struct session *session = context;
  size_t graded = session->book.graded, count = (size_t)session->roll.students.count;
  double seconds = clock_seconds() - session->started;
  bar_show(&session->bar, (double)graded / (double)count, "%zu of %zu marked, %.0f s", graded,
           count, seconds);
  bool is_due =
      (graded - session->told) * LINES >= count || seconds > session->told_at + MOST_SILENT_SECONDS;
  if (session->bar.is_shown || !is_due) return;
  print_message("%zu of %zu marked, %.0f s", graded, count, seconds);
  session->told = graded;
  session->told_at = seconds;
}

static int open_book(struct session *session) {
  struct gradebook *book = &session->book;
  struct rollmaze_error error;
  session->scheme = make_scheme(session->settings, &session->tests);
  warn_of_hidden_libraries(&session->scheme.hidden_libraries);
  *book = (struct gradebook){.scheme = &session->scheme, .roll = &session->roll};
  if (gradebook_open(book, session->settings->out, &error)) return print_failure(&error, NULL);
  if (*book->set_aside.text)
    print_message("the marks of another release of rollmaze are now in %s; marking again",
                  book->set_aside.text);
  size_t kept = book->graded + book->others;
  if (kept) print_message("keeping %zu mark%s from %s", kept, plural(kept), book->out.path.text);
  session->told = book->graded;
  return EXIT_OK;
}

static int grade_all(struct session *session) {
  struct gradebook *book = &session->book;
  struct rollmaze_error error;
  python_pin_interpreter(session->workspace.path); // or each grader's process would
  struct grader_pool pool = {.book = book,
                             .workspace = session->workspace.path,
                             .jobs = session->settings->jobs,
                             .progress = show_progress,
                             .context = session};
  enum status status = grader_pool_run(&pool, &error);
  bar_clear(&session->bar);
  if (!status) status = gradebook_finish(book, &session->marks, &error);
  if (status != STATUS_CANCELLED) return print_status(status, &error, NULL);
  if (gradebook_save(book, &error)) print_failure(&error, NULL);
  return fail_with(EXIT_ENVIRONMENT,
                   "interrupted with %zu of %d marked; to go on, repeat the command with --out %s",
                   book->graded, session->roll.students.count, book->out.path.text);
}

static int print_marks(const struct marks *marks, const char *folder) {
  SCOPED(text) out = {0};
  size_t tests = marks->scheme->tests->count, ungraded = 0;
  write_terminal_table(marks, wants_colour(STDOUT_FILENO), &out);
  text_printf(&out, "\n%zu student%s on %zu test%s: ", marks->count, plural(marks->count), tests,
              plural(tests));
  write_tally(marks, &out);
  text_add_string(&out, ".\n");
  write_warnings(marks, &out);
  write_between(&out, "The marks are in ", folder,
                ": marks.csv, grade.json, index.html and " FEEDBACK_FOLDER "/.\n");
  int status = print_text(&out);
  for (size_t i = 0; i < marks->count; i++) ungraded += !marks->grades[i].verdict;
  if (status || !ungraded) return status;
  return fail_with(EXIT_ENVIRONMENT,
                   "%zu could not be marked; to try again, repeat the command with --out %s",
                   ungraded, folder);
}

static int grade_class(const struct settings *settings, const struct puzzle *puzzle,
                       char *const *operands) {
  struct session session = {.settings = settings,
                            .tests = {puzzle, .folder = session.workspace.path},
                            .started = clock_seconds()};
  enum spacing spacing = limits_with_defaults(settings->limits, puzzle).spacing;
  struct rollmaze_error error;
  interrupts_catch();
  int status = settings->program.sandbox ? require_sandbox() : EXIT_OK;
  if (!status) status = print_status(workspace_make(&session.workspace, &error), &error, NULL);
  if (!status) status = read_roll(&session, operands);
  if (!status)
    status = settings->tests ? add_tests_from_folder(&session.tests, settings->tests, spacing)
                             : add_generated_tests(&session.tests, &settings->gen);
  if (!status) status = open_book(&session);
  if (!status) status = grade_all(&session);
  if (!status) status = print_marks(&session.marks, session.book.out.path.text);
  marks_free(&session.marks);
  gradebook_close(&session.book);
  strings_free(&session.scheme.hidden_libraries);
  test_set_free(&session.tests);
  roll_free(&session.roll);
  workspace_free(&session.workspace);
  return status;
}

static int run(int argc, char **argv) {
  struct settings settings = {.gen = GEN_SETTINGS_DEFAULT,
                              .shrink_seconds = GRADE_SHRINK_SECONDS,
                              .build_seconds = GRADE_BUILD_SECONDS,
                              .weights = {{1, 1, 1}},
                              .jobs = default_jobs()};
  struct operands operands = parse_options(argc, argv, &settings);
  const struct puzzle *puzzle = choose_puzzle(operands.words[0]);
  if (operands.count < 2) refuse_usage("no class or student given");
  if (settings.tests && !gen_settings_are_default(&settings.gen))
    refuse_usage("--tests takes the place of the generator's options");
  check_case_numbers(&settings.gen);
  settings.program.sandbox = !settings.program.no_sandbox;
  return grade_class(&settings, puzzle, operands.words + 1);
}

const struct command grade_command = {
    .name = "grade",
    .summary = "Mark a class's solutions on the same tests",
    .usage = "PUZZLE [OPTION...] (CLASS | STUDENT...)",
    .details =
        "CLASS is a folder or a zip, as Moodle, Canvas or GitHub Classroom gives it. Each entry\n"
        "is a STUDENT: a source, a folder or an archive, in any language that diff takes.\n"
        "Programs are built and run in a sandbox. It prints a table, and writes marks.csv,\n"
        "grade.json, index.html and a page for each student in feedback/.\n"
        "To go on after an interruption, or to mark some students again, give the same --out\n"
        "folder. The other marks are kept.\n",
    .examples = "  rollmaze grade monocycle submissions.zip --out marks\n"
                "  rollmaze grade my-puzzle.c ann.py bo/ --tests tests --time-limit 1\n",
    .options = options,
    .run = run,
};
