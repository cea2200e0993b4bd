#define _GNU_SOURCE // strverscmp
#include "grade/marks.h"

#include <ctype.h>

#include "base/utf8.h"
#include "os/memory.h"

enum { MAX_NAMED_STUDENTS = 3, MAX_WARNED_STUDENTS = 8, MAX_NAMED_FILES = 3, MAX_STEM_BYTES = 100 };

static int compare_ids(const void *a, const void *b) {
  return strverscmp(*(const char *const *)a, *(const char *const *)b);
}

json_t *grades_in_order(json_t *by_id) {
  const char **ids = allocate(json_object_size(by_id) + 1, sizeof *ids);
  size_t count = 0;
  for (void *at = json_object_iter(by_id); at; at = json_object_iter_next(by_id, at))
    ids[count++] = json_object_iter_key(at);
  qsort(ids, count, sizeof *ids, compare_ids);
  json_t *grades = json_array();
  for (size_t i = 0; i < count; i++) json_array_append(grades, json_object_get(by_id, ids[i]));
  free(ids);
  return grades;
}

const char *grade_label(const struct grade *grade) {
  return strcmp(grade->submission, grade->id) == 0 && !grade->number ? grade->id : grade->student;
}

// ---- Files that several students have ----

// An object with the digest of each file, and for it an array of the indexes of its holders.
static json_t *find_holders(const struct marks *marks) {
  json_t *holders = json_object();
  for (size_t i = 0; i < marks->count; i++) {
    json_t *files = marks->grades[i].files;
    for (void *at = json_object_iter(files); at; at = json_object_iter_next(files, at)) {
      const char *digest = json_string_value(json_object_iter_value(at));
      if (!digest) continue;
      if (!json_object_get(holders, digest)) json_object_set_new(holders, digest, json_array());
      json_t *list = json_object_get(holders, digest);
      const json_t *last = json_array_get(list, json_array_size(list) - 1);
      if (!last || (size_t)json_integer_value(last) != i)
        json_array_append_new(list, json_integer((json_int_t)i));
    }
  }
  return holders;
}

static bool is_program_of(const struct grade *grade, const char *file) {
  size_t length = strlen(grade->submission), own = strlen(file);
  return own <= length && strcmp(grade->submission + length - own, file) == 0;
}

// A file that most of a class has is the course's own, unless it is the very program.
static void write_shared(const struct marks *marks, const json_t *holders, size_t index,
                         struct text *out) {
  enum { FEW_STUDENTS = 4 };
  const struct grade *grade = &marks->grades[index];
  int files = 0;
  for (void *at = json_object_iter(grade->files); at && files < MAX_NAMED_FILES;
       at = json_object_iter_next(grade->files, at)) {
    const char *file = json_object_iter_key(at),
               *digest = json_string_value(json_object_iter_value(at));
    const json_t *list = json_object_get(holders, digest);
    size_t count = json_array_size(list), named = 0;
    if (count < 2 || (count > MAX(FEW_STUDENTS, marks->count / 2) && !is_program_of(grade, file)))
      continue;
    text_printf(out, "%sit shares %s with", files++ ? "; " : "", file);
    for (size_t i = 0; i < count && named < MAX_NAMED_STUDENTS; i++) {
      size_t other = (size_t)json_integer_value(json_array_get(list, i));
      if (other != index)
        text_printf(out, "%s %s", named++ ? "," : "", grade_label(&marks->grades[other]));
    }
    if (named < count - 1) text_printf(out, " and %zu more", count - 1 - named);
  }
}

// ---- The paths of the students' pages ----

bool is_feedback_path(const char *path) {
  const char *name = path_below(path, FEEDBACK_FOLDER);
  return name && *name && !strchr(name + 1, '/') && has_extension_in(name, ".html ");
}

