#include "shrink/proposals.h"

#include "judge/bisect.h"
#include "os/clock.h"
#include "os/interrupt.h"

// A pass often succeeds with one of its first proposals, so its pools start small.
enum { LEAST_POOL = 16, POOL_GROWTH = 4 };

bool shrinker_has_time(struct shrinker *s) {
  double deadline = s->tester.deadline;
  if (!s->status &&
      (interrupted() || !s->runs_left || (deadline > 0 && clock_seconds() > deadline)))
    s->status = STATUS_CANCELLED;
  return !s->status;
}

static bool adopt(struct shrinker *s, struct slice input, struct outcome *outcome) {
  SCOPED(batch) copy = {0};
  batch_add(&copy, input);
  SWAP(s->best, copy);
  SWAP(s->outcome, *outcome);
  return s->has_adopted = true;
}

bool shrinker_try(struct shrinker *s, struct slice input) {
  if (!s->status) s->status = tester_run(&s->tester, input);
  return !s->status && last_run_showed(&s->tester, s->verdict) && adopt(s, input, &s->tester.last);
}

// Tries some of the waiting proposals in one run. Returns how many cases have been dealt with.
static size_t try_together(struct shrinker *s, struct slice slice) {
  struct tester *tester = &s->tester;
  size_t group = s->best.count;
  unsigned relevant = FATAL | s->verdict; // another fatal fault hides all that follows it
  if ((s->status = tester_run(tester, slice))) return 0;
  if (!last_run_showed(tester, relevant)) {
    sizer_update(&tester->sizer, slice, &tester->last);
    return slice.count;
  }
  struct bisection bisection;
  if ((s->status = bisect(tester, slice, group, relevant, &bisection))) return 0;
  struct slice suspect = subslice(slice, bisection.suspect, bisection.suspect + group);
  if (bisection.end - bisection.start > group) {
    if (!shrinker_try(s, suspect) && !last_run_showed(tester, relevant))
      sizer_back_off(&tester->sizer, bisection.end - bisection.start);
  } else if (tester->failed.verdicts & s->verdict) {
    adopt(s, suspect, &tester->failed);
  }
  return bisection.suspect + group;
}

static void try_pool(struct shrinker *s) {
  size_t group = MAX(s->best.count, 1);
  for (size_t start = 0; start < s->pool.count && !s->status && !s->has_adopted;) {
    size_t size = MAX(s->tester.sizer.size / group, 1) * group;
    start += try_together(s, subslice(slice_of(&s->pool), start, MIN(start + size, s->pool.count)));
  }
  batch_clear(&s->pool);
  s->pool_bytes = 0;
  s->pool_limit = MIN(s->pool_limit * POOL_GROWTH, MAX_BATCH_CASES);
}

static void add_to_pool(struct shrinker *s, const struct test_case *test) {
  s->pool_bytes += case_bytes(&test->c);
  batch_add(&s->pool, (struct slice){test, 1});
}

static bool try_pool_if_full(struct shrinker *s) {
  if (s->pool.count >= s->pool_limit || s->pool_bytes >= MAX_BATCH_BYTES) try_pool(s);
  return !s->status && !s->has_adopted;
}

bool shrinker_admits(struct shrinker *s, struct test_case *test) {
  test->origin = (struct origin){0};
  if (!shrinker_has_time(s) || !case_is_valid(&test->c)) return false;
  enum status status = test_case_solve(test, &s->solver, s->tester.error);
  if (status != STATUS_UNSUPPORTED) s->status = status; // an edit may open up too many states
  return !status && (test->cost != ROLLMAZE_UNREACHABLE || !promises_route(test->c.puzzle));
}

// A run costs far more than a hash, and on small boards most proposals have been made before.
static bool try_singly(struct shrinker *s) {
  uint64_t hash = random_for_case(&s->proposal.c).state, *slot = &s->passed[hash % PASSED_SLOTS];
  if (*slot == hash) return true;
  s->runs_left--;
  struct slice slice = {&s->proposal, 1};
  if (shrinker_try(s, slice) || s->status) return false;
  *slot = hash;
  if (!last_run_showed(&s->tester, FATAL)) sizer_update(&s->tester.sizer, slice, &s->tester.last);
  return true;
}

bool propose(struct shrinker *s, bool only_solvable) {
  if (case_equals(&s->proposal.c, &focus_of(s)->c) || !shrinker_admits(s, &s->proposal) ||
      (only_solvable && s->proposal.cost == ROLLMAZE_UNREACHABLE))
    return shrinker_has_time(s);
  if (tries_singly(s)) return try_singly(s);

  for (size_t i = 0; i < s->best.count; i++)
    add_to_pool(s, i == s->focus ? &s->proposal : &s->best.cases[i]);
  return try_pool_if_full(s);
}

bool propose_joint(struct shrinker *s) {
  for (size_t i = 0; i < s->joint.count; i++)
    if (!shrinker_admits(s, &s->joint.cases[i])) return !s->status;
  for (size_t i = 0; i < s->joint.count; i++) add_to_pool(s, &s->joint.cases[i]);
  return try_pool_if_full(s);
}

bool run_pass(struct shrinker *s, pass_fn *pass, int effort) {
  if (s->status) return false;
  s->effort = effort;
  s->has_adopted = false;
  s->pool_limit = MAX(LEAST_POOL, MIN(s->tester.sizer.size, MAX_BATCH_CASES) / 32);
  pass(s);
  try_pool(s);
  return s->has_adopted;
}

void shrinker_free(struct shrinker *s) {
  tester_free(&s->tester);
  batch_free(&s->best);
  batch_free(&s->joint);
  batch_free(&s->pool);
  outcome_free(&s->outcome);
  case_free(&s->proposal.c);
  case_free(&s->spare);
  solver_free(&s->solver);
}
