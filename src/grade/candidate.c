#define _GNU_SOURCE // strcasestr
#include "grade/candidate.h"

#include <stdlib.h>

#include "base/phrase.h"
#include "explain/explanation.h"
#include "grade/machine.h"
#include "os/file.h"
#include "os/memory.h"
#include "run/environment.h"
#include "toolchain/library.h"

enum { MIB = 1 << 20, MAX_DRAWN_SIDE = 50 };

// In bytes, so that no student can swell the page.
enum { MAX_KEPT_INPUT = 1 << 16, MAX_KEPT_OUTPUT = 1 << 12, MAX_PICTURE = 1 << 18 };

// ---- Building, and the first test ----

// Editors let a script import from the top of its project, which may be any folder above it.
static void extend_python_path(const char *top, const char *source) {
  struct path folder = path_format("%s", source);
  path_go_up(&folder);
  while (path_go_up(&folder) && path_below(folder.text, top))
    environment_prepend("PYTHONPATH", folder.text);
}

void candidate_open(struct candidate *candidate, const struct scheme *scheme,
                    const struct project *project, const struct project_program *program,
                    const char *workspace) {
  candidate->scheme = scheme;
  candidate->project = project;
  candidate->program = program;
  struct rollmaze_error *error = &candidate->runs.error;
  struct solution_options options = scheme->solution;
  solution_choose(&options, project, program);
  options.workspace = workspace;
  options.has_variants = true;
  if ((candidate->status = machine_check(scheme, language_of(program->source), error))) return;
  char *python_path = getenv("PYTHONPATH"); // the teacher's own, to be put back
  if (python_path) python_path = copy_string(python_path);
  extend_python_path(project->folder, program->source);
  candidate->status = solution_open(&candidate->solution, &options, error);
  if (python_path)
    setenv("PYTHONPATH", python_path, 1);
  else
    unsetenv("PYTHONPATH");
  free(python_path);
  if (!candidate->status) test_runs_start(&candidate->runs, scheme, &candidate->solution);
}

// A module that is run prints nothing. Nor does a Pascal unit, which gives no program to start, or
// a Java class that has no `main`.
enum first_result candidate_try(struct candidate *candidate) {
  if (candidate->status) return DOES_NOT_BUILD;
  if (test_runs_try_first(&candidate->runs)) return IS_SILENT;
  const struct outcome *outcome = &candidate->runs.tester.last;
  const char *errors = text_string(&outcome->errors);
  if (!(outcome->verdicts & FATAL)) return GETS_THROUGH;
  if (outcome->verdicts == WRONG_ANSWER) return outcome->output.size ? ANSWERS_WRONGLY : IS_SILENT;
  return strstr(errors, "load main class") || strstr(errors, "Main method not found")
             ? IS_SILENT
             : FAILS_TO_ANSWER;
}

void candidate_close(struct candidate *candidate) {
  diagnosis_free(&candidate->diagnosis);
  test_runs_free(&candidate->runs);
  solution_free(&candidate->solution);
}

// ---- The grade ----

// The strings of a grade that have to be put together.
enum { DETAIL, MESSAGES, CAUSE, INPUT, ANSWER, OUTPUT, PICTURE, TEXTS };

// Pictures share one page, so each needs ids of its own.
static enum status draw_failure(const struct evidence *evidence, const char *student,
                                struct text *svg, struct rollmaze_error *error) {
  const struct rollmaze_case *c = &evidence_case(evidence)->c;
  if (MAX(c->grid.width, c->grid.height) > MAX_DRAWN_SIDE) return STATUS_OK;
  SCOPED(solver) solver = {0};
  struct picture picture = {.c = c};
  int64_t cost;
  if (has_route_to_show(&evidence->explanation))
    picture = explanation_picture(&evidence->explanation, c);
  else
    TRY(solve_with_oracle(&solver, c, &cost, &picture.path, NULL, error));

  uint64_t digest = 0;
  digest_bytes(student, strlen(student), &digest);
  const struct phrase prefix = phrase("p%s-", digest_as_text(digest).text);
  picture.medium = ANIMATED_SVG;
  picture.id_prefix = prefix.text;
  enum status status = show_picture(&picture, svg, NULL, error);
  if (svg->size > MAX_PICTURE) text_free(svg);
  return status;
}

