#include "grade/grade.h"

#include "report/report.h"

#define FIELD(name)                                                                                \
  { #name, offsetof(struct grade, name) }

struct grade_field {
  const char *name;
  size_t offset;
};

static const struct grade_field texts[] = {
    FIELD(id),       FIELD(student),  FIELD(number),  FIELD(submission),  FIELD(verdict),
    FIELD(language), FIELD(digest),   FIELD(mistake), FIELD(detail),      FIELD(shared),
    FIELD(feedback), FIELD(messages), FIELD(cause),   FIELD(failed_test), FIELD(input),
    FIELD(answer),   FIELD(output),   FIELD(caption), FIELD(picture)};
static const struct grade_field counts[] = {FIELD(mistake_cases), FIELD(cases), FIELD(focus),
                                            FIELD(width), FIELD(height)};

json_t *no_results(const struct test_set *set) {
  json_t *results = json_array();
  for (size_t i = 0; i < set->count; i++) json_array_append_new(results, json_null());
  return results;
}

const char *grade_result(const struct grade *grade, size_t test) {
  return json_string_value(json_array_get(grade->results, test));
}

size_t grade_count_tests(const struct grade *grade, const char *verdict) {
  size_t count = 0;
  for (size_t i = 0; i < json_array_size(grade->results); i++)
    count += same_string(grade_result(grade, i), verdict);
  return count;
}

struct kind_tally grade_tally_kind(const struct grade *grade, const struct test_set *set,
                                   enum test_kind kind) {
  struct kind_tally tally = {0};
  for (size_t i = 0; i < set->count; i++) {
    if (test_kind(set, i) != kind) continue;
    tally.tests++;
    tally.passed += same_string(grade_result(grade, i), ACCEPTED);
  }
  return tally;
}

// A kind that has no tests counts for nothing, and the others share its weight.
double grade_score(const struct grade *grade, const struct scheme *scheme) {
  double earned = 0, possible = 0;
  for (enum test_kind kind = 0; kind < TEST_KINDS; kind++) {
    struct kind_tally tally = grade_tally_kind(grade, scheme->tests, kind);
    if (!tally.tests) continue;
    earned += scheme->weights.of_kind[kind] * (double)tally.passed / (double)tally.tests;
    possible += scheme->weights.of_kind[kind];
  }
  if (possible <= 0) {
    earned = (double)grade_count_tests(grade, ACCEPTED);
    possible = (double)scheme->tests->count;
  }
  return (double)(int)(1000 * earned / possible + 1e-6) / 10;
}

json_t *grade_to_json(const struct grade *grade) {
  json_t *json = json_object();
  const char *start = (const char *)grade;
  for (const struct grade_field *field = texts; field < texts + COUNT_OF(texts); field++)
    json_object_set_new(json, field->name,
                        json_text(*(const char *const *)(const void *)(start + field->offset)));
  for (const struct grade_field *field = counts; field < counts + COUNT_OF(counts); field++)
    json_object_set_new(json, field->name,
                        json_integer(*(const int *)(const void *)(start + field->offset)));
  json_object_update_new(
      json, json_pack("{s:b, s:f, s:f, s:o, s:I, s:o, s:o, s:o}", "late", grade->is_late, "seconds",
                      grade->seconds, "memory_mib", grade->memory_mib, "score",
                      grade->verdict ? json_real(grade->score) : json_null(), "passed",
                      (json_int_t)grade_count_tests(grade, ACCEPTED), "results",
                      grade->results ? json_incref(grade->results) : json_array(), "other_programs",
                      grade->other_programs ? json_incref(grade->other_programs) : json_array(),
                      "files", grade->files ? json_incref(grade->files) : json_object()));
  return json;
}

bool grade_from_json(json_t *json, struct grade *grade) {
  *grade = (struct grade){.is_late = json_is_true(json_object_get(json, "late")),
                          .seconds = json_number_value(json_object_get(json, "seconds")),
                          .memory_mib = json_number_value(json_object_get(json, "memory_mib")),
                          .score = json_number_value(json_object_get(json, "score")),
                          .results = json_object_get(json, "results"),
                          .other_programs = json_object_get(json, "other_programs"),
                          .files = json_object_get(json, "files")};
  char *start = (char *)grade;
  for (const struct grade_field *field = texts; field < texts + COUNT_OF(texts); field++)
    *(const char **)(void *)(start + field->offset) =
        json_string_value(json_object_get(json, field->name));
  for (const struct grade_field *field = counts; field < counts + COUNT_OF(counts); field++)
    *(int *)(void *)(start + field->offset) =
        (int)json_integer_value(json_object_get(json, field->name));
  return grade->id && grade->student && grade->submission && grade->digest &&
         json_is_array(grade->results);
}

const char *grade_verdict_name(const char *verdict) {
  if (!verdict) return "not marked";
  if (strcmp(verdict, ACCEPTED) == 0) return "accepted";
  if (strcmp(verdict, COMPILE_ERROR) == 0) return "compile error";
  if (strcmp(verdict, NO_PROGRAM) == 0) return "no program";
  enum verdict known = verdict_from_code(verdict, false);
  if (!known) known = verdict_from_code(verdict, true);
  return known ? verdict_name(known) : verdict;
}

void add_clause(struct text *list, const char *clause) {
  if (clause && *clause) text_printf(list, "%s%s", list->size ? "; " : "", clause);
}

void add_other_programs(struct text *list, const struct grade *grade) {
  for (size_t i = 0; i < json_array_size(grade->other_programs); i++) {
    const char *name = json_string_value(json_array_get(grade->other_programs, i));
    if (!i) add_clause(list, "of several working programs the best was marked, and not");
    text_printf(list, "%s%s", i ? " or " : " ", name ? name : "");
  }
}
