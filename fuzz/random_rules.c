// The rules are a table, which the bytes fill in. They are compiled with a kernel, as a puzzle's
// file is. That kernel serves the description at the end of this file, and the kernel for any rules
// serves the variations of it.
#define RM_PUZZLE_SYMBOL random_rules
#include "search/kernel.h"

enum { MOVES = 6, KINDS = 6, PHASES = 6, SPARSE_STEP = 100003 };
enum reach { JUMPS, PASSES_A_SQUARE, SLIDES, TELEPORTS };

// What a move does, by the walker's phase and the kind of square that it lands on.
struct outcome {
  int cost, turns[2]; // each carried number goes so many values on, round its range
};

static struct {
  int least[2], counts[2], spacing; // of the values of the two carried numbers
  struct {
    enum reach reach;
    int dx, dy, climb;
    struct outcome outcomes[PHASES][KINDS];
  } moves[MOVES];
  int start_costs[2], goal_phase;
  bool pays_toll; // which the case gives
  bool notes_flood, has_layers;
} table;

static int digit(const rm_walker *w, int i) {
  return (w->carried[i] - table.least[i]) / table.spacing;
}

static int phase(const rm_walker *w) { return (digit(w, 0) + 2 * digit(w, 1)) % PHASES; }

// Any moves beyond those of the table are its first ones, with their offsets exchanged.
static int step(rm_walker *w, int listed) {
  const int move = listed % MOVES, offsets[] = {table.moves[move].dx, table.moves[move].dy};
  const int dx = offsets[listed / MOVES], dy = offsets[1 - listed / MOVES];
  const enum reach reach = table.moves[move].reach;
  if (reach == PASSES_A_SQUARE && rm_look(w, dy, dx / 2) == 'b') return RM_ILLEGAL;
  if (table.moves[move].climb) rm_climb(w, table.moves[move].climb);
  int square = reach == TELEPORTS ? rm_jump(w, rm_note(w, 0, 0), dy) : rm_jump(w, dx, dy);
  while (reach == SLIDES && (dx || dy) && square == 'a') square = rm_jump(w, dx, dy);
  if (square == RM_OUTSIDE) return 1; // which the engines must refuse by themselves
  const struct outcome *outcome = &table.moves[move].outcomes[phase(w)][square - 'a'];
  for (int i = 0; i < 2; i++)
    w->carried[i] =
        table.least[i] + (digit(w, i) + outcome->turns[i]) % table.counts[i] * table.spacing;
  return table.pays_toll && square == 'c' ? rm_number(w, "toll") : outcome->cost;
}

static int begin(rm_walker *w) {
  for (int i = 0; i < 2; i++) w->carried[i] = table.least[i];
  return table.start_costs[rm_rank(w) % 2];
}

static bool is_goal(rm_walker *w) { return table.goal_phase < 0 || phase(w) == table.goal_phase; }

static void prepare(rm_walker *w, int *notes, int *spare) {
  const int columns = rm_number(w, "columns");
  if (table.notes_flood) rm_flood(w, 'd', 'b', notes, spare);
  for (int i = 0; !table.notes_flood && i < columns * rm_number(w, "rows"); i++)
    notes[i] = spare[i] + (rm_look(w, i % columns, i / columns) - 'c') * 3;
}

ROLLMAZE_PUZZLE(.name = "random", .layout = "toll:0..3 rows:1..99 columns:1..99 \n grid",
                .squares = {{"a", "floor"}, {"b", "wall", RM_WALL}, {"cdef", "other"}},
                .answer = "{cost}\n", .no_answer = "-1\n", .start = "e", .goal = "f",
                .carries = {{"first", 2, -1}, {"second", 2}}, .moves = "0 1 2 3 4 5", .step = step,
                .begin = begin, .is_goal = is_goal, .prepare = prepare);

#include "base/random.h"
#include "fuzz/random_rules.h"
#include "puzzles/list.h"
#include "search/traced/wave.h"

static bool consume_chance(struct data_provider *provider, int one_in) {
  return consume_in_range(provider, 1, one_in) == one_in;
}

