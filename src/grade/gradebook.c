#include "grade/gradebook.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#include "base/span.h"
#include "grade/grader.h"
#include "grade/pages.h"
#include "grade/tables.h"
#include "os/argv.h"
#include "os/file.h"
#include "os/memory.h"
#include "report/report.h"
#include "suite/bundle.h"

#define GRADE_FILE "grade.json"
#define JOURNAL_FILE "grade.journal"
#define SPREADSHEET_FILE "marks.csv"
#define INDEX_FILE "index.html"

enum { FORMAT = 1, MAX_GRADE_BYTES = 1 << 30 };

static enum status refuse_file(const char *folder, const char *name, struct rollmaze_error *error) {
  return error_set(error, STATUS_BAD_INPUT,
                   "%.90s/%.80s is not as rollmaze wrote it; move it away, or give --out another "
                   "folder",
                   folder, name);
}

// ---- Reading ----

// What a folder holds. Start from {0}.
struct stored {
  json_t *json;   // of grade.json, or NULL if there is none
  json_t *grades; // by id, with those of the journal
  bool is_of_another_release;
};

static void stored_free(struct stored *stored) {
  json_decref(stored->json);
  json_decref(stored->grades);
  *stored = (struct stored){0};
}

static bool add_grade(json_t *grades, json_t *json) {
  struct grade grade;
  return grade_from_json(json, &grade) && json_object_set(grades, grade.id, json) == 0;
}

// A last line that was cut short is skipped, and its student is graded again.
static int read_journal(const char *folder, json_t *grades) {
  SCOPED(text) text = {0};
  int errnum = file_load(path_in(folder, JOURNAL_FILE).text, MAX_GRADE_BYTES, &text);
  for (struct span rest = span_of(&text); span_size(rest);) {
    const struct span line = take_line(&rest);
    json_auto_t *grade = json_loadb(line.at, span_size(line), 0, NULL);
    add_grade(grades, grade);
  }
  return errnum == ENOENT ? 0 : errnum;
}

static enum status load(const char *folder, struct stored *stored, struct rollmaze_error *error) {
  struct path path = path_in(folder, GRADE_FILE);
  struct stat file;
  stored->grades = json_object();
  if (lstat(path.text, &file) != 0) return STATUS_OK;
  if (!S_ISREG(file.st_mode)) return refuse_file(folder, GRADE_FILE, error);
  SCOPED(text) text = {0};
  TRY(status_from_errno(file_load(path.text, MAX_GRADE_BYTES, &text), "read", path.text, error));
  stored->json = json_loadb(text.bytes, text.size, 0, NULL);
  text_free(&text);

  const json_t *grades = json_object_get(stored->json, "submissions");
  const char *version =
      json_string_value(json_object_get(json_object_get(stored->json, "settings"), "version"));
  if (json_integer_value(json_object_get(stored->json, "format")) != FORMAT || !version ||
      !json_is_array(grades))
    return refuse_file(folder, GRADE_FILE, error);
  stored->is_of_another_release = strcmp(version, rollmaze_version()) != 0;
  if (stored->is_of_another_release) return STATUS_OK;
  for (size_t i = 0; i < json_array_size(grades); i++)
    if (!add_grade(stored->grades, json_array_get(grades, i)))
      return refuse_file(folder, GRADE_FILE, error);
  return status_from_errno(read_journal(folder, stored->grades), "read in", folder, error);
}

json_t *gradebook_known_names(const char *folder) {
  SCOPED(stored) stored = {0};
  struct rollmaze_error error;
  json_t *names = json_object();
  if (folder) load(folder, &stored, &error); // gradebook_open reports any failure
  for (void *at = json_object_iter(stored.grades); at;
       at = json_object_iter_next(stored.grades, at))
    json_object_set(names, json_object_iter_key(at),
                    json_object_get(json_object_iter_value(at), "student"));
  return names;
}

// ---- Writing ----

// Seconds are kept in thousandths, so that they compare as equal once they have been saved.
static json_int_t milliseconds(double seconds) {
  return (json_int_t)MIN(seconds * 1000 + 0.5, 1e15);
}

// A limit that is given holds for every language, even if it equals the judge's.
static json_t *allowances_json(struct limits limits) {
  json_t *json = json_object();
  for (size_t i = 0; i < COUNT_OF(limits.judge->allowances); i++) {
    struct limits more = limits_for_language(limits, limits.judge->allowances[i].language);
    if (more.language)
      json_object_set_new(json, more.language,
                          json_pack("{s:I, s:I}", "time_limit_ms", milliseconds(more.seconds),
                                    "memory_limit_mib", (json_int_t)more.memory_mib));
  }
  return json;
}

