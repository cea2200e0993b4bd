#include "sweep/check.h"

#include <inttypes.h>
#include <stdlib.h>

#include "os/clock.h"
#include "sweep/isolate.h"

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

static uint64_t number_at(const struct check *check, size_t index) {
  return check->chunk->range.first + check->chunk->checked + index;
}

static rollmaze_status confirm_answer(struct check *check, size_t index) {
  const struct sample *sample = &check->span.samples[index];
  struct rollmaze_error *error = &check->prober->error;
  int64_t steps;
  rollmaze_status status =
      solve_by(oracle_method(&sample->c), &check->solver, &sample->c, &steps, NULL, error);
  if (status || steps == sample->steps) return status;
  return error_set(error, ENVIRONMENT_FAILED,
                   "rollmaze's own engines disagree on case %" PRIu64
                   "; run the same sweep with no program to see how",
                   number_at(check, index));
}

static rollmaze_status add_finding(struct check *check, enum verdict verdict,
                                   struct isolation where, bool with_evidence) {
  struct prober *prober = check->prober;
  if (verdict == WRONG_ANSWER && check->policy->confirms_answers) {
    rollmaze_status status = confirm_answer(check, where.culprit);
    if (status) return status;
  }
  struct finding *finding = malloc(sizeof *finding);
  if (!finding) return error_no_memory(&prober->error);
  *finding = (struct finding){.verdict = verdict,
                              .number = number_at(check, where.culprit),
                              .batch = {number_at(check, where.start), where.end - where.start}};
  if (with_evidence) {
    struct span span = span_part(check->span, where.start, where.end);
    if (!finding_attach(finding, span, &prober->failed, &prober->pace)) {
      findings_free(finding);
      return error_no_memory(&prober->error);
    }
    finding->evidence->is_flaky = where.is_flaky;
    check->policy->documented++;
  }
  *check->tail = finding;
  check->tail = &finding->next;
  return ROLLMAZE_OK;
}

static rollmaze_status follow_slight(struct check *check) {
  unsigned news = check->prober->last.verdicts & ~check->slight_seen & ~check->policy->reported;
  rollmaze_status status = ROLLMAZE_OK;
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
static rollmaze_status list_wrong_answers(struct check *check) {
  const struct text *blame = &check->prober->last.blame;
  pace_learn(&check->prober->pace, span_part(check->span, 0, blame->size), &check->prober->last);
  for (size_t i = 0; i < blame->size; i++) {
    struct isolation where = {true, 0, check->span.count, i, false};
    rollmaze_status status = blame->bytes[i] ? add_finding(check, WRONG_ANSWER, where, false) : 0;
    if (status) return status;
  }
  check->chunk->checked += blame->size;
  return ROLLMAZE_OK;
}

static rollmaze_status follow_grave(struct check *check) {
  struct prober *prober = check->prober;
  struct policy *policy = check->policy;
  bool with_evidence = !policy->keep_going || policy->documented < MAX_DOCUMENTED;
  if (!with_evidence && probe_showed(prober, WRONG_ANSWER)) return list_wrong_answers(check);

  struct isolation found;
  rollmaze_status status = isolate(prober, check->span, GRAVE, &found);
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
  return ROLLMAZE_OK;
}

static rollmaze_status follow(struct check *check) {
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

rollmaze_status check_chunk(struct prober *prober, struct policy *policy, struct span span,
                            struct chunk *chunk) {
  struct check check = {prober, policy, chunk, .tail = &chunk->findings};
  rollmaze_status status;
  do {
    check.span = first_batch(&prober->pace, span_part(span, chunk->checked, span.count));
    status = probe(prober, check.span);
    if (!status) status = follow(&check);
  } while (!status && chunk->checked < span.count && !check.is_over && !is_out_of_time(policy));
  solver_free(&check.solver);
  return status;
}

rollmaze_status check_at_once(struct prober *prober, struct policy *policy, struct span span,
                              double seconds, struct chunk *chunk) {
  struct check check = {prober, policy, chunk, span, .tail = &chunk->findings};
  rollmaze_status status = probe_for(prober, span, seconds);
  if (!status) status = follow(&check);
  solver_free(&check.solver);
  return status;
}
