// The subject that tests rollmaze's own engines, and the puzzle's rules and claims. The oracle is
// the plainest engine that takes a case. It costs more than all the others together, so it runs
// at most once for each case, unless something seems wrong.
#include <inttypes.h>
#include <stdio.h>

#include "base/phrase.h"
#include "format/writer.h"
#include "judge/subject.h"
#include "loader/purity.h"
#include "model/edit.h"
#include "os/clock.h"
#include "os/interrupt.h"
#include "os/memory.h"

// Impure rules make any engine look wrong, so they are tested this often before one is blamed.
enum { PURITY_ROUNDS = 64 };

// Where the reference may be left out, it still gets each small case and one in eight of the rest.
enum { SMALL_AREA = 36, SAMPLE_ONE_IN = 8 };

struct engines {
  struct subject subject;
  const struct engine *only;
  bool may_sample;
  struct solver solver;
  struct purity_test purity;
  struct rollmaze_case variant;
  struct text route; // the oracle's
};

// The checks of one case. Each returns false to end them, after a fault or a failure.
struct case_check {
  struct engines *engines;
  const struct rollmaze_case *c;
  bool skips_reference; // plain_path_method stands in as the oracle
  int64_t right, cost;  // the oracle's answer, and the latest other
  enum status status;
  struct outcome *outcome;
  struct rollmaze_error *error;
};

// Returns false after a failure, and also if the case is beyond the engine's limits, which is none.
static bool solve(struct case_check *check, struct method method, const struct rollmaze_case *c,
                  const char **path) {
  enum status status =
      solve_with(method, &check->engines->solver, c, &check->cost, path, check->error);
  if (status != STATUS_UNSUPPORTED) check->status = status;
  return !status;
}

static bool check_purity(struct case_check *check, int rounds) {
  struct engines *engines = check->engines;
  for (int round = 0; round < rounds && !check->status; round++)
    check->status = test_purity(&engines->purity, check->c, round % 2 ? NULL : engines->route.bytes,
                                (uint64_t)round, check->error);
  return !check->status;
}

static bool require(struct case_check *check, bool holds, struct method method, const char *fault) {
  if (holds || !check_purity(check, PURITY_ROUNDS)) return holds;
  check->outcome->verdicts = WRONG_ANSWER;
  outcome_explain(check->outcome, "engine %s (%s) %s", method.engine->name, isa_name(method.isa),
                  fault);
  return false;
}

static bool check_path(struct case_check *check, struct method method, const char *path) {
  struct rules *rules = &check->engines->solver.rules;
  rules_open(rules, check->c);
  bool replays = !path || rules_confirm(rules, path, check->cost);
  if (rules->error.status) check->status = error_copy(check->error, &rules->error);
  return !check->status &&
         require(check, replays, method, "gives a path that does not replay by the rules");
}

static bool check_method(struct case_check *check, struct method method) {
  const char *path;
  if (!solve(check, method, check->c, NULL)) return !check->status;
  if (!require(check, check->cost == check->right, method, "disagrees with the oracle"))
    return false;
  if (!solve(check, method, check->c, &path)) return !check->status;
  return check_path(check, method, path) &&
         require(check, check->cost == check->right, method,
                 "disagrees with the oracle when it is asked for a path");
}

static bool ask_oracle(struct case_check *check, struct method *oracle) {
  struct text *route = &check->engines->route;
  const char *path;
  text_free(route);
  if (check->skips_reference) {
    *oracle = plain_path_method(check->c->puzzle);
    if (!solve(check, *oracle, check->c, &path)) return false;
  } else {
    check->status = solve_with_oracle(&check->engines->solver, check->c, &check->cost, &path,
                                      oracle, check->error);
  }
  check->right = check->cost;
  if (check->status || !check_path(check, *oracle, path)) return false;
  if (path) text_add_string(route, path);
  return true;
}

