#include "judge/overrun_subject.h"

#include <stdio.h>

#include "toolchain/symptoms.h"

static const double SLOWDOWN = 5, STARTUP_SECONDS = 1;

static enum status run(struct subject *subject, struct run_request request, struct outcome *outcome,
                       struct rollmaze_error *error) {
  struct overrun_subject *own = (struct overrun_subject *)subject;
  request.seconds = request.seconds * SLOWDOWN + STARTUP_SECONDS;
  TRY(subject_run(own->sanitized, request, outcome, error));
  const char *write = report_of_write(&outcome->errors);
  const char *summary = summary_of_report(write ? write : text_string(&outcome->errors));
  const int length = summary ? (int)strcspn(summary, "\n") : 0;
  outcome_overrule(outcome, write ? CRASH : 0);
  if (!write) {
    if (summary && !*own->other_report)
      snprintf(own->other_report, sizeof own->other_report, "%.*s", length, summary);
    return STATUS_OK;
  }
  outcome_explain(outcome, "it writes out of bounds, which only the sanitizers show");
  if (summary) outcome_explain(outcome, "%.*s", length, summary);
  const size_t kept = outcome->errors.size - (size_t)(write - outcome->errors.bytes);
  text_end(&outcome->errors, (char *)memmove(outcome->errors.bytes, write, kept) + kept);
  return STATUS_OK;
}

struct overrun_subject overrun_subject(struct subject *sanitized) {
  return (struct overrun_subject){.subject.run = run, .sanitized = sanitized};
}