// Keeps the start of a program's text. A NUL would end the string, so it is spelt out.
static void add_excerpt(struct text *out, const struct text *text, size_t most) {
  text_add_string(out, "");
  for (size_t i = 0; i < MIN(text->size, most); i++)
    text_add(out, text->bytes[i] ? &text->bytes[i] : "\\x00", text->bytes[i] ? 1 : 4);
  if (text->size > most) text_add_string(out, "\n[...]\n");
}

static void describe_diagnosis(const struct diagnosis *diagnosis, struct text *cause) {
  const struct text *parts[] = {&diagnosis->warnings, &diagnosis->report, &diagnosis->notes};
  for (size_t i = 0; i < COUNT_OF(parts); i++)
    if (parts[i]->size) add_excerpt(cause, parts[i], MAX_KEPT_OUTPUT);
}

static void describe_finding(const struct candidate *candidate, struct grade *grade,
                             struct text texts[TEXTS]) {
  const struct finding *finding = candidate->runs.finding;
  const struct evidence *evidence = finding->evidence;
  struct slice slice = slice_of(&evidence->smallest);
  size_t focus = evidence_focus(evidence);
  grade->verdict = verdict_code(finding->verdict);
  grade->failed_test = candidate->runs.failed_test ? candidate->runs.failed_test->name : NULL;
  grade->cases = (int)slice.count;
  grade->focus = finding->is_whole_file && slice.count > 1 ? 0 : (int)focus + 1;
  grade->width = slice.cases[focus].c.grid.width;
  grade->height = slice.cases[focus].c.grid.height;
  if (is_explained(&evidence->explanation)) {
    grade->mistake = evidence->explanation.sentence;
    grade->mistake_cases = evidence->explanation.cases;
    grade->caption = evidence->explanation.caption.bytes;
  }

  add_clause(&texts[DETAIL], evidence->outcome.detail);
  if (evidence->is_flaky) add_clause(&texts[DETAIL], "it is flaky: the same input has also passed");
  if (needs_earlier_cases(finding))
    add_clause(&texts[DETAIL], "it fails only after an earlier case, so some state is left over");
  if (evidence->outcome.errors.size)
    add_excerpt(&texts[MESSAGES], &evidence->outcome.errors, MAX_KEPT_OUTPUT);
  slice_write(slice, &texts[INPUT]);
  if (texts[INPUT].size > MAX_KEPT_INPUT) {
    text_free(&texts[INPUT]);
    return;
  }
  slice_write_answers(slice, &texts[ANSWER]);
  add_excerpt(&texts[OUTPUT], &evidence->outcome.output, texts[ANSWER].size + MAX_KEPT_OUTPUT);
}

// Adds the first line in which a compiler or a runtime tells of an error.
static void add_first_error(struct text *detail, const char *messages) {
  enum { MAX_LINE_BYTES = 160 };
  static const char *const signs[] = {"error:", "exception in", "terminate called"};
  const char *line = NULL;
  for (size_t i = 0; i < COUNT_OF(signs) && !line; i++) line = strcasestr(messages, signs[i]);
  if (!line) return;
  while (line > messages && line[-1] != '\n') line--;
  text_printf(detail, "; %.*s", (int)MIN(strcspn(line, "\r\n"), MAX_LINE_BYTES), line);
}

// A part that does not build is the true cause of the program's own failure to link.
static void describe_compile_error(const struct candidate *candidate, struct grade *grade,
                                   struct text texts[TEXTS]) {
  const struct text *own = &candidate->solution.build.messages,
                    *part = &candidate->program->messages;
  grade->verdict = COMPILE_ERROR;
  add_excerpt(&texts[MESSAGES], part->size ? part : own, MAX_KEPT_OUTPUT);
  if (part->size && candidate->solution.build.language->is_c_family)
    add_excerpt(&texts[MESSAGES], own, MAX_KEPT_OUTPUT);
}