// All that a grade depends on, besides the student's files.
static json_t *settings_json(const struct scheme *scheme) {
  const struct limits *limits = &scheme->solution.limits;
  const struct program_choice *program = &scheme->solution.program;
  return json_pack(
      "{s:o, s:s, s:s, s:I, s:I, s:I, s:I, s:I, s:I, s:I, s:o, s:s, s:o, s:b, s:b}", "puzzle",
      json_text(scheme->tests->puzzle->description->name), "tests",
      digest_as_text(scheme->tests->digest).text, "version", rollmaze_version(), "time_limit_ms",
      milliseconds(limits->seconds), "file_time_limit_ms", milliseconds(limits->file_seconds),
      "total_time_limit_ms", milliseconds(scheme->total_seconds), "build_time_limit_ms",
      milliseconds(scheme->solution.build_seconds), "shrink_time_ms",
      milliseconds(scheme->shrink_seconds), "memory_limit_mib", (json_int_t)limits->memory_mib,
      "batch", (json_int_t)limits->batch, "allowances", allowances_json(*limits), "spacing",
      spacing_name(limits->spacing), "flags", json_text(program->flags), "sanitize",
      program->sanitize, "sandbox", program->sandbox);
}

// Takes both arguments. `files` has the digests of what is made from the grades, once all are in.
static enum status save(struct gradebook *book, json_t *grades, json_t *files,
                        struct rollmaze_error *error) {
  const struct test_set *set = book->scheme->tests;
  json_t *tests = json_array(), *left_out = json_array(), *weights = json_object();
  for (size_t i = 0; i < set->count; i++)
    json_array_append_new(tests,
                          json_pack("{s:o, s:o, s:s, s:I}", "name", json_text(set->tests[i].name),
                                    "purpose", json_text(set->tests[i].purpose), "kind",
                                    test_kind_names[test_kind(set, i)], "cases",
                                    (json_int_t)set->tests[i].cases));
  FOR_EACH (entry, book->roll->left_out) json_array_append_new(left_out, json_text(*entry));
  for (int kind = 0; kind < TEST_KINDS; kind++)
    json_object_set_new(weights, test_kind_names[kind],
                        json_real(book->scheme->weights.of_kind[kind]));
  book->saved = json_array_size(grades);
  book->journaled = 0;
  json_auto_t *json = json_pack("{s:i, s:b, s:o, s:o, s:o, s:o, s:o, s:o}", "format", FORMAT,
                                "complete", json_object_size(files) > 0, "settings",
                                settings_json(book->scheme), "weights", weights, "tests", tests,
                                "submissions", grades, "left_out", left_out, "files", files);
  SCOPED(text) text = {0};
  write_json(json, JSON_FILE(4), &text);
  TRY(save_text(out_path(&book->out, GRADE_FILE).text, &text, error));
  unlink(out_path(&book->out, JOURNAL_FILE).text);
  return STATUS_OK;
}

enum status gradebook_save(struct gradebook *book, struct rollmaze_error *error) {
  SCOPED(stored) stored = {0};
  TRY(load(book->out.path.text, &stored, error));
  return save(book, grades_in_order(stored.grades), json_object(), error);
}

