// The shrinker's strategy: which passes run, in what order and for how long. Greedy deletion soon
// gets stuck, since almost any cut spoils a cube's route. So the shrinker also looks for the same
// failure on small generated boards, and takes a random walk among failing boards of one size until
// it reaches one that can be cut.
#include "shrink/shrink.h"

#include "cases/sampler.h"
#include "gen/state.h"
#include "os/clock.h"
#include "shrink/passes.h"

enum { LEAST_EFFORT = 128, OPENING_EFFORT = 1 << 14, MOST_EFFORT = 1 << 22, STRIDE_EFFORT = 256 };
enum { OPENING_RUNS = 300, RUNS_PER_SQUARE = 100 };
enum { LARGE_AREA = 1024, EXTREMES_OF_A_SIZE = 12 };
enum { MAX_FOCUSED_CASES = 4, MAX_CASES_TOGETHER = 16, REPEATS = 20 };

// Shares of the time allowed: for the first generated boards, for extreme ones, for the main
// search, for searching on without progress, for testing whether the fault is flaky, and for the
// short runs of a time-out.
static const double OPENING = 0.15, EXTREMES = 0.3, SEARCH = 0.8, WITHOUT_PROGRESS = 0.4,
                    REPEATING = 0.1, SHORT_TIMEOUT_SHARE = 0.7;

// For a subject that has never been seen to end.
static const double GUESSED_STARTUP = 0.1;

static bool try_without(struct shrinker *s, size_t start, size_t end) {
  struct slice all = slice_of(&s->best);
  s->pool.count = 0;
  batch_add(&s->pool, subslice(all, 0, start));
  batch_add(&s->pool, subslice(all, end, all.count));
  bool failed = shrinker_try(s, slice_of(&s->pool));
  s->pool.count = 0;
  return failed;
}

// Delta debugging: takes out ever shorter runs of cases.
static void drop_cases(struct shrinker *s) {
  if (s->best.count > 2) try_without(s, 0, s->best.count - 2);
  for (size_t length = s->best.count; length > 1 && !s->status;) {
    length = (MIN(length, s->best.count) + 1) / 2;
    for (size_t start = 0; start < s->best.count && length < s->best.count && !s->status;)
      if (!try_without(s, start, MIN(start + length, s->best.count))) start += length;
  }
}

// The squares inside any border. They say how many different boards there are to try.
static int64_t total_room(const struct shrinker *s) {
  int64_t room = 0;
  for (size_t i = 0; i < s->best.count; i++) {
    const struct rollmaze_case *c = &s->best.cases[i].c;
    int border = 2 * border_width(c->puzzle);
    room += MAX((c->grid.width - border) * (c->grid.height - border), 1);
  }
  return MIN(room, INT32_MAX);
}

// Runs a step on each of the last few cases.
static void focus_on_each(struct shrinker *s, void (*step)(struct shrinker *, int), int effort) {
  size_t count = s->best.count;
  for (s->focus = count - MIN(count, MAX_FOCUSED_CASES); s->focus < count; s->focus++)
    step(s, effort);
}

static void cut(struct shrinker *s, int effort) {
  while (run_pass(s, cut_lines, effort)) continue;
}

// Where a fault needs its cases alike, any change to one of them alone makes it go away.
static void search_together(struct shrinker *s, int effort) {
  if (s->best.count < 2 || s->best.count > MAX_CASES_TOGETHER) return;
  s->focus = s->best.count - 1;
  while (run_pass(s, generated_boards_together, effort) ||
         run_pass(s, cut_lines_together, effort) || run_pass(s, random_cuts_together, effort))
    continue;
}

static void tidy(struct shrinker *s, int effort) {
  while (run_pass(s, cut_lines, effort) || run_pass(s, lower_fields, effort) ||
         run_pass(s, clear_squares, effort) || run_pass(s, simplify_squares, effort) ||
         run_pass(s, sort_order, effort) || run_pass(s, gather_squares, effort))
    continue;
}

static void search(struct shrinker *s, int effort) {
  while (run_pass(s, smaller_generated_boards, effort)) continue;
  for (int spent = 0; spent < effort && !s->status; spent += STRIDE_EFFORT) {
    // The effort seeds the pass, so it must differ each time or the walk could go in a circle.
    int stride = STRIDE_EFFORT + spent / STRIDE_EFFORT;
    while (run_pass(s, random_cuts, stride)) continue;
    run_pass(s, random_walk, stride);
  }
}

// Lets work go on until `deadline`, even if the one before has passed.
static void allow_until(struct shrinker *s, double deadline) {
  if (s->status == STATUS_CANCELLED) s->status = STATUS_OK;
  s->tester.deadline = deadline;
  s->runs_left = INT64_MAX;
}

// Where each proposal takes a run of its own, a search with no progress ends after this many of
// them.
static void allow_runs(struct shrinker *s, int64_t runs) {
  if (tries_singly(s)) s->runs_left = runs;
}

static bool is_least(const struct shrinker *s) {
  return (size_t)total_area(s) == s->best.count * (size_t)smallest_area(s->best.cases->c.puzzle);
}

// Generated boards come before any edit. Then the findings of one fault mostly shrink to one input.
static void open_with_generated_boards(struct shrinker *s) {
  int most = is_least(s) ? LEAST_EFFORT : OPENING_EFFORT;
  s->focus = 0;
  allow_runs(s, OPENING_RUNS);
  for (int effort = LEAST_EFFORT; effort <= most && s->best.count == 1; effort *= 2)
    if (run_pass(s, generated_boards, effort)) return;
}