static void describe(const struct candidate *candidate, struct grade *grade,
                     struct text texts[TEXTS]) {
  if (candidate->status) {
    add_clause(&texts[DETAIL], candidate->runs.error.message);
    if (candidate->status == STATUS_BAD_INPUT && !candidate->solution.is_built)
      describe_compile_error(candidate, grade, texts);
  } else if (candidate->runs.finding) {
    describe_finding(candidate, grade, texts);
    describe_diagnosis(&candidate->diagnosis, &texts[CAUSE]);
  } else if (candidate->runs.is_out_of_time) {
    grade->verdict = verdict_code(TIME_LIMIT);
    text_printf(&texts[DETAIL], "it used up the %g s that --total-time-limit allows for all tests",
                candidate->runs.total_seconds);
  } else {
    grade->verdict = ACCEPTED;
  }
}

// The student has no part in where the files were put.
static void shorten_paths(const char *folder, struct text texts[TEXTS]) {
  for (int i = DETAIL; i <= CAUSE; i++) replace_all(&texts[i], path_in(folder, "").text, "");
}

static void finish_detail(const struct candidate *candidate, struct grade *grade,
                          struct text texts[TEXTS]) {
  bool has_error = same_string(grade->verdict, verdict_code(CRASH)) ||
                   same_string(grade->verdict, COMPILE_ERROR);
  if (!has_error || !texts[MESSAGES].size) return;
  const char *library = library_missed(&candidate->scheme->hidden_libraries, &texts[MESSAGES]);
  if (!library) {
    add_first_error(&texts[DETAIL], texts[MESSAGES].bytes);
    return;
  }
  grade->verdict = NULL;
  text_clear(&texts[DETAIL]);
  text_printf(&texts[DETAIL], "it needs the library in %s, which the sandbox hides; ", library);
  library_write_advice(library, &texts[DETAIL]);
}

static enum status run_and_examine(struct candidate *candidate, const char *student,
                                   struct text *picture) {
  struct rollmaze_error *error = &candidate->runs.error;
  enum status status = test_runs_make(&candidate->runs);
  const struct finding *finding = candidate->runs.finding;
  if (status || !finding || finding->is_whole_file) return status;
  status = diagnose(&candidate->solution, finding, &candidate->diagnosis, error);
  return status ? status : draw_failure(finding->evidence, student, picture, error);
}

json_t *candidate_mark(struct candidate *candidate, struct grade student) {
  struct text texts[TEXTS] = {{0}};
  const struct test_runs *runs = &candidate->runs;
  if (!candidate->status)
    candidate->status = run_and_examine(candidate, student.id, &texts[PICTURE]);
  struct grade grade = student;
  grade.language = language_of(candidate->program->source)->name;
  grade.results = runs->results ? runs->results : student.results;
  grade.seconds = runs->usage.slowest;
  grade.memory_mib = (double)runs->usage.peak_bytes / (double)MIB;
  describe(candidate, &grade, texts);
  shorten_paths(candidate->project->folder, texts);
  finish_detail(candidate, &grade, texts);
  add_clause(&texts[DETAIL], student.detail);
  grade.detail = texts[DETAIL].bytes;
  grade.messages = texts[MESSAGES].bytes;
  grade.cause = texts[CAUSE].bytes;
  grade.input = texts[INPUT].bytes;
  grade.answer = texts[ANSWER].bytes;
  grade.output = texts[OUTPUT].bytes;
  grade.picture = texts[PICTURE].bytes;
  grade.score = grade_score(&grade, candidate->scheme);
  json_t *json = grade_to_json(&grade);
  for (int i = 0; i < TEXTS; i++) text_free(&texts[i]);
  return json;
}
