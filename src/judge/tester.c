#include "judge/tester.h"

#include "os/clock.h"

rollmaze_status probe_for(struct prober *prober, struct span span, double seconds) {
  if (prober->deadline > 0 && clock_seconds() > prober->deadline) return CALLED_OFF;
  outcome_clear(&prober->last);
  struct trial trial = {span, seconds, prober->cancelled};
  rollmaze_status status =
      prober->subject->run(prober->subject, trial, &prober->last, &prober->error);
  prober->saw_loose_line_ends |= prober->last.has_loose_line_ends;
  if (status || !prober->history) return status;
  bool had_memory = history_add(prober->history, trial, prober->pace.limits, &prober->last);
  return had_memory ? ROLLMAZE_OK : error_no_memory(&prober->error);
}

rollmaze_status probe(struct prober *prober, struct span span) {
  bool is_final = span.count == 1 && !prober->is_hasty;
  return probe_for(prober, span,
                   is_final ? prober->pace.limits.seconds : pace_patience(&prober->pace, span));
}

rollmaze_status probe_narrow(struct prober *prober, struct span span, size_t group,
                             unsigned verdicts, struct lead *lead) {
  *lead = (struct lead){.end = span.count};
  probe_keep(prober);
  for (size_t blamed; lead->end - lead->suspect > group;) {
    if (verdicts != BAD_EXIT && outcome_blames(&prober->failed, &blamed)) {
      lead->suspect = lead->start + blamed / group * group;
      break;
    }
    size_t middle = lead->suspect + (lead->end - lead->suspect) / group / 2 * group;
    rollmaze_status status = probe(prober, span_part(span, lead->suspect, middle));
    if (status) return status;
    if (probe_showed(prober, verdicts)) {
      probe_keep(prober);
      *lead = (struct lead){lead->suspect, middle, lead->suspect, 0};
    } else {
      lead->suspect = middle;
      lead->passed_seconds += prober->last.seconds;
    }
  }
  return ROLLMAZE_OK;
}

void prober_free(struct prober *prober) {
  outcome_free(&prober->last);
  outcome_free(&prober->failed);
}