// The name suits any file system, even one that ignores case. `taken` counts the uses of each stem.
static void write_feedback_path(const struct grade *grade, json_t *taken, struct text *out) {
  SCOPED(text) stem = {0}, lower = {0};
  text_printf(&stem, "%s%s%s", grade->student, grade->number ? "_" : "",
              grade->number ? grade->number : "");
  size_t size = MIN(stem.size, MAX_STEM_BYTES);
  while (size && ((uint8_t)stem.bytes[size] & 0xc0) == 0x80) size--;
  text_end(&stem, stem.bytes + size);
  text_add_string(&lower, "");
  for (char *at = stem.bytes; *at; at++) {
    uint8_t byte = (uint8_t)*at;
    if (byte < 0x80 && !isalnum(byte) && (byte != '-' || at == stem.bytes)) *at = '_';
    text_printf(&lower, "%c", tolower((uint8_t)*at));
  }
  json_int_t uses = json_integer_value(json_object_get(taken, lower.bytes)) + 1;
  json_object_set_new_nocheck(taken, lower.bytes, json_integer(uses));
  text_printf(out, FEEDBACK_FOLDER "/%s", size ? stem.bytes : "_");
  if (uses > 1) text_printf(out, ".%d", (int)uses);
  text_add_string(out, ".html");
}

void marks_init(struct marks *marks, const struct scheme *scheme, const struct strings *left_out,
                json_t *grades) {
  *marks = (struct marks){.scheme = scheme,
                          .left_out = left_out,
                          .json = json_array(),
                          .grades = allocate(json_array_size(grades) + 1, sizeof(struct grade)),
                          .count = json_array_size(grades)};
  for (size_t i = 0; i < marks->count; i++)
    grade_from_json(json_array_get(grades, i), &marks->grades[i]);
  json_auto_t *holders = find_holders(marks), *taken = json_object();
  for (size_t i = 0; i < marks->count; i++) {
    struct grade grade = marks->grades[i];
    SCOPED(text) shared = {0}, feedback = {0};
    write_shared(marks, holders, i, &shared);
    write_feedback_path(&grade, taken, &feedback);
    grade.score = grade_score(&grade, scheme);
    grade.shared = shared.bytes;
    grade.feedback = feedback.bytes;
    json_array_append_new(marks->json, grade_to_json(&grade));
    grade_from_json(json_array_get(marks->json, i), &marks->grades[i]);
  }
  json_decref(grades);
}

void marks_free(struct marks *marks) {
  json_decref(marks->json);
  free(marks->grades);
}

// ---- In words ----

void write_remark(const struct grade *grade, const char *start, struct text *out) {
  text_add_string(out, start ? start : "");
  add_other_programs(out, grade);
  add_clause(out, grade->shared);
}

void write_tally(const struct marks *marks, struct text *out) {
  static const char *const verdicts[] = {ACCEPTED, "PE",  "WA",          "RTE",      "TLE",
                                         "MLE",    "OLE", COMPILE_ERROR, NO_PROGRAM, NULL};
  const char *comma = "";
  for (size_t v = 0; v < COUNT_OF(verdicts); v++) {
    size_t count = 0;
    for (size_t i = 0; i < marks->count; i++)
      count += same_string(marks->grades[i].verdict, verdicts[v]);
    if (!count) continue;
    text_printf(out, "%s%zu %s", comma, count,
                verdicts[v] ? verdicts[v] : grade_verdict_name(NULL));
    comma = ", ";
  }
}

static bool has_no_program(const struct grade *grade) {
  return same_string(grade->verdict, NO_PROGRAM);
}
static bool has_several(const struct grade *grade) {
  return json_array_size(grade->other_programs);
}
static bool shares_file(const struct grade *grade) { return grade->shared; }

void write_warnings(const struct marks *marks, struct text *out) {
  static const struct {
    const char *heading;
    bool (*concerns)(const struct grade *grade);
  } warnings[] = {{"No program", has_no_program},
                  {"Several working programs, of which the best was marked", has_several},
                  {"A file that another student shares", shares_file}};
  for (size_t w = 0; w < COUNT_OF(warnings); w++) {
    size_t count = 0;
    for (const struct grade *grade = marks->grades; grade < marks->grades + marks->count; grade++) {
      if (!warnings[w].concerns(grade) || count++ >= MAX_WARNED_STUDENTS) continue;
      text_printf(out, "%s%s", count == 1 ? warnings[w].heading : "", count == 1 ? ": " : ", ");
      write_printable(out, grade_label(grade));
    }
    if (count > MAX_WARNED_STUDENTS) text_printf(out, " and %zu more", count - MAX_WARNED_STUDENTS);
    if (count) text_add_string(out, ".\n");
  }
}
