#include "suite/choose.h"

#include "suite/cover.h"
#include "suite/extremes.h"

static void add_example(struct sampler *sampler, struct suite *suite) {
  SCOPED(batch) cases = {0};
  sample_text(sampler, suite->puzzle->description->examples[0].input, &cases);
  suite_add(suite, slice_of(&cases), "the puzzle's own example");
  if (suite->count) suite->files[0].is_example = true;
}

static int largest_case(const struct suite_file *file) {
  int area = 0;
  for (size_t i = 0; i < file->cases.count; i++)
    area = MAX(area, case_area(&file->cases.cases[i].c));
  return file->is_example ? 0 : area;
}

// A judge stops at the first failure, which is then as small as it can be. The sort is stable.
static void sort_by_size(struct suite *suite) {
  for (int i = 1; i < suite->count; i++) {
    struct suite_file file = suite->files[i];
    int place = i;
    for (; place && largest_case(&suite->files[place - 1]) > largest_case(&file); place--)
      suite->files[place] = suite->files[place - 1];
    suite->files[place] = file;
  }
}

enum status choose_suite(const struct puzzle *puzzle, struct suite *suite,
                         struct rollmaze_error *error) {
  SCOPED(sampler) sampler = {.puzzle = puzzle, .error = error, .attempts = FEW_ATTEMPTS};
  suite->puzzle = puzzle;
  add_example(&sampler, suite);
  add_extreme_files(&sampler, suite);
  add_sequence_files(&sampler, suite);
  add_covering_files(&sampler, suite);
  sort_by_size(suite);
  if (sampler.status || suite->count) return sampler.status;
  return error_set(error, STATUS_UNSUPPORTED,
                   "found no case of the puzzle '%s' within its own limits", puzzle->name);
}
