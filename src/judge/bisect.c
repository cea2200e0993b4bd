#include "judge/bisect.h"

// The limits that a right program can break by the size of its batch.
enum { SIZE_LIMITS = TIME_LIMIT | MEMORY_LIMIT };

enum status probe_narrow(struct prober *prober, struct span span, size_t group, unsigned verdicts,
                         struct lead *lead) {
  *lead = (struct lead){.end = span.count};
  probe_keep(prober);
  for (size_t blamed; lead->end - lead->suspect > group;) {
    if (verdicts != BAD_EXIT && outcome_blames(&prober->failed, &blamed)) {
      lead->suspect = lead->start + blamed / group * group;
      break;
    }
    size_t middle = lead->suspect + (lead->end - lead->suspect) / group / 2 * group;
    enum status status = probe(prober, span_part(span, lead->suspect, middle));
    if (status) return status;
    if (probe_showed(prober, verdicts)) {
      probe_keep(prober);
      *lead = (struct lead){.start = lead->suspect, .end = middle, .suspect = lead->suspect};
    } else {
      lead->suspect = middle;
      lead->passed_seconds += prober->last.seconds;
    }
  }
  return STATUS_OK;
}

// Moves found->end down to the shortest start of the input that still fails.
static enum status trim_tail(struct prober *prober, struct span span, unsigned verdicts,
                             struct isolation *found) {
  for (size_t passing = found->start, blamed; found->end - passing > 1;) {
    size_t end = passing + (found->end - passing) / 2;
    if (outcome_blames(&prober->failed, &blamed) && found->start + blamed >= passing)
      end = found->start + blamed + 1;
    if (end == found->end) break;
    enum status status = probe_for(prober, span_part(span, found->start, end),
                                   prober->pace.limits.seconds + prober->failed.seconds);
    if (status) return status;
    if (probe_showed(prober, verdicts & ~(unsigned)TIME_LIMIT)) {
      probe_keep(prober);
      found->end = end;
    } else {
      passing = end;
    }
  }
  found->culprit = found->end - 1;
  return STATUS_OK;
}

static void excuse_slowness(struct prober *prober, struct span span) {
  struct pace *pace = &prober->pace;
  pace_learn(pace, span, &prober->last);
  pace->slack = MAX(pace->slack, prober->last.seconds);
  if (prober->last.seconds > pace->limits.seconds) pace_back_off(pace, span.count);
}

// The suspect has passed alone. So the fault needs earlier cases, or comes and goes, or is none.
static enum status explain(struct prober *prober, struct span span, unsigned verdicts,
                           struct lead lead, struct isolation *found) {
  size_t count = lead.end - lead.start;
  *found = (struct isolation){
      .is_fault = false, .start = lead.start, .end = lead.end, .culprit = lead.suspect};
  if (prober->failed.verdicts == MEMORY_LIMIT && count > MAX_CASES_FOR_MLE) {
    pace_back_off(&prober->pace, count);
    return STATUS_OK;
  }
  double pieces = MAX(lead.passed_seconds + prober->last.seconds, prober->failed.seconds / 4);
  enum status status = probe_for(prober, span_part(span, lead.start, lead.end),
                                 prober->pace.limits.seconds + 4 * pieces);
  if (status) return status;
  if (probe_showed(prober, verdicts & MEMORY_LIMIT) && count > MAX_CASES_FOR_MLE) {
    pace_back_off(&prober->pace, count);
    found->end = lead.suspect + 1;
  } else if (probe_showed(prober, verdicts)) {
    probe_keep(prober);
    found->is_fault = true;
    if (prober->failed.verdicts != TIME_LIMIT) return trim_tail(prober, span, verdicts, found);
  } else if (prober->failed.verdicts == TIME_LIMIT) {
    excuse_slowness(prober, span_part(span, lead.start, lead.end));
  } else {
    found->is_fault = found->is_flaky = true;
  }
  return STATUS_OK;
}

enum status isolate(struct prober *prober, struct span span, unsigned verdicts,
                    struct isolation *found) {
  struct lead lead;
  // A part that is only slow or leaky must not take the place of a wrong answer or a crash.
  unsigned sought =
      probe_showed(prober, SIZE_LIMITS) ? verdicts : verdicts & ~(unsigned)SIZE_LIMITS;
  enum status status = probe_narrow(prober, span, 1, sought, &lead);
  if (status) return status;
  *found = (struct isolation){
      .is_fault = true, .start = lead.suspect, .end = lead.suspect + 1, .culprit = lead.suspect};
  if (lead.end - lead.start == 1) return STATUS_OK;

  status = probe(prober, span_part(span, found->start, found->end));
  if (status) return status;
  if (!probe_showed(prober, verdicts)) {
    if (!(prober->failed.verdicts & SIZE_LIMITS)) verdicts &= ~(unsigned)SIZE_LIMITS;
    return explain(prober, span, verdicts, lead, found);
  }
  probe_keep(prober);
  return STATUS_OK;
}

enum status isolate_hang(struct prober *prober, struct span span, double seconds,
                         struct isolation *found) {
  size_t passing = 0, end = span.count;
  double passing_seconds = 0;
  while (end - passing > 1) {
    size_t middle = passing + (end - passing) / 2;
    enum status status = probe_for(prober, span_part(span, 0, middle), seconds);
    if (status) return status;
    if (probe_showed(prober, GRAVE)) {
      end = middle;
    } else {
      passing = middle;
      passing_seconds = prober->last.seconds;
    }
  }
  enum status status =
      probe_for(prober, span_part(span, 0, end), prober->pace.limits.seconds + 2 * passing_seconds);
  *found = (struct isolation){
      .is_fault = probe_showed(prober, TIME_LIMIT), .start = 0, .end = end, .culprit = end - 1};
  probe_keep(prober);
  return status;
}
