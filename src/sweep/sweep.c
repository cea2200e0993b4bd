#include "sweep/sweep.h"

#include <stdio.h>

static enum status refuse(struct sweep *sweep, const char *what, const char *field) {
  return error_set(&sweep->error, STATUS_BAD_INPUT,
                   "%.130s holds %s%s; give --out another folder, or remove it",
                   sweep->out.path.text, what, field);
}

// Running a finished shard again is how a scheduler finds out that it is finished.
static enum status check_resumable(struct sweep *sweep, const struct report *stored) {
  const char *field = report_difference(stored, &sweep->report);
  if (!field && stored->shard.number != sweep->report.shard.number) field = "shard";
  if (stored->is_merged) return refuse(sweep, "a merged report", "");
  if (field) return refuse(sweep, "another sweep, which differs in its ", field);
  if (stored->complete && !stored->shard.count && !sweep->plan->is_guided)
    return refuse(sweep, "a finished sweep", "");
  if (sweep->plan->input && !sweep->plan->input_digest)
    return refuse(sweep, "a sweep of a pipe, which cannot be resumed", "");
  return STATUS_OK;
}

static enum status resume(struct sweep *sweep, struct report *stored) {
  if (!stored->cases && !report_entry_count(stored) && !stored->is_merged) return STATUS_OK;
  TRY(check_resumable(sweep, stored));
  if (!stored->complete && !is_same_release(stored, &sweep->report)) {
    snprintf(sweep->restarted_release, sizeof sweep->restarted_release, "%s",
             report_version(stored));
    report_succeed(&sweep->report, stored, sweep->out.path.text);
    return STATUS_OK;
  }
  report_free(&sweep->report);
  sweep->report = *stored;
  sweep->is_resumed = true;
  *stored = (struct report){0};
  return STATUS_OK;
}

enum status sweep_open(struct sweep *sweep, const char *folder) {
  report_new(&sweep->report, sweep->plan);
  enum status status = out_open(&sweep->out, folder, &sweep->error);
  if (status) return status;
  SCOPED(report) stored = {0};
  status = out_load(&sweep->out, &stored, &sweep->error);
  if (!status) status = resume(sweep, &stored);
  return status == STATUS_END ? STATUS_OK : status;
}

void sweep_note_warning(struct sweep *sweep, const char *report) {
  snprintf(sweep->sanitizer_warning, sizeof sweep->sanitizer_warning, "%s", report);
  if (*report) report_set_warning(&sweep->report, report);
}

void sweep_close(struct sweep *sweep) {
  report_free(&sweep->report);
  out_close(&sweep->out);
}
