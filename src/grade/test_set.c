#include "grade/test_set.h"

#include "format/reader.h"
#include "os/file.h"
#include "os/memory.h"

const char *const test_kind_names[TEST_KINDS] = {"small", "edge", "large"};

static struct path path_of(const struct test_set *set, size_t index) {
  return path_format("%s/test-%zu.in", set->folder, index);
}

enum status test_set_add(struct test_set *set, const char *name, const char *purpose,
                         bool is_tricky, struct slice cases, struct rollmaze_error *error) {
  set->tests = reallocate(set->tests, set->count + 1, sizeof *set->tests);
  struct test *test = &set->tests[set->count++];
  *test = (struct test){.name = copy_string(name),
                        .purpose = copy_string(purpose),
                        .cases = cases.count,
                        .answers = allocate(cases.count, sizeof *test->answers)};
  bool is_degenerate = true;
  for (size_t i = 0; i < cases.count; i++) {
    const struct rollmaze_case *c = &cases.cases[i].c;
    test->answers[i] = cases.cases[i].cost;
    test->largest_area = MAX(test->largest_area, case_area(c));
    is_degenerate &=
        MIN(c->grid.width, c->grid.height) == 1 || test->answers[i] == ROLLMAZE_UNREACHABLE;
  }
  test->is_edge = is_tricky || is_degenerate;
  set->largest_area = MAX(set->largest_area, test->largest_area);

  SCOPED(text) input = {0};
  slice_write(cases, &input);
  test->bytes = input.size;
  digest_string(name, &set->digest);
  digest_bytes(input.bytes, input.size, &set->digest);
  digest_bytes(test->answers, cases.count * sizeof *test->answers, &set->digest);
  int errnum = file_create(path_of(set, set->count - 1).text, &input);
  return status_from_errno(errnum, "write in", set->folder, error);
}

bool test_set_finds_large(const struct test_set *set, int area) {
  enum { TIMES_SMALLER = 4 };
  return (int64_t)area * TIMES_SMALLER >= set->largest_area;
}

enum test_kind test_kind(const struct test_set *set, size_t index) {
  const struct test *test = &set->tests[index];
  for (enum test_kind kind = 0; kind < TEST_KINDS; kind++)
    if (path_below(test->name, test_kind_names[kind])) return kind;
  if (test_set_finds_large(set, test->largest_area)) return LARGE_TEST;
  return test->is_edge ? EDGE_TEST : SMALL_TEST;
}

size_t test_after(const struct test_set *set, size_t last) {
  const struct test *tests = set->tests;
  size_t next = NO_TEST;
  for (size_t i = 0; i < set->count; i++) {
    bool is_later =
        last == NO_TEST ||
        (tests[i].bytes == tests[last].bytes ? i > last : tests[i].bytes > tests[last].bytes);
    if (is_later && (next == NO_TEST || tests[i].bytes < tests[next].bytes)) next = i;
  }
  return next;
}

enum status test_set_load(const struct test_set *set, size_t index, struct batch *batch,
                          struct rollmaze_error *error) {
  const struct test *test = &set->tests[index];
  const struct path path = path_of(set, index);
  SCOPED(text) input = {0};
  batch_clear(batch);
  TRY(status_from_errno(file_load(path.text, test->bytes, &input), "read", path.text, error));
  struct rollmaze_reader *reader = reader_new(
      &(struct reader_options){.puzzle = set->puzzle, .bytes = input.bytes, .size = input.size});
  for (; !reader_next(reader, &batch_reserve(batch)->c); batch->count++)
    batch->cases[batch->count].origin = (struct origin){.number = batch->count + 1};
  const enum status status = error_copy(error, reader_error(reader));
  reader_free(reader);
  if (status != STATUS_END) return status;
  if (batch->count != test->cases)
    return error_set(error, STATUS_SYSTEM_FAILED, "%.200s has been changed", path.text);
  for (size_t i = 0; i < batch->count; i++) batch->cases[i].cost = test->answers[i];
  return STATUS_OK;
}

void test_set_free(struct test_set *set) {
  for (size_t i = 0; i < set->count; i++) {
    free(set->tests[i].name);
    free(set->tests[i].purpose);
    free(set->tests[i].answers);
  }
  free(set->tests);
}
