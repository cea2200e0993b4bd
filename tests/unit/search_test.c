// The engines that serve any puzzle, on throw-away rules with answers worked out by hand.
#include "support.h"

#include "fuzz/random_rules.h"
#include <stdlib.h>

#include "model/flood.h"
#include "search/traced/traced.h"

#define KIND(text, ...)                                                                            \
  { .letters = text, .name = "kind", __VA_ARGS__ }
#define FREE(text)                                                                                 \
  { .letters = (text), .name = "kind" }

static struct solver solver;
static struct test_puzzle made;

// A solver knows a puzzle by the address of its description, and here they all have the same.
static const struct puzzle *use(rm_puzzle description) {
  solver_free(&solver);
  solver = (struct solver){0};
  return make_puzzle(&made, description);
}

static void assert_costs(const char *slashed, int64_t expected) {
  struct rollmaze_case c = puzzle_case_from(&made.puzzle, slashed);
  struct method methods[MAX_METHODS];
  for (size_t i = 0, count = list_methods(c.puzzle, methods); i < count; i++) {
    int64_t cost;
    const char *path;
    if (solver_run(&solver, methods[i], &c, &cost, NULL)) fail_msg("%s", solver.error.message);
    if (cost != expected)
      fail_msg("%s gives %d on %s", methods[i].engine->name, (int)cost, slashed);
    assert_int_equal(solver_run(&solver, methods[i], &c, &cost, &path), STATUS_OK);
    assert_int_equal(cost, expected);
    assert_int_equal(path ? path_cost(&c, path) : ROLLMAZE_UNREACHABLE, expected);
  }
  case_free(&c);
}

static void assert_fails(const char *slashed, const char *message) {
  struct rollmaze_case c = puzzle_case_from(&made.puzzle, slashed);
  struct method methods[MAX_METHODS];
  for (size_t i = 0, count = list_methods(c.puzzle, methods); i < count; i++) {
    solver.error.message[0] = '\0';
    assert_int_not_equal(solver_run(&solver, methods[i], &c, &(int64_t){0}, NULL), STATUS_OK);
    assert_contains(solver.error.message, message);
  }
  case_free(&c);
}

// Without this, a test of the traced engine could be one of the general engine.
static void assert_traced(const char *slashed, bool expected) {
  struct rollmaze_case c = puzzle_case_from(&made.puzzle, slashed);
  assert_int_equal(!traced_obstacle(&solver, &c), expected);
  case_free(&c);
}

static int pay_on_landing(rm_walker *w, int move) { return rm_go(w, move); }
static int pay_on_starting(rm_walker *w) { return rm_look(w, 0, 0); }

static void costs_of_zero_to_a_thousand(void **unused) {
  (void)unused;
  use((rm_puzzle){.layout = "rows:1..9 columns:1..9 \n number-grid",
                  .squares = {FREE("0..1000")},
                  .start = "top-left",
                  .goal = "top-right",
                  .begin = pay_on_starting,
                  .step = pay_on_landing});
  assert_costs("1 1/7", 7);
  assert_costs("1 3/1000 1000 1000", 3000);
  assert_costs("3 3/0 1 0/0 9 0/0 0 0", 0);
  assert_costs("3 3/2 9 1/1 5 1/1 2 1", 9);
}

static int dear_from_b(rm_walker *w) { return rm_look(w, 0, 0) == 'b' ? 3 : 0; }

static void several_starts_and_goals(void **unused) {
  (void)unused;
  const struct puzzle *puzzle =
      use((rm_puzzle){.squares = {FREE("."), FREE("#"), FREE("ab"), KIND("T", RM_SOME)},
                      .start = "ab",
                      .begin = dear_from_b});
  assert_costs("1 9/T..a#a.T.", 2);
  assert_costs("1 7/bT....a", 4);
  assert_costs("1 5/bT..a", 3);
  assert_costs("1 3/a#T", ROLLMAZE_UNREACHABLE);

  struct rollmaze_case c = puzzle_case_from(puzzle, "3 2/bT/a./aT");
  struct point start;
  rules_open(&solver.rules, &c);
  assert_int_equal(rules_replay(&solver.rules, "E", &start), 1);
  assert_true(same_point(start, (struct point){0, 2}));
  case_free(&c);
}