static bool check_methods(struct case_check *check) {
  struct method oracle, methods[MAX_METHODS];
  if (!ask_oracle(check, &oracle) || !check_purity(check, 1)) return false;
  for (size_t i = 0, count = list_methods(check->c->puzzle, methods); i < count; i++) {
    // The reference is the oracle, has refused the case, or is left out.
    bool is_done = methods[i].engine == &reference_engine ||
                   (methods[i].engine == oracle.engine && methods[i].isa == oracle.isa);
    if (!is_done && !check_method(check, methods[i])) return false;
  }
  return true;
}

// The case alone decides the square, so that a finding can be made again.
static bool add_some_wall(struct rollmaze_case *to, const struct rollmaze_case *from) {
  enum { TRIES = 8 };
  case_copy(to, from);
  struct random random = random_for_case(from);
  for (int try = 0; try < TRIES; try++) {
    struct point square = random_square(&random, from);
    if (case_square(from, square) != from->puzzle->floor) continue;
    edit_fill(to, square, (struct point){1, 1}, from->puzzle->wall);
    break;
  }
  return true;
}

// A trait says that an edit keeps the cost of the best route, or at least does not lower it.
static const struct trait {
  unsigned flag;
  const char *name;
  bool (*edit)(struct rollmaze_case *to, const struct rollmaze_case *from);
  const char *change;
  bool needs_wall, may_raise_cost;
} traits[] = {
    {RM_EDGE_IS_WALL, "RM_EDGE_IS_WALL", edit_border, "inside a border of walls", true, false},
    {RM_SAME_IN_MIRROR, "RM_SAME_IN_MIRROR", edit_mirror, "in a mirror", false, false},
    {RM_WALLS_NEVER_HELP, "RM_WALLS_NEVER_HELP", add_some_wall, "once a wall is added", true, true},
};

// A built-in puzzle may know how to mirror a case, though its rules are not the same in a mirror.
static bool is_claimed(const struct puzzle *puzzle, const struct trait *trait) {
  if (trait->needs_wall && puzzle->wall == NO_SQUARE) return false;
  return puzzle->description->traits & trait->flag ||
         (trait->flag == RM_SAME_IN_MIRROR && puzzle->extras.mirror);
}

static bool fits_trait(const struct case_check *check, const struct trait *trait) {
  // As unsigned numbers, unreachable is the highest of all.
  bool rose = (uint64_t)check->cost > (uint64_t)check->right;
  return check->cost == check->right || (trait->may_raise_cost && rose);
}

static void add_cost(struct text *text, int64_t cost) {
  if (cost == ROLLMAZE_UNREACHABLE)
    text_add_string(text, "there is no route");
  else
    text_printf(text, "the best route costs %" PRId64, cost);
}

// Names the square that differs, if the variant is the case with a wall added.
static void add_new_wall(struct text *text, const struct rollmaze_case *c,
                         const struct rollmaze_case *variant) {
  for (struct point p = {0, 0}; p.y < c->grid.height; p.y++)
    for (p.x = 0; p.x < c->grid.width; p.x++)
      if (case_square(c, p) != case_square(variant, p))
        text_printf(text, " at row %d, column %d,", p.y + 1, p.x + 1);
}

static void blame_claim(struct case_check *check, const struct trait *trait) {
  SCOPED(text) text = {0};
  text_printf(&text, "its .traits claim %s, but here ", trait->name);
  add_cost(&text, check->right);
  text_printf(&text, ", and %s", trait->change);
  if (trait->may_raise_cost) add_new_wall(&text, check->c, &check->engines->variant);
  text_add_string(&text, " ");
  add_cost(&text, check->cost);
  check->outcome->verdicts = WRONG_ANSWER;
  check->outcome->blames_puzzle = true;
  outcome_explain(check->outcome, "%s", text.bytes);
}

// If the fastest engine seems to refute the trait, the oracle says which of the two is wrong.
static bool check_trait(struct case_check *check, const struct trait *trait) {
  struct rollmaze_case *variant = &check->engines->variant;
  struct method method = auto_method(check->c->puzzle);
  trait->edit(variant, check->c);
  if (!case_is_valid(variant) || !solve(check, method, variant, NULL)) return !check->status;
  if (fits_trait(check, trait)) return true;

  int64_t right;
  check->status =
      solve_with_oracle(&check->engines->solver, variant, &right, NULL, NULL, check->error);
  if (check->status) return false;
  if (right != check->cost) {
    return require(check, false, method,
                   phrase("disagrees with the oracle %s", trait->change).text);
  }
  if (check_purity(check, PURITY_ROUNDS)) blame_claim(check, trait);
  return false;
}

