#include "cli/grade_tests.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>

#include "base/phrase.h"
#include "cases/sampler.h"
#include "cli/input.h"
#include "cli/output.h"
#include "cli/progress_bar.h"
#include "judge/batch_sizer.h"
#include "judge/compare.h"
#include "os/file.h"
#include "os/string_list.h"
#include "suite/choose.h"

enum { MAX_ANSWER_FILE_BYTES = 1 << 28 };

// Every test starts the program again, which in some languages takes longer than its cases. So
// there are few tests, with many cases each.
enum { SWEEP_CASES = 200, CASES_PER_TEST = 200, FEW_CASES = 8, MOST_SWEEP_TESTS = 20 };

// ---- From a folder ----

// `input` is the path of the .in file.
static int check_answers(const char *input, struct slice cases, enum spacing spacing) {
  const struct path path = path_format("%.*s.ans", (int)(strlen(input) - strlen(".in")), input);
  SCOPED(outcome) outcome = {0};
  size_t wrong = 0;
  int errnum = file_load(path.text, MAX_ANSWER_FILE_BYTES, &outcome.output);
  if (!errnum) compare_output(cases, spacing, &outcome);
  int status = EXIT_OK;
  if (errnum && errnum != ENOENT) {
    status = print_unreadable(path.text, errnum);
  } else if (outcome.verdicts & WRONG_ANSWER) {
    outcome_blames(&outcome, &wrong);
    status = fail_with(EXIT_BAD_INPUT,
                       "%s has a wrong answer for case %zu, as 'rollmaze solve' will show; "
                       "correct the file, or remove it",
                       path.text, wrong + 1);
  } else if (outcome.verdicts) {
    print_message("%s: warning: %s; programs are held to the puzzle's own spacing, unless you give "
                  "--spacing any",
                  path.text, outcome.detail);
  }
  return status;
}

static int add_file(struct test_set *set, const char *path, const char *name,
                    enum spacing spacing) {
  SCOPED(batch) batch = {0};
  struct rollmaze_error error;
  TRY(read_solved_cases(set->puzzle, path, &batch));
  TRY(check_answers(path, slice_of(&batch), spacing));
  return print_status(test_set_add(set, name, "", false, slice_of(&batch), &error), &error, NULL);
}

// A test's name is its path without the first `prefix` bytes.
// NOLINTNEXTLINE(misc-no-recursion): it follows no link to a folder
static int add_tree(struct test_set *set, const char *folder, size_t prefix, enum spacing spacing) {
  SCOPED(strings) names = {0};
  int errnum = strings_add_folder(&names, folder);
  if (errnum) return print_unreadable(folder, errnum);
  FOR_EACH (name, names) {
    if (**name == '.') continue;
    const struct path path = path_format("%s%s%s", folder, *path_name(folder) ? "/" : "", *name);
    if (!path_fits(&path)) return print_unreadable(path.text, ENAMETOOLONG);
    struct stat file;
    if (lstat(path.text, &file) == 0 && S_ISDIR(file.st_mode))
      TRY(add_tree(set, path.text, prefix, spacing));
    else if (has_extension_in(path.text, ".in "))
      TRY(add_file(set, path.text, path.text + prefix, spacing));
  }
  return EXIT_OK;
}

int add_tests_from_folder(struct test_set *set, const char *folder, enum spacing spacing) {
  TRY(add_tree(set, folder, strlen(folder) + (*path_name(folder) != '\0'), spacing));
  if (set->count) return EXIT_OK;
  return fail_with(EXIT_BAD_INPUT, "%s holds no .in file", folder);
}

// ---- Generated ----

static bool is_allowed(const struct test_case *test, const struct gen_options *options) {
  struct point size = {test->c.grid.width, test->c.grid.height};
  if (options->solvable && test->cost == ROLLMAZE_UNREACHABLE) return false;
  return !options->largest.x || (size.x >= options->smallest.x && size.y >= options->smallest.y &&
                                 size.x <= options->largest.x && size.y <= options->largest.y);
}

// Adds the cases as a test, if there are any, and empties the batch.
static enum status flush_test(struct test_set *set, struct batch *batch, const char *purpose,
                              bool is_tricky, struct rollmaze_error *error) {
  if (!batch->count) return STATUS_OK;
  enum status status = test_set_add(set, phrase("test %zu", set->count + 1).text, purpose,
                                    is_tricky, slice_of(batch), error);
  batch_clear(batch);
  return status;
}

