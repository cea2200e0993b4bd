#include "judge/check.h"

#include <inttypes.h>
#include <stdlib.h>

#include "judge/bisect.h"
#include "os/clock.h"

struct check {
  struct prober *prober;
  struct policy *policy;
  struct chunk *chunk;
  struct span span; // of the latest batch, which starts at the first case not yet checked
  struct finding **tail;
  unsigned slight_seen;
  bool is_over;
  struct solver solver;
};

static enum status confirm_answer(struct check *check, size_t index) {
  const struct sample *sample = &check->span.samples[index];
  struct error *error = &check->prober->error;
  int64_t steps;
  enum status status =
      solve_by(oracle_method(&sample->c), &check->solver, &sample->c, &steps, NULL, error);
  if (status || steps == sample->steps) return status;
  return status_fail(error, STATUS_ENGINES_DISAGREE,
                     "rollmaze's own engines disagree on case %" PRIu64
                     "; run the same sweep with no program to see how",
                     sample->origin.number);
}

static bool is_range(struct span span) {
  struct origin first = span.samples->origin;
  for (size_t i = 0; i < span.count; i++) {
    struct origin origin = span.samples[i].origin;
    if (!origin.number || origin.number != first.number + i || origin.gen != first.gen)
      return false;
  }
  return true;
}

// Says where the cases of a finding come from. One that is only listed is of a numbered chunk.
static void locate(struct finding *finding, struct span span, size_t culprit, bool is_only_listed) {
  struct origin origin = span.samples[culprit].origin;
  finding->gen = origin.gen;
  finding->is_unnumbered = !origin.number;
  finding->number = origin.number ? origin.number : culprit + 1;
  finding->is_scattered = !is_only_listed && !is_range(span);
  finding->batch = finding->is_scattered ? (struct range){finding->number, 1}
                                         : (struct range){span.samples->origin.number, span.count};
}

static enum status add_finding(struct check *check, enum verdict verdict, struct isolation where,
                               bool with_evidence) {
  struct prober *prober = check->prober;
  if (verdict == WRONG_ANSWER && check->policy->confirms_answers) {
    enum status status = confirm_answer(check, where.culprit);
    if (status) return status;
  }
  struct span span = span_part(check->span, where.start, where.end);
  // The history cannot tell by itself that a time-out of several cases is a fault.
  if (verdict == TIME_LIMIT && !history_add_failure(prober->history, span, &prober->failed))
    return status_no_memory(&prober->error);
  struct finding *finding = malloc(sizeof *finding);
  if (!finding) return status_no_memory(&prober->error);
  *finding = (struct finding){.verdict = verdict};
  locate(finding, span, where.culprit - where.start, !with_evidence);
  if (with_evidence) {
    if (!finding_attach(finding, span, &prober->failed, &prober->pace)) {
      findings_free(finding);
      return status_no_memory(&prober->error);
    }
    finding->evidence->is_flaky = where.is_flaky;
    check->policy->documented++;
  }
  *check->tail = finding;
  check->tail = &finding->next;
  return STATUS_OK;
}

static enum status follow_slight(struct check *check) {
  unsigned news = check->prober->last.verdicts & ~check->slight_seen & ~check->policy->reported;
  enum status status = STATUS_OK;
  for (unsigned verdict = SPACING; verdict <= BAD_EXIT && !status; verdict *= 2) {
    if (!(news & verdict)) continue;
    if (check->slight_seen & news) status = probe(check->prober, check->span); // it was replaced
    if (status || !probe_showed(check->prober, verdict)) continue;
    struct isolation found;
    status = isolate(check->prober, check->span, verdict, &found);
    if (!status && found.is_fault) status = add_finding(check, verdict, found, true);
    check->slight_seen |= verdict;
  }
  if (!status) check->chunk->checked += check->span.count;
  return status;
}

// Takes the word of the batch for which answers are wrong.
static enum status list_wrong_answers(struct check *check) {
  const struct text *blame = &check->prober->last.blame;
  pace_learn(&check->prober->pace, span_part(check->span, 0, blame->size), &check->prober->last);
  for (size_t i = 0; i < blame->size; i++) {
    struct isolation where = {.is_fault = true, .start = 0, .end = check->span.count, .culprit = i};
    enum status status = blame->bytes[i] ? add_finding(check, WRONG_ANSWER, where, false) : 0;
    if (status) return status;
  }
  check->chunk->checked += blame->size;
  return STATUS_OK;
}

