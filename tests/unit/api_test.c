// The public header, as a user of the library meets it.
#include "support.h"

#include "rollmaze.h"

static const char two_rides[] = "1 6\nS....T\n1 3\nS#T\n1 3\nS.\n";

static void cases_come_in_turn_and_then_the_error(void **unused) {
  (void)unused;
  rollmaze_reader *reader = rollmaze_reader_from_memory(two_rides, strlen(two_rides), NULL);
  rollmaze_solver *solver = rollmaze_solver_new(NULL, NULL);
  const rollmaze_case *c;
  const char *path;
  int64_t steps;

  assert_int_equal(rollmaze_read(reader, &c), ROLLMAZE_OK);
  assert_string_equal(rollmaze_case_puzzle(c), "monocycle");
  assert_int_equal(rollmaze_solve(solver, c, &steps, &path), ROLLMAZE_OK);
  assert_int_equal(steps, 6);
  assert_string_equal(path, "RFFFFF");

  assert_int_equal(rollmaze_read(reader, &c), ROLLMAZE_OK);
  assert_int_equal(rollmaze_solve(solver, c, &steps, &path), ROLLMAZE_OK);
  assert_int_equal(steps, ROLLMAZE_UNREACHABLE);
  assert_null(path);

  assert_int_equal(rollmaze_read(reader, &c), ROLLMAZE_BAD_INPUT);
  assert_int_equal(rollmaze_read(reader, &c), ROLLMAZE_BAD_INPUT);
  const rollmaze_error *error = rollmaze_reader_error(reader);
  assert_int_equal(rollmaze_error_line(error), 6);
  assert_int_equal(rollmaze_error_column(error), 3);
  assert_non_null(strstr(rollmaze_error_message(error), "case 3: row 1 is too short"));
  rollmaze_solver_free(solver);
  rollmaze_reader_free(reader);
}

static void unknown_names_are_errors(void **unused) {
  (void)unused;
  const rollmaze_case *c;
  int64_t steps;
  rollmaze_reader *reader = rollmaze_reader_from_memory(two_rides, strlen(two_rides), "tricycle");
  assert_int_equal(rollmaze_read(reader, &c), ROLLMAZE_UNSUPPORTED);
  rollmaze_reader_free(reader);

  reader = rollmaze_reader_from_memory(two_rides, strlen(two_rides), "monocycle");
  assert_int_equal(rollmaze_read(reader, &c), ROLLMAZE_OK);
  rollmaze_solver *solvers[] = {rollmaze_solver_new("odd", NULL), rollmaze_solver_new(NULL, "odd")};
  for (size_t i = 0; i < COUNT_OF(solvers); i++) {
    assert_int_equal(rollmaze_solve(solvers[i], c, &steps, NULL), ROLLMAZE_UNSUPPORTED);
    assert_non_null(strstr(rollmaze_error_message(rollmaze_solver_error(solvers[i])), "'odd'"));
    rollmaze_solver_free(solvers[i]);
  }
  rollmaze_reader_free(reader);
}

static ptrdiff_t give_then_fail(void *context, void *buffer, size_t size) {
  const char **rest = context;
  if (!**rest || !size) return -1;
  *(char *)buffer = *(*rest)++;
  return 1;
}

static void a_failed_read_is_never_taken_for_the_end(void **unused) {
  (void)unused;
  const char *rest = "1 2\nST\n1 2\nTS\n";
  const rollmaze_case *c;
  rollmaze_reader *reader = rollmaze_reader_from_callback(give_then_fail, &rest, NULL);
  assert_int_equal(rollmaze_read(reader, &c), ROLLMAZE_OK);
  assert_int_equal(rollmaze_read(reader, &c), ROLLMAZE_READ_FAILED);
  assert_null(c);
  rollmaze_reader_free(reader);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(cases_come_in_turn_and_then_the_error),
      cmocka_unit_test(unknown_names_are_errors),
      cmocka_unit_test(a_failed_read_is_never_taken_for_the_end),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
