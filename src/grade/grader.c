#include "grade/grader.h"

#include "grade/candidate.h"
#include "os/file.h"
#include "os/interrupt.h"
#include "os/memory.h"
#include "report/report.h"
#include "toolchain/library.h"

// How many of a student's programs are tried, and how many files a row names if there is none.
enum { MAX_CANDIDATES = 20, MAX_NAMED_FILES = 3 };

struct grader {
  const struct scheme *scheme;
  const struct student *student;
  const char *workspace;
  struct grade blank; // all that does not depend on the program
  struct tree tree;
  struct project project;
  struct strings working; // the names of the programs that got through the first test

  json_t *best; // the grade so far, or NULL
  const struct project_program *best_program;
};

struct phrase student_digest(const struct student *student) {
  uint64_t digest = student->digest;
  digest_bytes(&student->is_late, sizeof student->is_late, &digest);
  library_digest(&digest);
  return digest_as_text(digest);
}

static struct grade blank_grade(const struct student *student, const struct phrase *digest) {
  return (struct grade){.id = student->id,
                        .student = student->name,
                        .number = student->number,
                        .is_late = student->is_late,
                        .submission = student->id,
                        .digest = digest->text};
}

json_t *grade_ungraded(const struct student *student, const char *reason) {
  struct phrase digest = student_digest(student);
  struct grade grade = blank_grade(student, &digest);
  grade.detail = reason;
  return grade_to_json(&grade);
}

static const char *name_in_tree(const struct grader *grader, const char *path) {
  return path + strlen(grader->tree.folder.text) + 1;
}

// ---- The student's files ----

static enum status find_programs(struct grader *grader, struct rollmaze_error *error) {
  const struct student *student = grader->student;
  struct tree *tree = &grader->tree;
  TRY(tree_start(tree, grader->workspace, grader->scheme->solution.program.sandbox, error));
  for (int i = 0; i < student->hand_ins.count; i++)
    TRY(tree_add(tree, &student->hand_ins.items[i], error));
  for (int i = 0; student->headers && i < student->headers->files.count; i++)
    TRY(tree_add(tree, &student->headers->files.items[i], error));
  TRY(tree_share(tree, error));
  const struct path workspace = path_in(grader->workspace, "project");
  grader->project = (struct project){
      .folder = tree->folder.text,
      .files = &tree->files,
      .options = solution_build_options(&grader->scheme->solution, workspace.text)};
  return project_find_programs(&grader->project, error);
}

// Of the headers that lie among the whole class's sources, only those that it includes are its own.
static json_t *digest_files(const struct grader *grader, struct candidate *candidate) {
  const struct loose_headers *loose = grader->student->headers;
  struct build *build = &candidate->solution.build;
  SCOPED(strings) included = {0};
  struct rollmaze_error error;
  if (loose && loose->files.count && candidate->solution.is_built && build->language->is_c_family)
    build_dependencies(build, false, &included, &error);
  json_t *files = json_object();
  FOR_EACH (item, grader->tree.files) {
    const char *path = *item;
    bool is_own = language_of(path) || (is_header(path) && !loose) || strings_have(&included, path);
    struct stat file;
    uint64_t digest = 0;
    if (is_own && stat(path, &file) == 0 && file.st_size && !digest_file(path, &digest))
      json_object_set_new(files, name_in_tree(grader, path),
                          json_string(digest_as_text(digest).text));
  }
  return files;
}

static json_t *grade_no_program(const struct grader *grader) {
  const struct strings *files = &grader->tree.files;
  SCOPED(text) detail = {0};
  add_clause(&detail, grader->blank.detail);
  if (files->count)
    add_clause(&detail, "there is no source in a language that rollmaze builds, only");
  for (size_t i = 0; i < MIN(files->count, MAX_NAMED_FILES); i++)
    text_printf(&detail, "%s %s", i ? "," : "", name_in_tree(grader, files->items[i]));
  if (files->count > MAX_NAMED_FILES)
    text_printf(&detail, " and %zu more", files->count - MAX_NAMED_FILES);
  struct grade grade = grader->blank;
  grade.verdict = NO_PROGRAM;
  grade.detail = detail.size ? detail.bytes : "no file was handed in";
  return grade_to_json(&grade);
}

// ---- Choosing among the programs ----