static enum status follow_grave(struct check *check) {
  struct prober *prober = check->prober;
  struct policy *policy = check->policy;
  bool with_evidence = !policy->keep_going || policy->documented < MAX_DOCUMENTED;
  if (!with_evidence && probe_showed(prober, WRONG_ANSWER)) return list_wrong_answers(check);

  struct isolation found;
  enum status status = isolate(prober, check->span, GRAVE, &found);
  if (status) return status;
  if (found.is_fault) {
    status = add_finding(check, prober->failed.verdicts, found, with_evidence);
    if (status) return status;
    policy->has_grave_finding = true;
    check->is_over = !policy->keep_going;
    // Where faults come thick, most of a large batch would be run in vain.
    if (!prober->pace.limits.batch) prober->pace.size = MIN(prober->pace.size, 2 * found.end);
  }
  check->chunk->checked += found.is_fault ? found.culprit + 1 : found.end;
  return STATUS_OK;
}

static enum status follow(struct check *check) {
  if (probe_showed(check->prober, GRAVE)) return follow_grave(check);
  pace_learn(&check->prober->pace, check->span, &check->prober->last);
  return follow_slight(check);
}

// Once a later chunk has the finding that ends the sweep, the way to it must be checked.
static bool is_out_of_time(const struct policy *policy) {
  return policy->deadline > 0 && clock_seconds() > policy->deadline &&
         (policy->keep_going || !policy->has_grave_finding);
}

static struct span first_batch(const struct pace *pace, struct span span) {
  size_t count = 0;
  for (size_t bytes = 0; count < span.count && !pace_is_full(pace, count, bytes); count++)
    bytes += grid_bits(&span.samples[count].c.grid);
  return span_part(span, 0, count);
}

enum status check_chunk(struct prober *prober, struct policy *policy, struct span span,
                        struct chunk *chunk) {
  struct check check = {
      .prober = prober, .policy = policy, .chunk = chunk, .tail = &chunk->findings};
  enum status status;
  do {
    check.span = first_batch(&prober->pace, span_part(span, chunk->checked, span.count));
    status = probe(prober, check.span);
    if (!status) status = follow(&check);
  } while (!status && chunk->checked < span.count && !check.is_over && !is_out_of_time(policy));
  solver_free(&check.solver);
  return status;
}

static enum status follow_file_time_out(struct check *check, const struct file_run *run) {
  struct prober *prober = check->prober;
  struct isolation found = {
      .is_fault = true, .start = 0, .end = run->span.count, .culprit = run->span.count - 1};
  if (!run->is_judged_on_time) {
    enum status status = isolate_hang(prober, run->span, run->seconds, &found);
    return status || !found.is_fault ? status : add_finding(check, TIME_LIMIT, found, true);
  }
  probe_keep(prober);
  outcome_explain(&prober->failed, "that is the --file-time-limit, for %zu case%s in one run",
                  run->span.count, run->span.count == 1 ? "" : "s");
  enum status status = add_finding(check, TIME_LIMIT, found, true);
  if (!status) check->chunk->findings->is_whole_file = true;
  return status;
}

enum status check_at_once(struct prober *prober, struct policy *policy, struct file_run *run,
                          struct chunk *chunk) {
  struct check check = {.prober = prober,
                        .policy = policy,
                        .chunk = chunk,
                        .span = run->span,
                        .tail = &chunk->findings};
  enum status status = probe_for(prober, run->span, run->seconds);
  if (status) return status;
  run->has_passed = !probe_showed(prober, GRAVE);
  run->taken = prober->last.seconds;
  status = probe_showed(prober, TIME_LIMIT) ? follow_file_time_out(&check, run) : follow(&check);
  solver_free(&check.solver);
  return status;
}

enum status check_failed_run(struct prober *prober, struct policy *policy,
                             const struct failed_run *run, enum verdict verdict,
                             struct chunk *chunk) {
  struct check check = {.prober = prober,
                        .policy = policy,
                        .chunk = chunk,
                        .span = span_of(&run->input),
                        .tail = &chunk->findings};
  if (!outcome_copy(&prober->last, &run->outcome)) return status_no_memory(&prober->error);
  struct isolation found = {
      .is_fault = true, .start = 0, .end = check.span.count, .culprit = check.span.count - 1};
  enum status status = STATUS_OK;
  if (verdict & (TIME_LIMIT | MEMORY_LIMIT))
    probe_keep(prober); // isolating it again could only excuse it
  else
    status = isolate(prober, check.span, verdict, &found);
  if (!status) status = add_finding(&check, verdict, found, true);
  solver_free(&check.solver);
  return status;
}
