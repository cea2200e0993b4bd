#include "loader/examples.h"

#include <inttypes.h>

#include "format/reader.h"
#include "format/route_judge.h"
#include "format/writer.h"
#include "search/mistaken.h"

// An example with more pairs of a mode and a square than this is explored only in part.
enum { MAX_EXPLORED = 1 << 25 };
enum { MAX_MISTAKEN_STATES = 2000 };

struct checker {
  const struct puzzle *puzzle;
  int index; // of the example
  struct solver solver;
  bool is_at_goal;
  struct rollmaze_error *error; // once it is set, nothing more is checked
};

static bool pass_on(struct checker *checker, const struct rollmaze_error *error) {
  if (error->status) *checker->error = *error;
  return !error->status;
}

static bool refuse_as_impure(struct checker *checker, const char *field) {
  return !error_set(checker->error, STATUS_BAD_INPUT,
                    "%s: it does not always do the same in the same state; it must not use static "
                    "or uninitialised variables, or random numbers",
                    field);
}

static bool refuse_as_endless(struct checker *checker) {
  const struct modes *modes = &checker->solver.dijkstra.modes;
  int widest = 0;
  int64_t widest_change = 0;
  for (int i = 0; i < checker->puzzle->carried_count; i++) {
    int64_t change =
        (int64_t)modes_carried(modes, modes->count - 1)[i] - modes_carried(modes, 0)[i];
    if (change < 0) change = -change;
    if (change > widest_change) widest = i, widest_change = change;
  }
  return !error_set(
      checker->error, STATUS_BAD_INPUT,
      ".carries: example %d has more than %d sets of values; does '%.40s' grow without end?",
      checker->index + 1, RM_MAX_MODES, checker->puzzle->description->carries[widest].name);
}

static bool ask_for_goal_twice(void *context, const struct arrival *arrival) {
  struct checker *checker = context;
  struct rules *rules = &checker->solver.rules;
  const bool is_goal = rules_is_goal(rules, &arrival->state, arrival->cost);
  checker->is_at_goal = is_goal && !floods(checker->puzzle);
  if (is_goal != rules_is_goal(rules, &arrival->state, arrival->cost))
    refuse_as_impure(checker, ".is_goal");
  return checker->error->status ||
         checker->solver.dijkstra.modes.count * (uint64_t)case_area(rules->c) > MAX_EXPLORED;
}

static int step_twice(void *context, const struct arrival *from, int move, struct state *to) {
  struct checker *checker = context;
  if (checker->is_at_goal || checker->error->status) return RM_ILLEGAL;
  struct state again = *to;
  int cost = rules_step(&checker->solver.rules, to, move, from->cost);
  if (rules_step(&checker->solver.rules, &again, move, from->cost) != cost ||
      memcmp(to, &again, sizeof again) != 0)
    refuse_as_impure(checker, ".step");
  return cost;
}

// A search stops at the first goal, and would miss what lies further on. This visits every state
// short of a goal, and asks each question of the rules twice.
static bool explore(struct checker *checker, const struct rollmaze_case *c) {
  struct dijkstra *search = &checker->solver.dijkstra;
  struct rules *rules = solver_begin(&checker->solver, c);
  struct point square = BEFORE_GRID;
  struct state first, second;
  for (int cost; (cost = rules_next_start(rules, &square, &first)) != RM_ILLEGAL;)
    if (rules_begin(rules, square, &second) != cost || memcmp(&first, &second, sizeof first) != 0)
      return refuse_as_impure(checker, ".begin");
  int64_t result = dijkstra_run(
      search, rules,
      &(struct dijkstra_options){.hooks = {.finishes = ask_for_goal_twice, .step = step_twice},
                                 .context = checker,
                                 .most_cost = cost_limit(c->puzzle),
                                 .most_arrivals = MAX_EXPLORED,
                                 .most_modes = RM_MAX_MODES});
  if (checker->error->status) return false;
  if (result == SEARCH_NO_MEMORY) return !error_no_memory(checker->error);
  if (search->modes.count > RM_MAX_MODES) return refuse_as_endless(checker);
  return pass_on(checker, &rules->error);
}

// Sets `cost` by the reference engine. The general one can differ from it only if the rules are
// impure.
static bool solve(struct checker *checker, const struct rollmaze_case *c, int64_t *cost) {
  struct solver *solver = &checker->solver;
  int64_t other;
  if (solver_run(solver, oracle_method(c), c, cost, NULL) ||
      solver_run(solver, (struct method){&general_engine, ISA_PORTABLE}, c, &other, NULL))
    return pass_on(checker, &solver->error);
  if (other != *cost) return refuse_as_impure(checker, ".step");
  if (*cost == ROLLMAZE_UNREACHABLE && promises_route(c->puzzle))
    return !error_set(checker->error, STATUS_BAD_INPUT,
                      ".no_answer: it is missing, but by the rules example %d has no route",
                      checker->index + 1);
  return true;
}

