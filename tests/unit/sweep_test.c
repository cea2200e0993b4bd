// The check of the engines finds engines that are wrong on purpose, from the first run to the
// files.
#include "support.h"

#include "cli/diff_view.h"
#include "loader/catalogue.h"
#include "os/file.h"
#include "sweep/run.h"

static const struct puzzle *sound;
static struct puzzle copy; // of it, with a faulty engine in front
static struct engine faulty;

// What that engine does when it is asked for a cost, and for a path. The second is optional.
typedef int64_t search_fn(struct solver *solver, const struct rollmaze_case *c, enum isa isa);
static struct searches { search_fn *find_cost, *find_path; } planted;

static int64_t right_steps(struct solver *solver, const struct rollmaze_case *c, enum isa isa) {
  return sound->extras.engines[0]->solve(solver, c, isa, false);
}

static int64_t right_path(struct solver *solver, const struct rollmaze_case *c, enum isa isa) {
  return sound->extras.engines[0]->solve(solver, c, isa, true);
}

static int64_t long_by_one(struct solver *solver, const struct rollmaze_case *c, enum isa isa) {
  int64_t cost = right_steps(solver, c, isa);
  return cost + (cost > 0 && c->grid.width > 3 && isa == isa_best());
}

static int64_t path_astray(struct solver *solver, const struct rollmaze_case *c, enum isa isa) {
  int64_t cost = reference_engine.solve(solver, c, isa, true);
  if (cost > 0) solver->path.bytes[cost - 1] = 'L';
  return cost;
}

// These three are right on the case that the tests give them, and wrong on one variant of it.
static const char given[] = "1 4/S..T/0 0";

static int64_t wrong_in_border(struct solver *solver, const struct rollmaze_case *c, enum isa isa) {
  return right_steps(solver, c, isa) + (c->grid.height > 1);
}

static int64_t wrong_in_mirror(struct solver *solver, const struct rollmaze_case *c, enum isa isa) {
  return right_steps(solver, c, isa) + (c->marks[START].x == 3);
}

static int64_t wrong_with_wall(struct solver *solver, const struct rollmaze_case *c, enum isa isa) {
  return grid_count_open(&c->grid) < 4 ? 1 : right_steps(solver, c, isa);
}

static int64_t solve_as_planted(struct solver *solver, const struct rollmaze_case *c, enum isa isa,
                                bool wants_path) {
  return (wants_path ? planted.find_path : planted.find_cost)(solver, c, isa);
}

static void plant(struct searches searches) {
  static const struct engine *const engines[] = {&faulty, &reference_engine, NULL};
  sound = puzzle_named("monocycle");
  copy = *sound;
  copy.extras.engines = engines;
  faulty = (struct engine){.name = "planted", .uses_isa = true, .solve = solve_as_planted};
  planted = searches;
  if (!planted.find_path) planted.find_path = right_path;
}

// `fault` is a part of the detail, or NULL if there is to be none.
static void assert_check_finds(const struct engine *only, struct searches searches,
                               const char *fault) {
  plant(searches);
  struct test_case test = {.c = case_from(given)};
  struct subject *subject = engines_subject(only, false);
  struct outcome outcome = {0};
  struct rollmaze_error error;
  test.c.puzzle = &copy;
  assert_int_equal(
      subject->run(subject, (struct run_request){.slice = {&test, 1}}, &outcome, &error), 0);
  assert_int_equal(outcome.verdicts, fault ? WRONG_ANSWER : 0);
  if (fault) assert_non_null(strstr(outcome.detail, fault));
  outcome_free(&outcome);
  subject->free(subject);
  case_free(&test.c);
}

static void assert_finds(struct searches searches, const char *fault) {
  assert_check_finds(NULL, searches, fault);
}

static int64_t wrong_once(struct solver *solver, const struct rollmaze_case *c, enum isa isa) {
  static int calls;
  return right_steps(solver, c, isa) + (calls++ == 0);
}

static void one_engine_is_checked_alone(void **state) {
  (void)state;
  assert_check_finds(&faulty, (struct searches){.find_cost = right_steps}, NULL);
  assert_check_finds(&faulty, (struct searches){.find_cost = long_by_one}, "planted");
  assert_check_finds(&faulty, (struct searches){.find_cost = wrong_once}, "planted");
  assert_check_finds(&faulty, (struct searches){.find_cost = right_steps, .find_path = path_astray},
                     "replay");
  assert_check_finds(&reference_engine, (struct searches){.find_cost = long_by_one}, NULL);
}

static void each_check_can_fail(void **state) {
  (void)state;
  assert_finds((struct searches){.find_cost = right_steps}, NULL);
  assert_finds((struct searches){.find_cost = long_by_one}, "disagrees");
  assert_finds((struct searches){.find_cost = right_steps, .find_path = path_astray}, "replay");
  assert_finds((struct searches){.find_cost = wrong_in_border}, "border");
  assert_finds((struct searches){.find_cost = wrong_in_mirror}, "mirror");
  assert_finds((struct searches){.find_cost = wrong_with_wall}, "wall is added");
}

