// The cube's detour search by itself. In the engine, the wave would hide one that always gave up.
#include "support.h"

#include "gen/gen.h"
#include "loader/catalogue.h"
#include "puzzles/cube/detour.h"

struct attempt {
  struct diagonal_grid diagonals[2];
  bool gave_up;
};

static bool search_by_detours_alone(void *context, struct leg *leg) {
  struct attempt *attempt = context;
  attempt->gave_up |= !detour_search(attempt->diagonals, leg);
  return true;
}

// False if the search gave up on a leg.
static bool solve_by_detours(const struct rollmaze_case *c, int64_t *steps) {
  uint32_t rows[TILE_SIDE];
  struct attempt attempt = {.gave_up = false};
  struct leg legs[COLOURS];
  cut_rows(rows, white_squares(c), (struct point){0, 0});
  shear(&attempt.diagonals[false], rows, false);
  shear(&attempt.diagonals[true], rows, true);
  *steps = tour(c, search_by_detours_alone, &attempt, legs);
  return !attempt.gave_up;
}

static void most_open_grids_are_answered_as_the_reference_does(void **unused) {
  (void)unused;
  enum { CASES = 40 };
  const struct gen_options options = {
      .family = "scatter", .smallest = {12, 12}, .largest = {32, 32}, .density = 5};
  struct solver solver = {0};
  struct rollmaze_case c = {0};
  struct generator *generator = generator_new(puzzle_named("cube"), &options, &solver.error);
  assert_non_null(generator);
  int answered = 0;
  for (uint64_t number = 1; number <= CASES; number++) {
    int64_t steps;
    assert_int_equal(generator_make(generator, number, &c, &solver.error), ROLLMAZE_OK);
    assert_true(is_mostly_open(&c.grid));
    if (!solve_by_detours(&c, &steps)) continue;
    assert_int_equal(steps, reference_engine.count_steps(&solver, &c, ISA_PORTABLE));
    answered++;
  }
  assert_in_range(answered, CASES / 2, CASES);
  generator_free(generator);
  case_free(&c);
  solver_free(&solver);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(most_open_grids_are_answered_as_the_reference_does),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