// How much it looks like the student's real attempt, for one that fails the first test. A module is
// silent, and so is starter code that was left alone.
static int plausibility(const struct project_program *program, enum first_result result) {
  static const int table[NAMED_AS_TEST + 1][GETS_THROUGH] = {
      // silent, does not build, fails to answer, answers wrongly
      [NAMED_AS_MAIN] = {6, 10, 10, 10},
      [HAS_MAIN] = {5, 8, 9, 10},
      [MAY_BE_PROGRAM] = {2, 3, 4, 7},
      [NAMED_AS_TEST] = {0, 0, 0, 1}};
  return table[program->likelihood][result];
}

// A program that the machine could not mark might have been the best. Unless another is accepted or
// is likelier, the student waits for it.
static bool is_better(const struct grader *grader, const struct grade *grade,
                      const struct project_program *program) {
  struct grade best;
  if (!grade_from_json(grader->best, &best)) return true;
  if (same_string(best.verdict, ACCEPTED)) return false;
  if (!grade->verdict) return program->likelihood <= grader->best_program->likelihood;
  return same_string(grade->verdict, ACCEPTED) || (best.verdict && grade->score > best.score);
}

static void mark(struct grader *grader, struct candidate *candidate) {
  struct grade grade = grader->blank;
  SCOPED(text) submission = {0};
  text_printf(&submission, "%s%s", grader->student->prefix,
              name_in_tree(grader, candidate->program->source));
  if (!grader->student->is_one_source) grade.submission = submission.bytes;
  json_auto_t *files = digest_files(grader, candidate);
  grade.files = files;
  json_auto_t *json = candidate_mark(candidate, grade);
  grade_from_json(json, &grade);
  if (is_better(grader, &grade, candidate->program)) {
    json_decref(grader->best);
    grader->best = json_incref(json);
    grader->best_program = candidate->program;
  }
}

static void discard(struct candidate *candidate) {
  if (candidate) candidate_close(candidate);
  free(candidate);
}

// Marks each program that gets through the first test, and the most plausible of the others.
static void mark_programs(struct grader *grader) {
  const struct project *project = &grader->project;
  struct candidate *held = NULL;
  enum first_result held_result = IS_SILENT;
  for (int i = 0; i < MIN(project->programs.count, MAX_CANDIDATES) && !interrupted(); i++) {
    const struct project_program *program = &project->programs.items[i];
    if (program->likelihood == NAMED_AS_TEST && grader->working.count) break;
    const struct path workspace = path_format("%s/program-%d", grader->workspace, i);
    struct candidate *candidate = allocate(1, sizeof *candidate);
    candidate_open(candidate, grader->scheme, project, program, workspace.text);
    enum first_result result =
        project->programs.count > 1 ? candidate_try(candidate) : GETS_THROUGH;
    if (result == GETS_THROUGH) {
      strings_add(&grader->working, name_in_tree(grader, program->source));
      mark(grader, candidate);
    } else if (!held || plausibility(program, result) > plausibility(held->program, held_result)) {
      SWAP(held, candidate);
      held_result = result;
    }
    discard(candidate);
  }
  bool is_accepted =
      same_string(json_string_value(json_object_get(grader->best, "verdict")), ACCEPTED);
  if (held && (!grader->best || (!is_accepted && held_result != IS_SILENT))) mark(grader, held);
  discard(held);
}

static void name_other_programs(const struct grader *grader) {
  json_t *others = json_object_get(grader->best, "other_programs");
  for (size_t i = 0; i < grader->working.count; i++)
    if (strcmp(grader->working.items[i], name_in_tree(grader, grader->best_program->source)) != 0)
      json_array_append_new(others, json_text(grader->working.items[i]));
}

json_t *grade_student(const struct scheme *scheme, const struct student *student,
                      const char *workspace) {
  struct phrase digest = student_digest(student);
  struct grader grader = {.scheme = scheme,
                          .student = student,
                          .workspace = workspace,
                          .blank = blank_grade(student, &digest)};
  struct rollmaze_error error;
  SCOPED(text) refusals = {0};
  enum status status = find_programs(&grader, &error);
  FOR_EACH (refusal, grader.tree.refusals) add_clause(&refusals, *refusal);
  grader.blank.detail = refusals.bytes;
  grader.blank.results = no_results(scheme->tests);
  if (!status) mark_programs(&grader);
  if (grader.best) name_other_programs(&grader);
  json_t *json = interrupted() ? NULL
                 : status      ? grade_ungraded(student, error.message)
                 : grader.best ? json_incref(grader.best)
                               : grade_no_program(&grader);
  json_decref(grader.best);
  json_decref(grader.blank.results);
  strings_free(&grader.working);
  project_free(&grader.project);
  tree_free(&grader.tree);
  return json;
}