static void take_allowed(struct batch *batch, struct slice cases,
                         const struct gen_options *options) {
  for (size_t i = 0; i < cases.count; i++)
    if (is_allowed(&cases.cases[i], options)) batch_add(batch, subslice(cases, i, i + 1));
}

static bool is_short(const struct suite_file *file) {
  return file->cases.count < FEW_CASES && !file->is_example;
}

// The files of one case share a test, and the other short ones another, if a file may hold them.
static enum status add_suite_files(struct test_set *set, const struct suite *suite,
                                   const struct gen_options *options,
                                   struct rollmaze_error *error) {
  const struct suite_file *end = suite->files + suite->count;
  size_t short_cases = 0;
  for (const struct suite_file *file = suite->files; file < end; file++)
    if (is_short(file)) short_cases += file->cases.count;
  bool joins = cases_per_file(set->puzzle, short_cases) == short_cases;
  SCOPED(batch) own = {0}, several = {0}, singles = {0};
  enum status status = STATUS_OK;
  for (const struct suite_file *file = suite->files; file < end && !status; file++) {
    struct batch *batch = !joins || !is_short(file) ? &own
                          : file->cases.count > 1   ? &several
                                                    : &singles;
    take_allowed(batch, slice_of(&file->cases), options);
    status = flush_test(set, &own, file->purpose, !file->is_example, error);
  }
  if (!status)
    status = flush_test(set, &several, "hard cases, and those for known mistakes", true, error);
  if (!status)
    status = flush_test(set, &singles, "the extremes and other single cases", true, error);
  return status;
}

static enum status add_suite(struct test_set *set, const struct gen_options *options,
                             struct rollmaze_error *error) {
  SCOPED(suite) suite = {0};
  struct progress_bar bar = {0};
  bar_show(&bar, 0, "choosing the tests");
  enum status status = choose_suite(set->puzzle, &suite, error);
  bar_clear(&bar);
  if (!status) status = add_suite_files(set, &suite, options, error);
  return status;
}

// Takes the next cases out of the sample. Small and large boards make separate tests, so that a
// slow program gets the credit for the former.
static void add_sweep_tests(struct test_set *set, struct sampler *sampler, struct sample *sample) {
  struct batch all = {0}, parts[2] = {{0}};
  sample_generated(sampler, *sample, &all);
  for (size_t i = 0; i < all.count; i++)
    batch_add(&parts[test_set_finds_large(set, case_area(&all.cases[i].c))],
              subslice(slice_of(&all), i, i + 1));
  for (int is_large = 0; is_large < 2; is_large++) {
    SCOPED(text) purpose = {0};
    if (parts[is_large].count < all.count)
      text_printf(&purpose, "the %s boards among ", is_large ? "large" : "small");
    text_printf(&purpose, "case%s %" PRIu64, plural(all.count), sample->skipped + 1);
    if (all.count > 1) text_printf(&purpose, " to %" PRIu64, sample->skipped + all.count);
    text_add_string(&purpose, " of the sweep");
    if (!sampler->status)
      sampler->status = flush_test(set, &parts[is_large], purpose.bytes, false, sampler->error);
    batch_free(&parts[is_large]);
  }
  sample->skipped += all.count;
  sample->count -= all.count;
  batch_free(&all);
}

int add_generated_tests(struct test_set *set, const struct gen_settings *gen) {
  struct rollmaze_error error = {0};
  SCOPED(sampler) sampler = {.puzzle = set->puzzle, .error = &error, .is_strict = true};
  size_t per_test = cases_per_file(set->puzzle, CASES_PER_TEST);
  struct sample sample = {.options = &gen->options,
                          .skipped = gen->first - 1,
                          .count = gen->count ? gen->count
                                              : MIN(SWEEP_CASES, MOST_SWEEP_TESTS * per_test),
                          .most_kept = per_test,
                          .most_bytes = MAX_BATCH_BYTES};
  // Options that make no sense are refused before the slow work.
  generator_free(sampler_open_generator(&sampler, &gen->options));
  const char *bad_map = error.place.line ? gen->options.map : NULL;
  if (!sampler.status) sampler.status = add_suite(set, &gen->options, &error);
  while (sample.count && !sampler.status) add_sweep_tests(set, &sampler, &sample);
  return print_status(sampler.status, &error, bad_map);
}
