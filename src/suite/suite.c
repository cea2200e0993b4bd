#include "suite/suite.h"

#include <stdio.h>

bool suite_file_holds(const struct suite_file *file, struct slice cases) {
  if (file->cases.count != cases.count) return false;
  for (size_t i = 0; i < cases.count; i++)
    if (!case_equals(&file->cases.cases[i].c, &cases.cases[i].c)) return false;
  return true;
}

void suite_add(struct suite *suite, struct slice cases, const char *purpose) {
  cases.count = MIN(cases.count, cases_per_file(suite->puzzle, 0));
  if (suite->count == MAX_SUITE_FILES || !cases.count) return;
  for (int i = 0; i < suite->count; i++)
    if (suite_file_holds(&suite->files[i], cases)) return;
  struct suite_file *file = &suite->files[suite->count++];
  *file = (struct suite_file){0};
  batch_add(&file->cases, cases);
  snprintf(file->purpose, sizeof file->purpose, "%s", purpose);
}

double suite_file_seconds(const struct suite_file *file, struct limits limits) {
  if (limits.file_seconds > 0) return limits.file_seconds;
  int64_t board = largest_area(&file->cases.cases->c.puzzle->layout), area = 0;
  for (size_t i = 0; i < file->cases.count; i++) area += case_area(&file->cases.cases[i].c);
  int64_t boards = (area + board - 1) / board;
  return limits.seconds * (double)boards;
}

void suite_free(struct suite *suite) {
  for (int i = 0; i < suite->count; i++) batch_free(&suite->files[i].cases);
  strings_free(&suite->unexposed);
  *suite = (struct suite){0};
}
