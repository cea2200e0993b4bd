#include "judge/check.h"

#include <inttypes.h>

#include "judge/bisect.h"
#include "os/clock.h"
#include "os/memory.h"

struct check {
  struct tester *tester;
  struct check_policy *policy;
  struct chunk *chunk;
  struct slice slice; // of the latest batch, which starts at the first case not yet checked
  struct finding **tail;
  unsigned non_fatal_seen;
  bool is_over;
  struct solver solver;
};

static struct check check_start(struct tester *tester, struct check_policy *policy,
                                struct slice slice, struct chunk *chunk) {
  return (struct check){
      .tester = tester, .policy = policy, .chunk = chunk, .slice = slice, .tail = &chunk->findings};
}

static void check_free(struct check *check) { solver_free(&check->solver); }

static enum status confirm_answer(struct check *check, size_t index) {
  const struct test_case *test = &check->slice.cases[index];
  struct rollmaze_error *error = check->tester->error;
  int64_t cost;
  TRY(solve_with_oracle(&check->solver, &test->c, &cost, NULL, NULL, error));
  if (cost == test->cost) return STATUS_OK;
  return error_set(error, STATUS_ENGINES_DISAGREE,
                   "rollmaze's own engines disagree on case %" PRIu64
                   "%s; to see how, run the same command without the program",
                   test->origin.number,
                   test->c.puzzle->file ? ", perhaps because the rules are not pure" : "");
}

static bool is_range(struct slice slice) {
  struct origin first = slice.cases->origin;
  for (size_t i = 0; i < slice.count; i++) {
    struct origin origin = slice.cases[i].origin;
    if (!origin.number || origin.number != first.number + i || origin.gen != first.gen)
      return false;
  }
  return true;
}

// Records where the cases of a finding come from. A finding that has no evidence always comes from
// a chunk of numbered cases.
static void locate(struct finding *finding, struct slice slice, size_t culprit,
                   bool is_only_listed) {
  struct origin origin = slice.cases[culprit].origin;
  finding->gen = origin.gen;
  finding->is_unnumbered = !origin.number;
  finding->number = origin.number ? origin.number : culprit + 1;
  bool is_scattered = !is_only_listed && !is_range(slice);
  finding->batch = is_scattered ? (struct range){finding->number, 1}
                                : (struct range){slice.cases->origin.number, slice.count};
}

static enum status add_finding(struct check *check, enum verdict verdict, struct isolation where,
                               bool with_evidence) {
  struct tester *tester = check->tester;
  if (verdict == WRONG_ANSWER && check->policy->confirms_answers)
    TRY(confirm_answer(check, where.culprit));
  struct slice slice = subslice(check->slice, where.start, where.end);
  // The history cannot tell by itself that a time-out of several cases is a fault.
  if (verdict == TIME_LIMIT) history_add_failure(tester->history, slice, &tester->failed);
  struct finding *finding = allocate(1, sizeof *finding);
  finding->verdict = verdict;
  locate(finding, slice, where.culprit - where.start, !with_evidence);
  if (with_evidence) {
    finding_attach(finding, slice, &tester->failed, &tester->sizer);
    finding->evidence->is_flaky = where.is_flaky;
    check->policy->evidence_count++;
  }
  *check->tail = finding;
  check->tail = &finding->next;
  return STATUS_OK;
}

// A hang that does not come back can be told from a slow batch only if the batch has had the whole
// time limit. Once one hang is known, the sizer's shorter timeout saves time on the others.
static enum status run_batch(struct check *check) {
  struct tester *tester = check->tester;
  if (check->policy->has_time_limit_finding) return tester_run(tester, check->slice);
  return tester_run_for(tester, check->slice, tester->sizer.limits.seconds);
}

static enum status handle_non_fatal(struct check *check) {
  unsigned new_verdicts =
      check->tester->last.verdicts & ~check->non_fatal_seen & ~check->policy->reported;
  for (unsigned verdict = SPACING; verdict <= BAD_EXIT; verdict *= 2) {
    if (!(new_verdicts & verdict)) continue;
    // Isolating the previous verdict has overwritten the batch's outcome.
    if (check->non_fatal_seen & new_verdicts) TRY(run_batch(check));
    if (!last_run_showed(check->tester, verdict)) continue;
    struct isolation found;
    TRY(isolate(check->tester, check->slice, verdict, &found));
    if (found.is_fault) TRY(add_finding(check, verdict, found, true));
    check->non_fatal_seen |= verdict;
  }
  check->chunk->checked += check->slice.count;
  return STATUS_OK;
}

