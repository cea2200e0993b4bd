// The monocycle's detour search by itself. In the engine, the wave would hide one that always gave
// up.
#include "support.h"

#include "gen/gen.h"
#include "loader/catalogue.h"
#include "puzzles/monocycle/detour.h"
#include "puzzles/monocycle/tour.h"

enum { GAVE_UP = ROLLMAZE_UNREACHABLE };

static bool search_by_detours_alone(void *rows, struct leg *leg) {
  bool is_answered = detour_search(rows, leg);
  assert_int_equal(is_answered, leg_is_done(leg));
  return true;
}

static int64_t solve_by_detours(const struct rollmaze_case *c) {
  uint32_t rows[TILE_SIDE];
  struct leg leg;
  cut_rows(rows, free_squares(c), (struct point){0, 0});
  return tour(c, search_by_detours_alone, rows, &leg);
}

static void assert_detours_give(const char *slashed, int64_t expected) {
  struct rollmaze_case c = case_from(slashed);
  assert_int_equal(solve_by_detours(&c), expected);
  case_free(&c);
}

static void most_open_grids_are_answered_as_the_reference_does(void **unused) {
  (void)unused;
  enum { CASES = 200 };
  const struct gen_options options = {
      .family = "scatter", .smallest = {5, 5}, .largest = {32, 32}, .density = 10};
  struct solver solver = {0};
  struct rollmaze_case c = {0};
  struct generator *generator = generator_new(puzzle_named("monocycle"), &options, &solver.error);
  assert_non_null(generator);
  int answered = 0;
  for (uint64_t number = 1; number <= CASES; number++) {
    assert_int_equal(generator_make(generator, number, &c, &solver.error), ROLLMAZE_OK);
    assert_true(is_mostly_open(&c.grid));
    int64_t steps = solve_by_detours(&c);
    if (steps == GAVE_UP) continue;
    assert_int_equal(steps, reference_engine.count_steps(&solver, &c, ISA_PORTABLE));
    answered++;
  }
  assert_in_range(answered, CASES * 3 / 4, CASES);
  generator_free(generator);
  case_free(&c);
  solver_free(&solver);
}

// The example of docs/engines.md: four steps east and one back, with a turn and a U-turn.
static void a_ride_may_pass_its_target_and_come_back(void **unused) {
  (void)unused;
  assert_detours_give("1 5/S..T./0 0", 5 + 3);
}

// A staircase from the bottom left. Each has 15 steps, and turns at every corner.
static void twelve_turns_are_answered_and_thirteen_are_not(void **unused) {
  (void)unused;
  assert_detours_give("10 7/######T/######./######./#####../####..#/###..##/##..###/#..####/"
                      "..#####/S######/0 0",
                      15 + 12);
  assert_detours_give("8 9/######..T/#####..##/####..###/###..####/##..#####/#..######/"
                      "..#######/S########/0 0",
                      GAVE_UP);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(most_open_grids_are_answered_as_the_reference_does),
      cmocka_unit_test(a_ride_may_pass_its_target_and_come_back),
      cmocka_unit_test(twelve_turns_are_answered_and_thirteen_are_not),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