static void a_cut_off_is_inclusive(void **unused) {
  (void)unused;
  use((rm_puzzle){.most_cost = 3});
  assert_costs("1 4/S..T", 3);
  assert_costs("1 5/S...T", ROLLMAZE_UNREACHABLE);
}

static int clean(rm_walker *w, int move) {
  int square = rm_go(w, move);
  if (square == '*') w->carried[0] |= 1 << rm_rank(w);
  return square == '#' ? RM_ILLEGAL : 1;
}

static bool is_clean(rm_walker *w) { return w->carried[0] == (1 << rm_count(w, '*')) - 1; }

static void ten_like_squares_are_told_apart_by_rank(void **unused) {
  (void)unused;
  use((rm_puzzle){.squares = {FREE("."), FREE("#"), KIND("S", RM_ONCE), KIND("*", .most = 10)},
                  .carries = {{.name = "cleaned", .count = 1024}},
                  .step = clean,
                  .is_goal = is_clean});
  assert_traced("1 2/S*", true);
  assert_costs("1 1/S", 0);
  assert_costs("1 6/*S..**", 6);
  assert_costs("3 4/S***/****/***.", 10);
  assert_costs("1 4/*S#*", ROLLMAZE_UNREACHABLE);
  assert_costs("1 3/*S*", 3);
}

static int fetch(rm_walker *w, int move) {
  rm_go(w, move);
  w->carried[0] |= rm_is_at(w, "key");
  return 1;
}

static bool is_back(rm_walker *w) { return w->carried[0] && rm_is_at(w, "bottom-left"); }

static void points_and_corners_on_no_grid(void **unused) {
  (void)unused;
  use((rm_puzzle){.layout = "side:1..9 from.row from.column key.column key.row",
                  .counts_from = 1,
                  .squares = {FREE(".")},
                  .start = "from",
                  .carries = {{.name = "has the key", .count = 2}},
                  .step = fetch,
                  .is_goal = is_back});
  assert_traced("5 1 1 4 2", true);
  assert_costs("5 1 1 4 2", 4 + 6);
  assert_costs("5 1 1 2 4", 4 + 2);
  assert_costs("3 3 1 1 3", 2);
}

// Notes on each of the two portals the position of the other.
static void pair_portals(rm_walker *w, int *notes, int *positions) {
  int columns = rm_number(w, "columns"), found = 0;
  for (int i = 0; i < columns * rm_number(w, "rows"); i++)
    if (rm_look(w, i % columns, i / columns) == 'O') positions[found++] = i;
  notes[positions[0]] = positions[1];
  notes[positions[1]] = positions[0];
}

static int teleport(rm_walker *w, int move) {
  if (move < 4) return rm_go(w, move) == '#' ? RM_ILLEGAL : 1;
  if (rm_look(w, 0, 0) != 'O') return RM_ILLEGAL;
  int to = rm_note(w, 0, 0), columns = rm_number(w, "columns");
  rm_jump(w, to % columns - rm_column(w), to / columns - rm_row(w));
  return 0;
}

static void teleports_are_prepared_for_each_case(void **unused) {
  (void)unused;
  use((rm_puzzle){.squares = {FREE("."), FREE("#"), KIND("ST", RM_ONCE), KIND("O", .least = 2)},
                  .moves = "N E S W J:jump",
                  .step = teleport,
                  .prepare = pair_portals});
  assert_traced("1 4/SOOT", false);
  assert_costs("1 7/SO.#.OT", 2);
  assert_costs("3 3/OS./###/T.O", 3);
  assert_costs("1 5/OSO#T", ROLLMAZE_UNREACHABLE);
}

// It goes wrong on an `x`, in the way that K picks.
static int stumble(rm_walker *w, int move) {
  if (rm_go(w, move) != 'x') return 1;
  switch (rm_number(w, "K")) {
  case 0: return -7;
  case 1: return w->carried[0] = 5;
  case 2: return w->carried[1] = 1;
  case 3: return rm_number(w, "L");
  case 4: return rm_is_at(w, "home");
  default:
    while (rm_go(w, move) != '#') continue;
    return 1;
  }
}

