#include "suite/suite.h"

#include <stdarg.h>
#include <stdio.h>

int suite_find(const struct suite *suite, struct slice cases) {
  for (int i = 0; i < suite->count; i++) {
    const struct batch *own = &suite->files[i].cases;
    if (own->count != cases.count) continue;
    size_t same = 0;
    while (same < own->count && case_equals(&own->cases[same].c, &cases.cases[same].c)) same++;
    if (same == own->count) return i;
  }
  return -1;
}

bool suite_add(struct suite *suite, struct slice cases, const char *purpose_format, ...) {
  cases.count = MIN(cases.count, cases_per_file(suite->puzzle, 0));
  if (suite->count == MAX_SUITE_FILES || !cases.count || suite_find(suite, cases) >= 0) return true;
  struct suite_file *file = &suite->files[suite->count];
  *file = (struct suite_file){0};
  if (!batch_add(&file->cases, cases)) {
    batch_free(&file->cases);
    return false;
  }
  va_list arguments;
  va_start(arguments, purpose_format);
  vsnprintf(file->purpose, sizeof file->purpose, purpose_format, arguments);
  va_end(arguments);
  suite->count++;
  return true;
}

void suite_remove(struct suite *suite, int index) {
  struct suite_file *file = &suite->files[index];
  batch_free(&file->cases);
  memmove(file, file + 1, (size_t)(--suite->count - index) * sizeof *file);
}

double suite_file_seconds(const struct suite_file *file, struct limits limits) {
  if (limits.file_seconds > 0) return limits.file_seconds;
  struct point largest = file->cases.cases->c.puzzle->layout.largest;
  int64_t board = (int64_t)largest.x * largest.y, area = 0;
  for (size_t i = 0; i < file->cases.count; i++) area += case_area(&file->cases.cases[i].c);
  int64_t boards = (area + board - 1) / board;
  return limits.seconds * (double)boards;
}

void suite_free(struct suite *suite) {
  for (int i = 0; i < suite->count; i++) batch_free(&suite->files[i].cases);
  text_free(&suite->unexposed);
  *suite = (struct suite){0};
}