// Returns whether the description now differs from the compiled one.
static bool consume_description(struct data_provider *provider, rm_puzzle *description) {
  static const char *const moves[] = {"0 1", "0 1 2 3", "0 1 2 3 4 5", "0 1 2 3 4 5 6 7 8 9 A B"};
  const bool differs = consume_bool(provider);
  table.spacing = differs && consume_chance(provider, 4) ? SPARSE_STEP : 1;
  for (int i = 0; i < 2; i++) {
    struct rm_carried *range = &description->carries[i];
    table.counts[i] = differs ? consume_in_range(provider, 1, 3) : range->count;
    table.least[i] = range->least = differs ? consume_in_range(provider, -2, 2) : range->least;
    range->count = (table.counts[i] - 1) * table.spacing + 1;
  }
  if (differs) description->moves = moves[consume_in_range(provider, 0, COUNT_OF(moves) - 1)];
  if (differs && consume_chance(provider, 4)) description->most_cost = consume_byte(provider);
  if ((table.has_layers = differs && consume_chance(provider, 5)))
    description->layout = "toll:0..3 rows:1..99 columns:1..99 layers:1..4 \n grid*layers";
  if (differs && consume_chance(provider, 3)) {
    description->objective =
        (enum rm_objective)consume_in_range(provider, RM_GREATEST_COST, RM_GOAL_COUNT);
    description->goal = consume_bool(provider) ? "f" : "cf";
    description->is_goal = NULL;
    if (consume_bool(provider)) { // the wave takes only a flood that carries nothing
      memset(description->carries, 0, sizeof description->carries);
      for (int i = 0; i < 2; i++) table.least[i] = 0, table.counts[i] = 1;
    }
  }
  return differs;
}

static void consume_moves(struct data_provider *provider, struct random *random) {
  static const struct interval cost_ranges[] = {{1, 1}, {1, 1}, {1, 1},  {1, 1},
                                                {0, 1}, {0, 9}, {1, 90}, {0, MAX_MOVE_COST / 10}};
  const struct interval costs =
      cost_ranges[consume_in_range(provider, 0, COUNT_OF(cost_ranges) - 1)];
  const int faults = consume_chance(provider, 12), turns = consume_in_range(provider, 0, 60);
  const bool only_rare_squares_differ = consume_bool(provider);
  for (int move = 0; move < MOVES; move++) {
    const bool is_plain = move < 4 && !consume_chance(provider, 6);
    const int far = consume_chance(provider, 4) ? RM_MARGIN + 2 : 3;
    table.moves[move].dx = is_plain ? rm_dx(move) : consume_in_range(provider, -far, far);
    table.moves[move].dy = is_plain ? rm_dy(move) : consume_in_range(provider, -far, far);
    table.moves[move].climb = table.has_layers && !is_plain ? consume_in_range(provider, -2, 2) : 0;
    table.moves[move].reach = consume_chance(provider, 20)
                                  ? (enum reach)consume_in_range(provider, SLIDES, TELEPORTS)
                                  : (enum reach)consume_chance(provider, 4);
    for (int i = 0; i < PHASES * KINDS; i++) {
      struct outcome *outcome = &table.moves[move].outcomes[i / KINDS][i % KINDS];
      const bool differs = i % KINDS >= 2 || !only_rare_squares_differ;
      outcome->cost = differs ? random_between(random, costs.least, costs.most) : 1;
      if (random_percent(random, i % KINDS == 1 ? 90 : 5)) outcome->cost = RM_ILLEGAL;
      if (faults && i % KINDS == 3) outcome->cost = -2;
      for (int k = 0; k < 2; k++) outcome->turns[k] = differs && random_percent(random, turns);
    }
  }
  table.start_costs[0] = consume_in_range(provider, 0, 3);
  table.start_costs[1] =
      consume_chance(provider, 5) ? consume_in_range(provider, -1, 99) : table.start_costs[0];
  table.goal_phase = consume_in_range(provider, -2, 1);
  table.notes_flood = consume_bool(provider);
  table.pays_toll = consume_chance(provider, 6);
}