static void a_fault_in_the_rules_shows_only_where_it_is_met(void **unused) {
  (void)unused;
  static const char *const messages[] = {"returns -7",          "leaves 'fuel' at 5",
                                         "sets carried[1]",     "asks for 'L'",
                                         "'home', which is no", "looks at squares without end"};
  use((rm_puzzle){.layout = "K:0..5 rows:1..9 columns:1..9 \n grid",
                  .squares = {FREE(".x#"), KIND("ST", RM_ONCE)},
                  .carries = {{.name = "fuel", .count = 2}},
                  .step = stumble});
  for (int k = 0; k < (int)COUNT_OF(messages); k++) {
    char met[] = "? 1 3/SxT", not_met[] = "? 1 3/S.T";
    met[0] = not_met[0] = (char)('0' + k);
    assert_traced(not_met, k < 5);
    assert_costs(not_met, 2);
    assert_fails(met, messages[k]);
  }
}

static int pass_by_header(rm_walker *w, int move) {
  const int width = rm_number(w, rm_look(w, 0, 0) == '#' && rm_number(w, "A") % 2 ? "B" : "A");
  return rm_go(w, move) != RM_OUTSIDE && width % 3 ? 1 : RM_ILLEGAL;
}

// There are more pairs of numbers than the cache has slots, and B is not always asked for.
static void automata_are_not_shared_between_header_numbers(void **unused) {
  (void)unused;
  struct rollmaze_case c =
      puzzle_case_from(use((rm_puzzle){.layout = "A:0..99 B:0..99 rows:1..9 columns:1..9 \n grid",
                                       .step = pass_by_header}),
                       "0 0 1 3/S#T");
  struct random random = {1};
  for (int i = 0; i < 10000; i++) {
    int a = c.numbers[0] = random_below(&random, 100),
        b = c.numbers[1] = random_below(&random, 100);
    assert_null(traced_obstacle(&solver, &c));
    assert_int_equal(traced_engine.solve(&solver, &c, ISA_PORTABLE, false),
                     a % 3 && (a % 2 ? b : a) % 3 ? 2 : ROLLMAZE_UNREACHABLE);
  }
  case_free(&c);
}

static int count_up(rm_walker *w, int move) {
  (void)move;
  return w->carried[0]++, 1;
}

static int count_up_dearly(rm_walker *w, int move) { return MAX_MOVE_COST * count_up(w, move); }

static void assert_is_too_large(struct rollmaze_case *c, const struct engine *engine,
                                const char *message) {
  assert_int_equal(
      solver_run(&solver, (struct method){engine, ISA_PORTABLE}, c, &(int64_t){0}, NULL),
      STATUS_UNSUPPORTED);
  assert_contains(solver.error.message, message);
}

static void searches_beyond_the_limits_are_refused(void **unused) {
  (void)unused;
  rm_puzzle endless = {
      .carries = {{.name = "time", .count = INT32_MAX}}, .moves = "W:wait", .step = count_up};
  struct rollmaze_case c = puzzle_case_from(use(endless), "1 2/ST");
  assert_is_too_large(&c, &auto_engine, "grow without end");

  assert_true(case_reset(&c, (struct point){MAX_SIDE, MAX_SIDE}, '.'));
  case_set_square(&c, (struct point){0, 0}, 'S');
  case_set_square(&c, (struct point){1, 0}, 'T');
  assert_is_too_large(&c, &reference_engine, "takes up to 65536 squares");
  case_free(&c);

  endless.step = count_up_dearly;
  endless.carries[0].count = 5000;
  use(endless);
  assert_fails("1 2/ST", "a route costs more than 2147483647");
}

static void the_engines_agree_on_random_rules(void **unused) {
  (void)unused;
  struct rules_tally tally = {0};
  struct random random = {1};
  for (int i = 0; i < 250; i++) {
    uint8_t bytes[96];
    for (size_t k = 0; k < sizeof bytes; k++) bytes[k] = (uint8_t)random_next(&random);
    compare_on_random_rules(&(struct data_provider){bytes, sizeof bytes}, &tally);
  }
  assert_true(tally.routes > 300 && tally.dead_ends > 30 && tally.faults > 10);
  assert_true(tally.bucket_searches > 300 && tally.waves > 150 && tally.taken_over > 20);
  assert_true(tally.hand_backs > 3);
}