// Lists the wrong answers that the batch's output shows, without running those cases alone.
static enum status list_wrong_answers(struct check *check) {
  const struct text *blame = &check->tester->last.blame;
  sizer_update(&check->tester->sizer, subslice(check->slice, 0, blame->size), &check->tester->last);
  for (size_t i = 0; i < blame->size; i++) {
    struct isolation where = {
        .is_fault = true, .start = 0, .end = check->slice.count, .culprit = i};
    if (blame->bytes[i]) TRY(add_finding(check, WRONG_ANSWER, where, false));
  }
  check->chunk->checked += blame->size;
  return STATUS_OK;
}

static enum status handle_fatal(struct check *check) {
  struct tester *tester = check->tester;
  struct check_policy *policy = check->policy;
  bool with_evidence = !policy->keep_going || policy->evidence_count < MAX_WITH_EVIDENCE;
  if (!with_evidence && last_run_showed(tester, WRONG_ANSWER)) return list_wrong_answers(check);

  struct isolation found;
  TRY(isolate(tester, check->slice, FATAL, &found));
  if (found.is_fault) {
    TRY(add_finding(check, tester->failed.verdicts, found, with_evidence));
    policy->has_fatal_finding = true;
    if (tester->failed.verdicts == TIME_LIMIT) policy->has_time_limit_finding = true;
    check->is_over = !policy->keep_going;
    // Where faults are frequent, most of a large batch would be run in vain.
    if (!tester->sizer.limits.batch) tester->sizer.size = MIN(tester->sizer.size, 2 * found.end);
  }
  check->chunk->checked += found.is_fault ? found.culprit + 1 : found.end;
  return STATUS_OK;
}

static enum status handle_run(struct check *check) {
  if (last_run_showed(check->tester, FATAL)) return handle_fatal(check);
  sizer_update(&check->tester->sizer, check->slice, &check->tester->last);
  return handle_non_fatal(check);
}

// Once a later chunk has the finding that ends the sweep, every case before it must be checked,
// even after the deadline.
static bool is_out_of_time(const struct check_policy *policy) {
  return policy->deadline > 0 && clock_seconds() > policy->deadline &&
         (policy->keep_going || !policy->has_fatal_finding);
}

static struct slice first_batch(const struct batch_sizer *sizer, struct slice slice) {
  size_t count = 0;
  for (size_t bytes = 0; count < slice.count && !sizer_is_full(sizer, count, bytes); count++)
    bytes += case_bytes(&slice.cases[count].c);
  return subslice(slice, 0, count);
}

enum status check_chunk(struct tester *tester, struct check_policy *policy, struct slice slice,
                        struct chunk *chunk) {
  SCOPED(check) check = check_start(tester, policy, slice, chunk);
  do {
    check.slice = first_batch(&tester->sizer, subslice(slice, chunk->checked, slice.count));
    TRY(run_batch(&check));
    TRY(handle_run(&check));
  } while (chunk->checked < slice.count && !check.is_over && !is_out_of_time(policy));
  return STATUS_OK;
}

static enum status handle_file_time_out(struct check *check, const struct file_run *run) {
  struct tester *tester = check->tester;
  struct isolation found = fault_at_end(0, run->slice.count);
  if (!run->is_judged_on_time) {
    TRY(isolate_hang(tester, run->slice, run->seconds, &found));
    return found.is_fault ? add_finding(check, TIME_LIMIT, found, true) : STATUS_OK;
  }
  tester_keep_failure(tester);
  outcome_explain(&tester->failed, "that is the --file-time-limit, for %zu case%s in one run",
                  run->slice.count, plural(run->slice.count));
  TRY(add_finding(check, TIME_LIMIT, found, true));
  check->chunk->findings->is_whole_file = true;
  return STATUS_OK;
}

enum status check_at_once(struct tester *tester, struct check_policy *policy, struct file_run *run,
                          struct chunk *chunk) {
  SCOPED(check) check = check_start(tester, policy, run->slice, chunk);
  TRY(tester_run_for(tester, run->slice, run->seconds));
  run->has_passed = !last_run_showed(tester, FATAL);
  run->taken = tester->last.seconds;
  return last_run_showed(tester, TIME_LIMIT) ? handle_file_time_out(&check, run)
                                             : handle_run(&check);
}

enum status check_failed_run(struct tester *tester, struct check_policy *policy,
                             const struct failed_run *run, enum verdict verdict,
                             struct chunk *chunk) {
  SCOPED(check) check = check_start(tester, policy, slice_of(&run->input), chunk);
  outcome_copy(&tester->last, &run->outcome);
  struct isolation found = fault_at_end(0, check.slice.count);
  // The history holds only broken limits that are certain. A run near a limit might pass a second
  // time, and the fault would be lost.
  if (verdict & (TIME_LIMIT | MEMORY_LIMIT))
    tester_keep_failure(tester);
  else
    TRY(isolate(tester, check.slice, verdict, &found));
  return add_finding(&check, verdict, found, true);
}
