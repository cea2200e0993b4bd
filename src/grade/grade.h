// What a student has earned, and its form in grade.json. docs/grading.md describes the fields.
#pragma once

#include <jansson.h>

#include "grade/scheme.h"
#include "os/file.h"

#define ACCEPTED "AC"
#define COMPILE_ERROR "CE"
#define NO_PROGRAM "NP"

// A grade owns none of its strings. Any but the first four may be NULL.
struct grade {
  const char *id, *student, *digest;
  const char *submission; // the program that was marked, or else the id
  const char *number, *language;
  bool is_late;
  const char *verdict; // NULL if it could not be graded, and the detail then says why
  const char *detail, *mistake;
  int mistake_cases;          // how many cases bear the mistake out
  const char *messages;       // the compiler's for CE, and otherwise the failure's standard error
  const char *cause;          // what a diagnosis has found
  json_t *results;            // a verdict for each test, or null for one that was not run
  double seconds, memory_mib; // of the slowest run, and the most in any
  json_t *other_programs;     // the names of those that passed the first test too
  json_t *files;              // the digest of each source and header, by its name

  // The smallest failing input. It is left out, with both outputs, if it is very large.
  const char *failed_test; // that it was made from
  const char *input, *answer, *output;
  const char *picture, *caption; // SVG of the case at fault, and a sentence on its route
  int cases;                     // how many it has, or 0 if nothing failed
  int focus;                     // the one at fault, from 1; or 0 if they fail only together
  int width, height;             // of that one

  // These are set once the whole class is in.
  double score;
  const char *shared;   // a clause on the files that other students have too
  const char *feedback; // the path of the student's page
};

// The results before any test has been run.
json_t *no_results(const struct test_set *set);

// The verdict on a test, or NULL if it was not run.
const char *grade_result(const struct grade *grade, size_t test);

// How many tests have the verdict, or for NULL were not run.
size_t grade_count_tests(const struct grade *grade, const char *verdict);

struct kind_tally {
  size_t passed, tests;
};
struct kind_tally grade_tally_kind(const struct grade *grade, const struct test_set *set,
                                   enum test_kind kind);

// From 0 to 100, rounded down to a tenth.
double grade_score(const struct grade *grade, const struct scheme *scheme);

json_t *grade_to_json(const struct grade *grade);

// The strings then belong to `json`. False if it is not what grade_to_json gives.
bool grade_from_json(json_t *json, struct grade *grade);

// Either may be NULL.
static inline bool same_string(const char *a, const char *b) {
  return a && b ? !strcmp(a, b) : a == b;
}

// A verdict in words, as in "wrong answer".
const char *grade_verdict_name(const char *verdict);

// Appends a clause to a list with semicolons. The clause may be NULL.
void add_clause(struct text *list, const char *clause);

// Appends a clause that names the student's other working programs, if there are any.
void add_other_programs(struct text *list, const struct grade *grade);
