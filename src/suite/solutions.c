#include "suite/solutions.h"

#include <stdio.h>

#include "os/interrupt.h"
#include "os/memory.h"
#include "sweep/quiet_sweep.h"

enum { MOST_TIMEOUTS = 3 };

// A candidate is a file of the suite, or a failing input that wants to join it.
struct candidate {
  struct suite_file file;
  uint8_t *verdicts; // one set for each solution
  bool is_found, is_dropped;
};

struct session {
  const struct fitting *fitting;
  struct rollmaze_error *error;
  struct solution *solutions;
  struct candidate *candidates;
  int count;
};

// ---- Sweeping ----

static bool has_same_cases(const struct session *session, const struct batch *cases) {
  for (int i = 0; i < session->count; i++)
    if (suite_file_holds(&session->candidates[i].file, slice_of(cases))) return true;
  return false;
}

// A judge stops at the first failure, so the shrunk inputs go straight after the example.
static struct candidate *insert_candidate(struct session *session) {
  struct candidate *place = session->candidates, *end = place + session->count++;
  while (place < end && (place->file.is_example || place->is_found)) place++;
  memmove(place + 1, place, (size_t)(end - place) * sizeof *place);
  return place;
}

static enum status find_failure(struct session *session, size_t solution) {
  struct plan plan = *session->fitting->plan;
  plan.program = session->solutions[solution].options.program;
  plan.limits = session->solutions[solution].options.limits;
  plan.range = (struct range){.first = 1};
  plan.adds_extreme_cases = true;
  plan.gen = (struct gen_options){.seed = 1, .family = "mix", .density = ANY_DENSITY};
  SCOPED(sweep_result) result = {0};
  TRY(sweep_quietly(&plan, &session->solutions[solution], NULL, &result, session->error));
  session->fitting->results.items[solution].has_finding = result.failing.count;
  if (!result.failing.count || has_same_cases(session, &result.failing)) return STATUS_OK;

  struct candidate *candidate = insert_candidate(session);
  *candidate = (struct candidate){.is_found = true};
  SWAP(candidate->file.cases, result.failing);
  snprintf(candidate->file.purpose, sizeof candidate->file.purpose,
           "the smallest input found that %.200s fails on",
           session->fitting->solutions[solution].name);
  return STATUS_OK;
}

// Any script in a folder may be a program, and only a run tells a module from one.
static bool is_module(const struct session *session, size_t index) {
  const struct submission *submission = &session->fitting->solutions[index];
  if (!submission->project || submission->project->programs.count == 1 ||
      submission->program->likelihood <= HAS_MAIN)
    return false;
  SCOPED(tester)
  tester = {.subject = solution_subject(&session->solutions[index]), .error = session->error};
  return !tester_run_for(&tester, slice_of(&session->candidates[0].file.cases),
                         session->solutions[index].options.limits.seconds) &&
         tester.last.verdicts == WRONG_ANSWER && !tester.last.output.size;
}

static enum status make_copy(struct session *session, size_t index) {
  const struct submission *submission = &session->fitting->solutions[index];
  struct portable *copy = &session->fitting->results.items[index].copy;
  struct build *build = &session->solutions[index].build;
  SCOPED(strings) parts = {0};
  enum status status = STATUS_OK;
  if (submission->project)
    status = project_list_used_parts(submission->project, submission->program, build,
                                     submission->is_held, &parts, session->error);
  copy->stem = submission->stem;
  if (!status)
    status =
        portable_make(copy, build, &parts, session->fitting->plan->program.flags, session->error);
  return status;
}

// A solution that does not build is no failure of the suite.
static enum status open_and_sweep(struct session *session, size_t index) {
  const struct plan *plan = session->fitting->plan;
  const struct submission *submission = &session->fitting->solutions[index];
  struct solution *solution = &session->solutions[index];
  struct result *result = &session->fitting->results.items[index];
  struct solution_options options = {.program = plan->program,
                                     .shows_modules = true,
                                     .limits = plan->limits,
                                     .jobs = plan->jobs,
                                     .may_fork = forking_pays(plan->puzzle, plan->limits, 0)};
  options.program.source = submission->name;
  // No flag suits the compilers of all languages.
  if (!language_of(submission->name)->is_c_family) options.program.flags = NULL;
  if (submission->project) solution_choose(&options, submission->project, submission->program);
  session->fitting->progress(submission);
  enum status status = solution_open(solution, &options, session->error);
  result->is_module = !status && is_module(session, index);
  result->is_built = !status && !result->is_module;
  result->limits = solution->options.limits;
  if (status == STATUS_BAD_INPUT) status = STATUS_OK;
  if (result->is_built && session->fitting->format != PLAIN_FILES)
    status = make_copy(session, index);
  if (result->is_built && !status) status = find_failure(session, index);
  solution_pause(solution);
  return status;
}

// ---- Running each solution on each candidate ----