enum status gradebook_add(struct gradebook *book, json_t *grade, struct rollmaze_error *error) {
  struct path path = path_in(book->out.path.text, JOURNAL_FILE);
  SCOPED(text) line = {0};
  write_json(grade, JSON_COMPACT, &line);
  int file = open(path.text, O_WRONLY | O_APPEND | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
  int errnum = file < 0 ? errno : write_all(file, line.bytes, line.size);
  if (file >= 0 && close(file) != 0 && !errnum) errnum = errno;
  json_decref(grade);
  if (errnum) return status_from_errno(errnum, "write", path.text, error);
  book->graded++;
  return ++book->journaled >= book->saved ? gradebook_save(book, error) : STATUS_OK;
}

// ---- Going on from an earlier run ----

// grade.json goes last, so a run that is stopped halfway is finished by the next.
static enum status set_aside(struct gradebook *book, const struct stored *stored,
                             struct rollmaze_error *error) {
  static const char *const names[] = {FEEDBACK_FOLDER, SPREADSHEET_FILE, INDEX_FILE, JOURNAL_FILE,
                                      GRADE_FILE};
  const char *folder = book->out.path.text;
  bool has_feedback = json_object_size(json_object_get(stored->json, "files")) > 2;
  int errnum = folder_make_numbered(&book->set_aside, path_in(folder, "earlier-").text, 1, "");
  for (size_t i = !has_feedback; i < COUNT_OF(names) && !errnum; i++)
    if (rename(path_in(folder, names[i]).text, path_in(book->set_aside.text, names[i]).text) != 0 &&
        errno != ENOENT)
      errnum = errno;
  return status_from_errno(errnum, "write in", folder, error);
}

// A file that exists must have the digest that `files` gives it. `files` may be NULL.
static enum status check_unedited(const char *folder, const char *name, const json_t *files,
                                  struct rollmaze_error *error) {
  struct path path = path_in(folder, name);
  struct stat file;
  uint64_t digest = 0;
  if (lstat(path.text, &file) != 0) return STATUS_OK;
  bool is_ours =
      S_ISREG(file.st_mode) && !digest_file(path.text, &digest) &&
      same_string(json_string_value(json_object_get(files, name)), digest_as_text(digest).text);
  return is_ours ? STATUS_OK : refuse_file(folder, name, error);
}

// They would soon be out of date. None is removed unless all are as they were written.
static enum status remove_products(const char *folder, const struct stored *stored,
                                   struct rollmaze_error *error) {
  json_t *files = json_object_get(stored->json, "files");
  SCOPED(strings) names = words_of(SPREADSHEET_FILE " " INDEX_FILE);
  for (void *at = json_object_iter(files); at; at = json_object_iter_next(files, at))
    if (is_feedback_path(json_object_iter_key(at))) strings_add(&names, json_object_iter_key(at));
  FOR_EACH (name, names) TRY(check_unedited(folder, *name, files, error));
  FOR_EACH (name, names) unlink(path_in(folder, *name).text);
  return STATUS_OK;
}

static enum status check_settings(const struct gradebook *book, const struct stored *stored,
                                  struct rollmaze_error *error) {
  json_auto_t *ours = settings_json(book->scheme);
  const json_t *theirs = json_object_get(stored->json, "settings");
  const char *key;
  json_t *value;
  json_object_foreach (ours, key, value)
    if (!json_equal(value, json_object_get(theirs, key)))
      return error_set(error, STATUS_BAD_INPUT,
                       "%.120s holds marks that were given with a different setting of %s; give "
                       "--out another folder",
                       book->out.path.text, key);
  return STATUS_OK;
}

// Rows that could not be marked hold nothing to keep, so the settings may change to mend that.
static bool has_marks(const struct stored *stored) {
  for (void *at = json_object_iter(stored->grades); at;
       at = json_object_iter_next(stored->grades, at))
    if (json_is_string(json_object_get(json_object_iter_value(at), "verdict"))) return true;
  return false;
}

static void keep_unchanged(struct gradebook *book, const json_t *grades) {
  book->others = json_object_size(grades);
  for (int i = 0; i < book->roll->students.count; i++) {
    const struct student *student = &book->roll->students.items[i];
    struct grade grade;
    if (!grade_from_json(json_object_get(grades, student->id), &grade)) continue;
    book->others--;
    book->is_graded[i] = grade.verdict && strcmp(grade.digest, student_digest(student).text) == 0;
    book->graded += book->is_graded[i];
  }
}

enum status gradebook_open(struct gradebook *book, const char *folder,
                           struct rollmaze_error *error) {
  book->is_graded = allocate((size_t)book->roll->students.count, sizeof(bool));
  SCOPED(stored) stored = {0};
  TRY(out_open(&book->out, folder, error));
  TRY(load(book->out.path.text, &stored, error));
  if (stored.is_of_another_release) TRY(set_aside(book, &stored, error));
  if (has_marks(&stored)) TRY(check_settings(book, &stored, error));
  TRY(remove_products(book->out.path.text, &stored, error));
  keep_unchanged(book, stored.grades);
  return save(book, grades_in_order(stored.grades), json_object(), error);
}

// ---- Finishing ----

// The digests are saved first, so that no file of ours is ever without one.
static enum status save_products(struct gradebook *book, const struct marks *marks,
                                 const struct bundle *products, struct rollmaze_error *error) {
  const char *folder = book->out.path.text;
  TRY(status_from_errno(folder_make(path_in(folder, FEEDBACK_FOLDER).text), "write in", folder,
                        error));
  json_auto_t *files = json_object();
  for (const struct bundle_file *file = products->first; file; file = file->next) {
    TRY(check_unedited(folder, file->path.text, NULL, error));
    json_object_set_new(files, file->path.text,
                        json_string(digest_as_text(digest_of(&file->text)).text));
  }
  TRY(save(book, json_incref(marks->json), json_incref(files), error));
  for (const struct bundle_file *file = products->first; file; file = file->next)
    TRY(save_text(path_in(folder, file->path.text).text, &file->text, error));
  return STATUS_OK;
}

enum status gradebook_finish(struct gradebook *book, struct marks *marks,
                             struct rollmaze_error *error) {
  SCOPED(stored) stored = {0};
  TRY(load(book->out.path.text, &stored, error));
  marks_init(marks, book->scheme, &book->roll->left_out, grades_in_order(stored.grades));

  SCOPED(bundle) products = {0};
  // A bundle has its latest file first, and the spreadsheet matters most if the disk fills up.
  for (size_t i = marks->count; i--;)
    write_student_page(book->scheme, &marks->grades[i],
                       bundle_add(&products, "%s", marks->grades[i].feedback));
  write_class_page(marks, bundle_add(&products, INDEX_FILE));
  write_spreadsheet(marks, bundle_add(&products, SPREADSHEET_FILE));
  return save_products(book, marks, &products, error);
}

void gradebook_close(struct gradebook *book) {
  free(book->is_graded);
  out_close(&book->out);
}