// A square's time is one more than the least of those beside it, which only the true times satisfy.
static int time_from_neighbours(const struct rollmaze_case *c, const int *times, int place) {
  const int width = c->grid.width, rows = layer_size(c).y;
  int least = 0;
  for (int other = 0; other < case_area(c); other++) {
    const int distance = abs(other % width - place % width) +
                         abs(other / width % rows - place / width % rows) +
                         abs(other / width / rows - place / width / rows);
    if (distance == 1 && times[other] && (!least || times[other] < least)) least = times[other];
  }
  return c->squares[place] == 'S' ? 1 : least && c->squares[place] != '#' ? least + 1 : 0;
}

static void a_flood_notes_the_least_times(void **unused) {
  (void)unused;
  struct rollmaze_case c = {
      .puzzle = use((rm_puzzle){.layout = "rows:1..20 columns:1..20 layers:1..3 \n grid*layers"})};
  struct random random = {1};
  for (int i = 0; i < 300; i++) {
    const int layers = i % 4 ? 1 : 3, side = i % 2 ? 20 : 4;
    const struct point size = {random_between(&random, 1, side),
                               layers * random_between(&random, 1, side)};
    case_set_layers(&c, layers);
    assert_true(case_reset(&c, size, '.'));
    const int area = case_area(&c);
    for (int k = 0; k < area / 4 + 2; k++)
      c.squares[random_below(&random, area)] = k < area / 4 ? '#' : 'S';
    int *times = calloc(2 * (size_t)area, sizeof *times);
    assert_non_null(times);
    flood_from(&c, 'S', '#', times, times + area);
    for (int place = 0; place < area; place++)
      assert_int_equal(times[place], time_from_neighbours(&c, times, place));
    free(times);
  }
  case_free(&c);
}

static void the_frontier_gives_the_cheapest_first(void **unused) {
  (void)unused;
  enum { COSTS = 50 };
  struct frontier frontier = {0};
  struct random random = {1};
  int waiting[COSTS] = {0};
  for (int i = 0; i < 20000 || frontier_size(&frontier); i++) {
    int cost = i / 400 + random_below(&random, 4);
    struct reached entry = {.cost = MIN(cost, COSTS - 1)};
    if (i < 20000 && random_percent(&random, 70)) {
      assert_true(frontier_add(&frontier, entry));
      waiting[entry.cost]++;
    } else if (frontier_take(&frontier, &entry)) {
      for (int cheaper = 0; cheaper < entry.cost; cheaper++) assert_int_equal(waiting[cheaper], 0);
      assert_true(waiting[entry.cost]-- > 0);
    }
  }
  for (int cost = 0; cost < COSTS; cost++) assert_int_equal(waiting[cost], 0);
  frontier_free(&frontier);
}

// The traced engine looks modes up in a cached automaton, which must not change under it.
static void modes_keep_their_numbers_and_a_look_up_allocates_nothing(void **unused) {
  (void)unused;
  struct modes modes = {0};
  for (int i = 0; i < 600; i++) {
    assert_int_equal(modes_number(&modes, (int[RM_MAX_CARRIED]){[7] = -i}), i);
    uint32_t slot_count = modes.slot_count;
    assert_int_equal(modes_number(&modes, (int[RM_MAX_CARRIED]){[7] = -(i / 2)}), i / 2);
    assert_int_equal(modes.slot_count, slot_count);
  }
  modes_free(&modes);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(costs_of_zero_to_a_thousand),
      cmocka_unit_test(several_starts_and_goals),
      cmocka_unit_test(a_cut_off_is_inclusive),
      cmocka_unit_test(ten_like_squares_are_told_apart_by_rank),
      cmocka_unit_test(points_and_corners_on_no_grid),
      cmocka_unit_test(teleports_are_prepared_for_each_case),
      cmocka_unit_test(a_fault_in_the_rules_shows_only_where_it_is_met),
      cmocka_unit_test(automata_are_not_shared_between_header_numbers),
      cmocka_unit_test(searches_beyond_the_limits_are_refused),
      cmocka_unit_test(the_engines_agree_on_random_rules),
      cmocka_unit_test(a_flood_notes_the_least_times),
      cmocka_unit_test(the_frontier_gives_the_cheapest_first),
      cmocka_unit_test(modes_keep_their_numbers_and_a_look_up_allocates_nothing),
  };
  int failures = cmocka_run_group_tests(tests, NULL, NULL);
  solver_free(&solver);
  return failures;
}