// Each round works twice as hard as the last, until the effort is plenty for boards of this size.
static void search_in_rounds(struct shrinker *s, double end, double seconds) {
  allow_until(s, end);
  allow_runs(s, RUNS_PER_SQUARE * total_room(s));
  for (int effort = LEAST_EFFORT; effort <= MOST_EFFORT && !s->status && !is_least(s);) {
    int area = total_area(s);
    search_together(s, effort);
    focus_on_each(s, cut, 0);
    focus_on_each(s, search, effort);
    if (total_area(s) < area) {
      allow_until(s, MIN(end, clock_seconds() + WITHOUT_PROGRESS * seconds));
      allow_runs(s, RUNS_PER_SQUARE * total_room(s));
      drop_cases(s);
    } else if (effort / 32 > total_room(s) * total_room(s)) {
      return;
    } else {
      effort *= 2;
    }
  }
}

static void reduce(struct shrinker *s, double seconds) {
  double start = clock_seconds();
  allow_until(s, start + SEARCH * seconds);
  drop_cases(s);
  allow_until(s, MIN(clock_seconds() + OPENING * seconds, start + seconds));
  open_with_generated_boards(s);
  allow_until(s, MIN(clock_seconds() + EXTREMES * seconds, start + seconds));
  if (s->best.count == 1 && case_area(&s->best.cases->c) > LARGE_AREA)
    run_pass(s, smaller_extreme_boards, EXTREMES_OF_A_SIZE);
  search_in_rounds(s, start + SEARCH * seconds, seconds);
  allow_until(s, start + seconds);
  focus_on_each(s, tidy, 0);
  allow_until(s, 0);
}

// Whether the best input fails again when it is given all the time that it may take.
static bool fails_again(struct shrinker *s) {
  double seconds = s->tester.sizer.limits.seconds;
  if (s->best.count > 1) seconds += sizer_timeout(&s->tester.sizer, slice_of(&s->best));
  if (s->verdict != TIME_LIMIT) seconds += 2 * s->outcome.seconds;
  if (!s->status) s->status = tester_run_for(&s->tester, slice_of(&s->best), seconds);
  if (s->status || !last_run_showed(&s->tester, s->verdict)) return false;
  SWAP(s->outcome, s->tester.last);
  return true;
}

static bool is_flaky(struct shrinker *s, double seconds) {
  double end = clock_seconds() + seconds;
  for (int run = 0; run < REPEATS && (run < 1 || clock_seconds() < end); run++)
    if (!fails_again(s)) return !s->status;
  return false;
}

static void swap_with_evidence(struct shrinker *s, struct evidence *evidence) {
  SWAP(s->best, evidence->smallest);
  SWAP(s->outcome, evidence->outcome);
}

// Adds open lines to the last case until it fails again, as long as it stays below `area`.
static bool regrow(struct shrinker *s, int area) {
  struct test_case *last = &s->best.cases[s->best.count - 1];
  while (!s->status) {
    enum axis axis = last->c.grid.width < last->c.grid.height ? COLUMNS : ROWS;
    int lines = line_count(&last->c, axis);
    struct splice growth = {axis, lines / 2, 1 + lines / 5};
    if (!splice_fits(&last->c, growth)) break;
    edit_splice(&s->spare, &last->c, growth);
    if (case_area(&s->spare) >= area) break;
    case_copy(&last->c, &s->spare);
    if (shrinker_admits(s, last) && fails_again(s)) return true;
  }
  return false;
}

// A time-out costs the whole time limit, so proposals get a far shorter timeout and only the final
// one gets the whole limit. If that one finishes after all, the subject is slow rather than stuck,
// and the board is grown until it fails again.
static void shrink_time_out(struct shrinker *s, double seconds, struct evidence *evidence) {
  struct batch_sizer *sizer = &s->tester.sizer;
  struct slice original = slice_of(&evidence->original);
  double end = clock_seconds() + MAX(seconds - sizer->limits.seconds, seconds / 2);
  if (sizer->per_case <= 0)
    sizer->startup = GUESSED_STARTUP, sizer->per_case = GUESSED_STARTUP / 100;
  reduce(s, SHORT_TIMEOUT_SHARE * (end - clock_seconds()));
  bool is_confirmed = fails_again(s);
  allow_until(s, end);
  if (is_confirmed || regrow(s, case_area(&original.cases[original.count - 1].c))) {
    swap_with_evidence(s, evidence);
    return;
  }
  allow_until(s, 0);
  s->best.count = 0;
  batch_add(&s->best, original);
  if (!fails_again(s) && !s->status) evidence->is_flaky = true;
}

static void shrink_other(struct shrinker *s, double seconds, struct evidence *evidence) {
  struct batch_sizer *sizer = &s->tester.sizer;
  swap_with_evidence(s, evidence); // the cases are equal; this fetches their outcome
  if (sizer->per_case <= 0) sizer_update(sizer, slice_of(&s->best), &s->outcome);
  if (s->verdict != WRONG_ANSWER) sizer->slack += 2 * s->outcome.seconds;
  if (s->best.count > 1) sizer->slack += s->outcome.seconds;
  reduce(s, (1 - REPEATING) * seconds);
  evidence->is_flaky |= is_flaky(s, REPEATING * seconds);
  swap_with_evidence(s, evidence);
}

enum status shrink(struct subject *subject, struct history *history, enum verdict verdict,
                   double seconds, struct evidence *evidence, struct rollmaze_error *error) {
  SCOPED(shrinker)
  s = {.tester = {.subject = subject,
                  .error = error,
                  .sizer = evidence->sizer,
                  .history = history,
                  .uses_short_timeouts = true},
       .verdict = verdict,
       .runs_left = INT64_MAX};
  batch_add(&s.best, slice_of(&evidence->smallest));
  (verdict == TIME_LIMIT ? shrink_time_out : shrink_other)(&s, seconds, evidence);
  evidence->is_shrunk = !s.status;
  return s.status;
}
