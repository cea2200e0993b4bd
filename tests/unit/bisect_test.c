// Bisection finds a fault that is planted in a fake subject. The subject adds up the time that it
// would take, so no clock is read.
#include "support.h"

#include "judge/bisect.h"
#include "loader/catalogue.h"

enum { CASES = 64, HALVINGS = 6 };

static struct test_case cases[CASES];
static const struct slice all = {cases, CASES};

// A case is known by its index in `cases`.
struct fake {
  struct subject subject;
  enum verdict verdict; // of the culprit; 0 for no fault
  size_t culprit;
  bool needs_earlier; // the fault shows only if case `earlier` is in the same run
  size_t earlier;
  bool fails_once;
  double seconds_per_case;
  size_t memory_for; // how many cases fit in the memory limit; 0 for any number
  int runs;
};

static enum status run(struct subject *subject, struct run_request request, struct outcome *outcome,
                       struct rollmaze_error *error) {
  (void)error;
  struct fake *fake = (struct fake *)subject;
  size_t first = (size_t)(request.slice.cases - cases), count = request.slice.count;
  assert_true(count > 0 && first + count <= CASES);
  bool fails = first <= fake->culprit && fake->culprit < first + count &&
               (!fake->needs_earlier || first <= fake->earlier) &&
               !(fake->fails_once && fake->runs);
  fake->runs++;
  outcome->verdicts = fails ? fake->verdict : 0;
  outcome->seconds = fake->seconds_per_case * (double)count;
  if (fake->memory_for && count > fake->memory_for) outcome->verdicts = MEMORY_LIMIT;
  if (outcome->seconds > request.seconds) outcome->verdicts = TIME_LIMIT;
  if (outcome->verdicts == TIME_LIMIT) outcome->seconds = request.seconds;
  for (size_t i = 0; i < count && outcome->verdicts == WRONG_ANSWER; i++)
    outcome_mark(outcome, first + i == fake->culprit);
  return STATUS_OK;
}

// Makes the first run, of all the cases, which must fail.
static struct tester start(struct fake *fake) {
  fake->subject.run = run;
  for (size_t i = 0; i < CASES; i++) cases[i].c.puzzle = puzzle_named("cube");
  static struct rollmaze_error error;
  struct tester tester = {
      .error = &error,
      .subject = &fake->subject,
      .sizer = sizer_start(puzzle_named("cube"), (struct limits){.seconds = 2, .memory_mib = 512})};
  assert_int_equal(tester_run(&tester, all), STATUS_OK);
  assert_true(last_run_showed(&tester, FATAL));
  return tester;
}

static struct isolation isolate_in(struct fake *fake) {
  struct tester tester = start(fake);
  struct isolation found;
  assert_int_equal(isolate(&tester, all, FATAL, &found), STATUS_OK);
  if (found.is_fault) assert_int_equal(tester.failed.verdicts, fake->verdict);
  tester_free(&tester);
  return found;
}

static void assert_found_alone(enum verdict verdict, int most_runs) {
  for (size_t culprit = 0; culprit < CASES; culprit++) {
    struct fake fake = {.verdict = verdict, .culprit = culprit};
    struct isolation found = isolate_in(&fake);
    assert_true(found.is_fault && !found.is_flaky);
    assert_int_equal(found.culprit, culprit);
    assert_int_equal(found.start, culprit);
    assert_int_equal(found.end, culprit + 1);
    assert_in_range(fake.runs, 2, most_runs);
  }
}

static void a_crash_or_a_hang_is_found_by_halving(void **state) {
  (void)state;
  assert_found_alone(CRASH, 1 + HALVINGS + 1);
  assert_found_alone(TIME_LIMIT, 1 + HALVINGS + 1);
}

static void a_wrong_answer_is_found_from_the_output(void **state) {
  (void)state;
  assert_found_alone(WRONG_ANSWER, 2);
}

static void a_fault_keeps_the_earlier_case_that_it_needs(void **state) {
  (void)state;
  static const enum verdict verdicts[] = {WRONG_ANSWER, CRASH};
  for (size_t i = 0; i < COUNT_OF(verdicts); i++)
    for (size_t culprit = 1; culprit < CASES; culprit++)
      for (size_t earlier = 0; earlier < culprit; earlier++) {
        struct isolation found = isolate_in(&(struct fake){
            .verdict = verdicts[i], .culprit = culprit, .needs_earlier = true, .earlier = earlier});
        assert_true(found.is_fault && !found.is_flaky && found.start <= earlier);
        assert_int_equal(found.culprit, culprit);
        assert_int_equal(found.end, culprit + 1);
      }
}

static void a_fault_that_does_not_recur_is_flaky(void **state) {
  (void)state;
  struct isolation found =
      isolate_in(&(struct fake){.verdict = WRONG_ANSWER, .culprit = 41, .fails_once = true});
  assert_true(found.is_fault && found.is_flaky);
  assert_int_equal(found.culprit, 41);
}

static void a_batch_that_is_only_too_large_is_no_fault(void **state) {
  (void)state;
  assert_false(isolate_in(&(struct fake){.seconds_per_case = 0.1}).is_fault);
  assert_false(isolate_in(&(struct fake){.memory_for = 20}).is_fault);
}

static void groups_are_not_split(void **state) {
  (void)state;
  enum { GROUP = 4 };
  static const enum verdict verdicts[] = {WRONG_ANSWER, CRASH};
  for (size_t i = 0; i < COUNT_OF(verdicts); i++)
    for (size_t culprit = 0; culprit < CASES; culprit++) {
      struct fake fake = {.verdict = verdicts[i], .culprit = culprit};
      struct tester tester = start(&fake);
      struct bisection bisection;
      assert_int_equal(bisect(&tester, all, GROUP, FATAL, &bisection), STATUS_OK);
      assert_int_equal(bisection.suspect, culprit - culprit % GROUP);
      tester_free(&tester);
    }
}

static struct isolation isolate_hang_in(struct fake *fake) {
  struct tester tester = start(fake);
  struct isolation found;
  assert_int_equal(isolate_hang(&tester, all, 3, &found), STATUS_OK);
  tester_free(&tester);
  return found;
}

static void a_file_that_hangs_differs_from_one_that_is_slow(void **state) {
  (void)state;
  struct isolation found = isolate_hang_in(
      &(struct fake){.verdict = TIME_LIMIT, .culprit = 41, .needs_earlier = true, .earlier = 3});
  assert_true(found.is_fault);
  assert_int_equal(found.culprit, 41);
  assert_false(isolate_hang_in(&(struct fake){.seconds_per_case = 0.1}).is_fault);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_crash_or_a_hang_is_found_by_halving),
      cmocka_unit_test(a_wrong_answer_is_found_from_the_output),
      cmocka_unit_test(a_fault_keeps_the_earlier_case_that_it_needs),
      cmocka_unit_test(a_fault_that_does_not_recur_is_flaky),
      cmocka_unit_test(a_batch_that_is_only_too_large_is_no_fault),
      cmocka_unit_test(groups_are_not_split),
      cmocka_unit_test(a_file_that_hangs_differs_from_one_that_is_slow),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
