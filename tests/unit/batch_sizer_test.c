// The batch sizer, fed by a model of a program whose time and memory are sums. No clock is read.
#include "support.h"

#include "judge/batch_sizer.h"
#include "loader/catalogue.h"

enum { MIB = 1 << 20, ROUNDS = 30 };

static const struct limits limits = {.seconds = 2, .memory_mib = 512};

struct model {
  double startup, per_case;
  uint64_t leak_per_case;
};

// The sizer looks only at the sizes of the grids, so they have no squares.
static struct slice boards(size_t count, int side) {
  static struct test_case cases[MAX_BATCH_CASES];
  assert_in_range(count, 1, MAX_BATCH_CASES);
  struct rollmaze_case board = {.puzzle = puzzle_named("cube"),
                                .grid = {.width = side, .height = side}};
  for (size_t i = 0; i < count; i++) cases[i].c = board;
  return (struct slice){cases, count};
}

static struct outcome outcome_of(struct model model, size_t count) {
  return (struct outcome){.seconds = model.startup + model.per_case * (double)count,
                          .peak_bytes = MIB + model.leak_per_case * count};
}

// No batch that the sizer chooses may break a limit, or the timeout that it gave that batch.
static void run_batches(struct batch_sizer *sizer, struct model model, int rounds) {
  while (rounds-- > 0) {
    struct slice slice = boards(sizer->size, 5);
    struct outcome outcome = outcome_of(model, slice.count);
    assert_true(outcome.seconds < sizer_timeout(sizer, slice));
    assert_true(sizer_timeout(sizer, slice) <= limits.seconds);
    assert_true(outcome.peak_bytes < limits.memory_mib * MIB);
    sizer_update(sizer, slice, &outcome);
  }
}

static struct batch_sizer settled_on(struct model model) {
  struct batch_sizer sizer = sizer_start(puzzle_named("cube"), limits);
  run_batches(&sizer, model, ROUNDS);
  return sizer;
}

static void a_fast_program_grows_from_two_cases_to_the_most(void **state) {
  (void)state;
  struct batch_sizer sizer = sizer_start(puzzle_named("cube"), limits);
  for (size_t size = 2; size <= MAX_BATCH_CASES; size *= 4) {
    assert_int_equal(sizer.size, size);
    run_batches(&sizer, (struct model){.startup = 1e-3, .per_case = 1e-6}, 1);
  }
  assert_int_equal(sizer.size, MAX_BATCH_CASES);
}

static void a_slow_program_gets_about_a_tenth_of_a_second(void **state) {
  (void)state;
  assert_in_range(settled_on((struct model){.startup = 1e-3, .per_case = 1e-3}).size, 80, 125);
}

static void a_slow_start_is_hidden_by_larger_batches(void **state) {
  (void)state;
  size_t size = settled_on((struct model){.startup = 0.2, .per_case = 1e-3}).size;
  assert_in_range(size, 400, 900); // twice the start at least, and half the time left at most
}

static void a_leak_keeps_batches_to_half_the_memory(void **state) {
  (void)state;
  struct model model = {.startup = 1e-3, .per_case = 1e-6, .leak_per_case = MIB};
  assert_in_range(settled_on(model).size, 200, 260);
}

static void a_broken_limit_halves_the_size_for_a_while(void **state) {
  (void)state;
  struct model model = {.startup = 1e-3, .per_case = 1e-6};
  struct batch_sizer sizer = settled_on(model);
  sizer_back_off(&sizer, 1000);
  assert_int_equal(sizer.size, 500);
  run_batches(&sizer, model, 1);
  assert_in_range(sizer.size, 501, 600);
  run_batches(&sizer, model, 100);
  assert_int_equal(sizer.size, MAX_BATCH_CASES);
}

static void larger_boards_fill_a_batch_sooner_and_get_longer(void **state) {
  (void)state;
  struct batch_sizer sizer = settled_on((struct model){.startup = 1e-3, .per_case = 1e-3});
  size_t small = grid_bits(&boards(1, 5).cases->c.grid),
         large = grid_bits(&boards(1, 50).cases->c.grid);
  assert_false(sizer_is_full(&sizer, 10, 10 * small));
  assert_true(sizer_is_full(&sizer, 10, 10 * large));
  assert_true(sizer_is_full(&sizer, sizer.size, sizer.size * small));
  double short_timeout = sizer_timeout(&sizer, boards(10, 5));
  assert_true(sizer_timeout(&sizer, boards(10, 50)) > 10 * short_timeout);
}

static void a_size_that_the_user_chose_stays(void **state) {
  (void)state;
  struct limits chosen = limits;
  chosen.batch = 300;
  struct batch_sizer sizer = sizer_start(puzzle_named("cube"), chosen);
  assert_int_equal(sizer.size, 300);
  run_batches(&sizer, (struct model){.startup = 1e-3, .per_case = 1e-3}, ROUNDS);
  assert_int_equal(sizer.size, 300);
  assert_false(sizer_is_full(&sizer, 299, MAX_BATCH_BYTES));
}

static void a_batch_never_holds_more_than_a_file_may(void **state) {
  (void)state;
  struct puzzle puzzle = *puzzle_named("cube");
  for (puzzle.most_cases = 1; puzzle.most_cases <= 100; puzzle.most_cases *= 10)
    for (struct limits chosen = limits; chosen.batch <= 500; chosen.batch += 500) {
      struct batch_sizer sizer = sizer_start(&puzzle, chosen);
      assert_in_range(sizer.size, 1, puzzle.most_cases);
      run_batches(&sizer, (struct model){.startup = 1e-3, .per_case = 1e-6}, ROUNDS);
      assert_int_equal(sizer.size, puzzle.most_cases);
    }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_batch_never_holds_more_than_a_file_may),
      cmocka_unit_test(a_fast_program_grows_from_two_cases_to_the_most),
      cmocka_unit_test(a_slow_program_gets_about_a_tenth_of_a_second),
      cmocka_unit_test(a_slow_start_is_hidden_by_larger_batches),
      cmocka_unit_test(a_leak_keeps_batches_to_half_the_memory),
      cmocka_unit_test(a_broken_limit_halves_the_size_for_a_while),
      cmocka_unit_test(larger_boards_fill_a_batch_sooner_and_get_longer),
      cmocka_unit_test(a_size_that_the_user_chose_stays),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