static int64_t refuse(struct solver *solver, const struct rollmaze_case *c, enum isa isa) {
  (void)c, (void)isa;
  error_set(&solver->error, STATUS_UNSUPPORTED, "too many states");
  return SEARCH_FAILED;
}

static void an_engine_that_refuses_a_case_is_skipped(void **state) {
  (void)state;
  assert_finds((struct searches){.find_cost = refuse}, NULL);
}

static void ignore_progress(const struct sweep *sweep, double share) { (void)sweep, (void)share; }

static void ignore_shrinking(const struct sweep *sweep, const struct finding *finding) {
  (void)sweep, (void)finding;
}

static enum status write_down(struct sweep *sweep, const struct finding *finding,
                              const char *folder) {
  assert_true(write_finding(sweep->plan, finding, folder, false, sweep->context));
  return STATUS_OK;
}

// Sweeps the planted puzzle into a temporary folder. The caller frees what was shown.
static enum status sweep_planted(struct plan plan, struct subject *subjects[2],
                                 struct text *shown) {
  plan.puzzle = &copy;
  plan.gen = (struct gen_options){.seed = 1,
                                  .family = "scatter",
                                  .smallest = {1, 1},
                                  .largest = {9, 9},
                                  .density = ANY_DENSITY};
  plan.range = (struct range){1, 100};
  plan.limits = limits_with_defaults((struct limits){0}, plan.puzzle);
  plan.shrink_seconds = 60;
  plan.jobs = 1;
  struct sweep sweep = {
      .plan = &plan,
      .subjects = subjects,
      .observer = {.progress = ignore_progress, .shrinking = ignore_shrinking, .found = write_down},
      .context = shown};
  SCOPED(workspace) folder = {0};
  assert_int_equal(workspace_make(&folder, &sweep.error), STATUS_OK);
  assert_int_equal(sweep_open(&sweep, folder.path), STATUS_OK);
  enum status status = sweep_run(&sweep);
  if (status) text_add_string(shown, sweep.error.message);
  assert_int_equal(file_load(path_in(folder.path, REPORT_FILE).text, SIZE_MAX / 2, shown), 0);
  sweep_close(&sweep);
  for (int i = 0; i < 2; i++) subjects[i]->free(subjects[i]);
  return status;
}

static void a_wrong_engine_is_reported_and_shrunk(void **state) {
  (void)state;
  struct text shown = {0};
  plant((struct searches){.find_cost = long_by_one});
  struct subject *subjects[] = {engines_subject(NULL, true), engines_subject(NULL, true)};
  assert_int_equal(sweep_planted((struct plan){0}, subjects, &shown), STATUS_OK);
  assert_non_null(strstr(shown.bytes, "\"verdict\": \"WA\""));
  assert_non_null(strstr(shown.bytes, "engine planted"));
  assert_non_null(strstr(shown.bytes, "2 wide and 1 high")); // a border makes it four
  text_free(&shown);
}

// Stands for a right program: it fails wherever the expected answer is not the reference's.
static enum status run_right_program(struct subject *subject, struct run_request request,
                                     struct outcome *outcome, struct rollmaze_error *error) {
  (void)subject;
  struct solver solver = {0};
  for (size_t i = 0; i < request.slice.count; i++) {
    const struct test_case *test = &request.slice.cases[i];
    int64_t cost;
    assert_int_equal(solve_with_oracle(&solver, &test->c, &cost, NULL, NULL, error), 0);
    outcome_mark(outcome, cost != test->cost);
    if (cost != test->cost) outcome->verdicts = WRONG_ANSWER;
  }
  solver_free(&solver);
  return STATUS_OK;
}

static void keep(struct subject *subject) { (void)subject; }

static void a_program_is_not_blamed_for_a_wrong_engine(void **state) {
  (void)state;
  struct text shown = {0};
  struct subject program = {run_right_program, keep}, *subjects[] = {&program, &program};
  plant((struct searches){.find_cost = long_by_one});
  struct plan plan = {.program.source = "right.c"};
  assert_int_equal(sweep_planted(plan, subjects, &shown), STATUS_ENGINES_DISAGREE);
  assert_non_null(strstr(shown.bytes, "own engines disagree"));
  assert_non_null(strstr(shown.bytes, "\"failures\": []"));
  text_free(&shown);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_check_can_fail),
      cmocka_unit_test(one_engine_is_checked_alone),
      cmocka_unit_test(an_engine_that_refuses_a_case_is_skipped),
      cmocka_unit_test(a_wrong_engine_is_reported_and_shrunk),
      cmocka_unit_test(a_program_is_not_blamed_for_a_wrong_engine),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