static bool check_traits(struct case_check *check) {
  for (const struct trait *trait = traits; trait < traits + COUNT_OF(traits); trait++)
    if (is_claimed(check->c->puzzle, trait) && !check_trait(check, trait)) return false;
  return true;
}

// A packed puzzle has tuned engines, which share no code with the one that is traced from its
// rules. When they all agree, the reference adds little, and takes three times as long as the rest.
static bool may_skip_reference(const struct engines *engines, const struct rollmaze_case *c) {
  return engines->may_sample && is_packed(c) && case_area(c) > SMALL_AREA &&
         random_for_case(c).state % SAMPLE_ONE_IN;
}

// The traced engine is the oracle, unless it is the one in question.
static bool check_one_engine(struct case_check *check, const struct engine *engine) {
  const struct puzzle *puzzle = check->c->puzzle;
  struct method methods[MAX_METHODS], oracle = {&traced_engine, isa_best()};
  if (engine == &traced_engine || (engine == &auto_engine && !is_packed(check->c)))
    oracle = plain_path_method(puzzle);
  if (!solve(check, oracle, check->c, NULL)) return !check->status;
  check->right = check->cost;
  text_free(&check->engines->route);
  for (size_t i = 0, count = list_methods(puzzle, methods); i < count; i++)
    if (methods[i].engine == engine && !check_method(check, methods[i])) return false;
  return true;
}

static bool check_everything(struct case_check *check, bool skips_reference) {
  check->skips_reference = skips_reference;
  return check_methods(check) && check_traits(check);
}

// Only the reference can say which engine is wrong, so it is asked after any disagreement. If it
// then finds all of them right, one has changed its answer, and the first complaint stands.
static bool check_case(struct case_check *check) {
  const struct engine *only = check->engines->only;
  if (!only && !may_skip_reference(check->engines, check->c)) return check_everything(check, false);
  if (only ? check_one_engine(check, only) : check_everything(check, true)) return true;
  const struct outcome complaint = *check->outcome;
  const int64_t doubted = check->cost;
  check->outcome->blames_puzzle = false;
  check->outcome->detail[0] = '\0';
  if (check->status || !check_everything(check, false)) return false;
  *check->outcome = complaint;
  check->cost = doubted;
  return false;
}

static enum status run(struct subject *subject, struct run_request request, struct outcome *outcome,
                       struct rollmaze_error *error) {
  double started = clock_seconds();
  for (size_t i = 0; i < request.slice.count && !outcome->verdicts; i++) {
    if (interrupted() || (request.cancelled && *request.cancelled)) return STATUS_CANCELLED;
    struct case_check check = {.engines = (struct engines *)subject,
                               .c = &request.slice.cases[i].c,
                               .outcome = outcome,
                               .error = error};
    bool passed = check_case(&check);
    if (check.status) return check.status;
    outcome_mark(outcome, !passed);
    const char *route = text_string(&check.engines->route);
    case_write_answer(check.c, i + 1, passed ? check.right : check.cost, route, &outcome->output);
  }
  outcome->seconds = clock_seconds() - started;
  return STATUS_OK;
}

static void release(struct subject *subject) {
  struct engines *engines = (struct engines *)subject;
  solver_free(&engines->solver);
  purity_test_free(&engines->purity);
  case_free(&engines->variant);
  text_free(&engines->route);
  free(engines);
}

struct subject *engines_subject(const struct engine *only, bool may_sample) {
  struct engines *engines = allocate(1, sizeof *engines);
  *engines = (struct engines){
      .subject = {.run = run, .free = release}, .only = only, .may_sample = may_sample};
  return &engines->subject;
}