// A solution that keeps running out of time is spared the later files, which are the larger ones.
static enum status run_on_candidates(struct session *session, size_t solution) {
  enum status status = solution_start_subjects(&session->solutions[solution], session->error);
  if (status) return status;
  SCOPED(tester)
  tester = {.subject = solution_subject(&session->solutions[solution]), .error = session->error};
  struct result *result = &session->fitting->results.items[solution];
  int timeouts = 0;
  for (int i = 0; i < session->count && !status; i++) {
    struct candidate *candidate = &session->candidates[i];
    if (timeouts == MOST_TIMEOUTS) {
      result->has_skipped_files = true;
      break;
    }
    status = tester_run_for(&tester, slice_of(&candidate->file.cases),
                            suite_file_seconds(&candidate->file, result->limits));
    if (!status && interrupted()) status = STATUS_CANCELLED;
    unsigned verdicts = verdicts_on_file(&tester.last, result->limits);
    result->peak_bytes = MAX(result->peak_bytes, tester.last.peak_bytes);
    candidate->verdicts[solution] = (uint8_t)verdicts;
    result->slowest_seconds = MAX(result->slowest_seconds, tester.last.seconds);
    timeouts += verdicts == TIME_LIMIT;
  }
  solution_pause(&session->solutions[solution]);
  return status;
}

// ---- Choosing among the candidates ----

// Whether some solution has a verdict on this candidate that it has on no other.
static bool is_needed(const struct session *session, const struct candidate *candidate) {
  for (size_t solution = 0; solution < session->fitting->results.count; solution++) {
    unsigned alone = candidate->verdicts[solution];
    for (int i = 0; i < session->count; i++) {
      const struct candidate *other = &session->candidates[i];
      if (other != candidate && !other->is_dropped) alone &= ~(unsigned)other->verdicts[solution];
    }
    if (alone) return true;
  }
  return false;
}

// The lower it is, the sooner the candidate is dropped.
static int importance(const struct session *session, const struct candidate *candidate) {
  if (candidate->file.is_example) return 4;
  if (is_needed(session, candidate)) return 3;
  return candidate->file.is_spare ? 0 : candidate->is_found ? 1 : 2;
}

static void drop_excess(struct session *session) {
  for (int excess = session->count - MAX_SUITE_FILES; excess > 0; excess--) {
    int least = INT_MAX, chosen = 0;
    for (int i = 0; i < session->count; i++) {
      const struct candidate *candidate = &session->candidates[i];
      int value = candidate->is_dropped ? INT_MAX : importance(session, candidate);
      if (value <= least) least = value, chosen = i;
    }
    session->candidates[chosen].is_dropped = true;
  }
}

static void note_verdicts(struct result *result, int file, unsigned verdicts) {
  if (verdicts && !result->failed_files++) {
    result->first_file = file;
    result->first_verdicts = verdicts;
  }
  result->verdicts |= verdicts;
}

// Moves the candidates that are left into the suite.
static void refill_suite(struct session *session, struct suite *suite) {
  for (int i = 0; i < session->count; i++) {
    struct candidate *candidate = &session->candidates[i];
    suite->displaced += candidate->is_dropped && !candidate->is_found && !candidate->file.is_spare;
    if (candidate->is_dropped) continue;
    for (size_t solution = 0; solution < session->fitting->results.count; solution++)
      note_verdicts(&session->fitting->results.items[solution], suite->count,
                    candidate->verdicts[solution]);
    suite->files[suite->count++] = candidate->file;
    candidate->file.cases = (struct batch){0};
  }
}

enum status fit_to_solutions(const struct fitting *fitting, struct suite *suite,
                             struct rollmaze_error *error) {
  size_t solutions = fitting->results.count;
  if (!solutions) return STATUS_OK;
  struct session session = {.fitting = fitting,
                            .error = error,
                            .solutions = allocate(solutions, sizeof *session.solutions),
                            .candidates =
                                allocate(MAX_SUITE_FILES + solutions, sizeof *session.candidates)};
  for (; session.count < suite->count; session.count++)
    session.candidates[session.count].file = suite->files[session.count];
  suite->count = 0;

  enum status status = STATUS_OK;
  for (size_t i = 0; i < solutions && !status; i++) status = open_and_sweep(&session, i);
  for (int i = 0; i < session.count; i++) session.candidates[i].verdicts = allocate(solutions, 1);
  for (size_t i = 0; i < solutions && !status; i++)
    if (fitting->results.items[i].is_built) status = run_on_candidates(&session, i);
  if (!status) drop_excess(&session);
  if (!status) refill_suite(&session, suite);

  for (int i = 0; i < session.count; i++) {
    batch_free(&session.candidates[i].file.cases);
    free(session.candidates[i].verdicts);
  }
  for (size_t i = 0; i < solutions; i++) solution_free(&session.solutions[i]);
  free(session.solutions);
  free(session.candidates);
  return status;
}