// A wave has one narrow tile up to about 30 squares a side, and then wide ones of 64.
static void consume_board(struct data_provider *provider, struct random *random,
                          struct rollmaze_case *c) {
  const int most = consume_chance(provider, 8) ? 80 : consume_bool(provider) ? 34 : 8;
  const int width = consume_in_range(provider, most / 4, most);
  const int layers = table.has_layers ? consume_in_range(provider, 1, 4) : 1;
  const int height = consume_in_range(provider, most / 4, most), rows = MAX(height / layers, 1);
  case_set_layers(c, layers);
  REQUIRE(case_reset(c, (struct point){width, rows * layers}, 'a'));
  const int area = case_area(c), walls = consume_in_range(provider, 0, 30);
  for (int i = 0; i < area; i++) c->squares[i] = random_percent(random, walls) ? 'b' : 'a';
  for (int i = consume_in_range(provider, 0, area / 8); i > 0; i--)
    c->squares[random_below(random, area)] = (int16_t)random_between(random, 'c', 'd');
  for (int i = consume_in_range(provider, 1, 3); i > 0; i--) {
    c->squares[random_below(random, area)] = 'f';
    c->squares[random_below(random, area)] = 'e';
  }
  c->numbers[0] = consume_in_range(provider, 0, 3);
}

static uint64_t wave_answers(const struct solver *solver) {
  return solver->traced ? solver->traced->wave_answers : 0;
}

static bool never(void *context, const struct arrival *arrival) {
  (void)context, (void)arrival;
  return false;
}

// A fault that costs as much to reach as the goal may show in one engine and not in another.
static bool has_fault_within(struct solver *solver, const struct rollmaze_case *c, int64_t cost) {
  const int most_cost = cost < 0 || floods(c->puzzle) ? cost_limit(c->puzzle) : (int)cost;
  dijkstra_run(&solver->dijkstra, solver_begin(solver, c),
               &(struct dijkstra_options){
                   .hooks.finishes = never, .most_cost = most_cost, .most_arrivals = INT32_MAX});
  return solver->rules.error.status != STATUS_OK;
}

// The path is replayed from every start, and from a dearer one it may meet a fault.
static void check_path(const struct rollmaze_case *c, const char *path, int64_t cost) {
  struct rules rules = {0};
  rules_open(&rules, c);
  REQUIRE(rules_confirm(&rules, path, cost) || (rules.error.status && case_count(c, 'e') > 1));
  rules_free(&rules);
}

static void compare_engines(struct solver *solver, const struct rollmaze_case *c,
                            struct rules_tally *tally) {
  int64_t expected, cost;
  const bool fails = solver_run(solver, oracle_method(c), c, &expected, NULL) != STATUS_OK;
  ++*(fails ? &tally->faults : expected < 0 ? &tally->dead_ends : &tally->routes);
  struct method methods[MAX_METHODS];
  for (size_t i = 0, count = list_methods(c->puzzle, methods); i < 2 * (count - 1); i++) {
    const struct engine *engine = methods[i / 2].engine;
    const uint64_t waves = wave_answers(solver);
    const char *path = NULL;
    if (solver_run(solver, methods[i / 2], c, &cost, i % 2 ? &path : NULL) != STATUS_OK) {
      REQUIRE(strstr(solver->error.message, "returns -2"));
      REQUIRE(fails || has_fault_within(solver, c, expected));
      continue;
    }
    REQUIRE(fails ? cost >= 0 && has_fault_within(solver, c, cost) : cost == expected);
    REQUIRE((path != NULL) == (i % 2 && cost >= 0));
    if (path && !fails) check_path(c, path, cost);
    if (methods[i / 2].isa != ISA_PORTABLE) continue; // the tally is the same on any processor
    tally->bucket_searches += solver->compiled.uses_buckets;
    *(engine == &auto_engine ? &tally->taken_over : &tally->waves) += wave_answers(solver) > waves;
  }
}

void compare_on_random_rules(struct data_provider *provider, struct rules_tally *tally) {
  static struct puzzle puzzle;
  struct random random = {consume_bytes(provider, 4)};
  rm_puzzle description = random_rules;
  const bool differs = consume_description(provider, &description);
  consume_moves(provider, &random);
  struct solver solver = {.runs_earned = consume_bool(provider) ? INT32_MAX : 0};
  REQUIRE(puzzle_from(&puzzle, &description, &solver.error) == STATUS_OK);
  if (!differs) puzzle.extras.kernel = &random_rules_kernel;

  // One solver takes several cases, since what it keeps of one must not spoil the next.
  struct rollmaze_case c = {.puzzle = &puzzle};
  for (int i = 0; i < 3; i++) {
    consume_board(provider, &random, &c);
    compare_engines(&solver, &c, tally);
  }
  if (solver.traced) tally->hand_backs += (int)solver.traced->hand_backs;
  case_free(&c);
  solver_free(&solver);
}