// Later, a mistake that fails is only left out, and its author would never learn why.
static bool try_own_mistakes(struct checker *checker, const struct rollmaze_case *c) {
  SCOPED(mistaken_search) search = {0};
  for (int i = 0; i < c->puzzle->own_mistake_count && !checker->error->status; i++) {
    struct mistake mistake = {.kind = OWN_MISTAKE, .own = &c->puzzle->description->mistakes[i]};
    int64_t cost = mistaken_answer(&search, &mistake, c,
                                   (struct mistake_options){.most_states = MAX_MISTAKEN_STATES});
    if (cost == SEARCH_NO_MEMORY) error_no_memory(checker->error);
    if (cost == SEARCH_FAILED)
      error_set(checker->error, STATUS_BAD_INPUT, ".mistakes: under '%.40s', %.180s",
                mistake.own->as_if, search.error.message);
  }
  return !checker->error->status;
}

static void refuse_input(void *context, struct place place, const char *message) {
  struct checker *checker = context;
  if (!checker->error->status)
    error_set(checker->error, STATUS_BAD_INPUT,
              ".examples: input %d does not fit the format, at line %" PRIu64 ", column %" PRIu64
              ": %.160s",
              checker->index + 1, place.line, place.column, message);
}

// The example's own route stands in the answer, if it is right.
static void write_answer(struct checker *checker, const struct rollmaze_case *c, uint64_t number,
                         int64_t cost, struct span *wanted, struct text *answers) {
  if (!c->puzzle->prints_route) {
    case_write_answer(c, number, cost, NULL, answers);
    return;
  }
  SCOPED(route_judge) judge = {0};
  if (judge_route_answer(&judge, c, number, cost, wanted))
    text_add(answers, judge.exact.bytes, judge.exact.size);
  else if (pass_on(checker, &judge.rules.error))
    error_set(checker->error, STATUS_BAD_INPUT, ".examples: output %d is wrong by the rules: %s",
              checker->index + 1, judge.fault);
}

static void answer_input(struct checker *checker, const struct text *input, struct span wanted,
                         struct text *answers) {
  struct rollmaze_reader *reader = reader_new(&(struct reader_options){.puzzle = checker->puzzle,
                                                                       .bytes = input->bytes,
                                                                       .size = input->size,
                                                                       .note = refuse_input,
                                                                       .context = checker,
                                                                       .strict = true});
  struct rollmaze_case *c = reader_own_case(reader);
  int64_t cost;
  for (uint64_t number = 1; !reader_next(reader, c) && !checker->error->status; number++)
    if (explore(checker, c) && solve(checker, c, &cost) && try_own_mistakes(checker, c))
      write_answer(checker, c, number, cost, &wanted, answers);
  const struct rollmaze_error *error = reader_error(reader);
  if (error->place.line)
    refuse_input(checker, error->place, error->message);
  else if (error->status > STATUS_END)
    pass_on(checker, error);
  reader_free(reader);
}

static void compare(struct checker *checker, const char *wanted, const char *given) {
  int line = 1;
  size_t start = 0, i = 0;
  for (; wanted[i] == given[i] && wanted[i]; i++)
    if (wanted[i] == '\n') line++, start = i + 1;
  if (wanted[i] == given[i]) return;
  error_set(checker->error, STATUS_BAD_INPUT,
            ".examples: line %d of output %d is '%.*s', but the rules give '%.*s'", line,
            checker->index + 1, (int)MIN(strcspn(wanted + start, "\n"), 80), wanted + start,
            (int)MIN(strcspn(given + start, "\n"), 80), given + start);
}

// The last line break is easily forgotten in a string, and means nothing.
static void add_lines(struct text *text, const char *lines) {
  text_add_string(text, lines);
  if (*lines && lines[strlen(lines) - 1] != '\n') text_add_string(text, "\n");
}

static void check_example(struct checker *checker, const struct rm_example *example) {
  SCOPED(text) input = {0}, wanted = {0}, given = {0};
  add_lines(&input, example->input);
  add_lines(&wanted, example->output ? example->output : "");
  add_lines(&given, "");
  answer_input(checker, &input, span_of(&wanted), &given);
  if (!checker->error->status) compare(checker, wanted.bytes, given.bytes);
}

enum status check_examples(const struct puzzle *puzzle, struct rollmaze_error *error) {
  const struct rm_example *examples = puzzle->description->examples;
  if (!examples->input)
    return error_set(error, STATUS_BAD_INPUT,
                     ".examples: give at least one input, with its output");
  struct checker checker = {.puzzle = puzzle, .error = error};
  error->status = STATUS_OK;
  for (; checker.index < (int)COUNT_OF(puzzle->description->examples) && !error->status;
       checker.index++)
    if (examples[checker.index].input) check_example(&checker, &examples[checker.index]);
  solver_free(&checker.solver);
  return error->status;
}
