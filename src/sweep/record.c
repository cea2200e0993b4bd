#include "sweep/record.h"

#include "os/interrupt.h"
#include "sweep/shrink.h"

// More than a few of a verdict are mostly the same fault again.
enum { MAX_SHRUNK = 3 };

static void take_account(struct recorder *recorder, struct entry entry) {
  recorder->folders += entry.dir != NULL;
  if (entry.is_shrunk && recorder->shrunk[entry.verdict] < MAX_SHRUNK)
    recorder->shrunk[entry.verdict]++;
  recorder->policy.reported |= entry.verdict & SLIGHT;
  if (entry.verdict & GRAVE) recorder->policy.has_grave_finding = true;
}

void recorder_init(struct recorder *recorder, struct sweep *sweep) {
  *recorder = (struct recorder){sweep, .policy.keep_going = sweep->plan->keep_going,
                                .policy.confirms_answers = plan_has_program(sweep->plan)};
  for (size_t i = 0; i < report_entry_count(&sweep->report); i++)
    take_account(recorder, report_entry(&sweep->report, i));
  recorder->policy.documented = (int)MIN(recorder->folders, MAX_DOCUMENTED);
}

static rollmaze_status add_entry(struct recorder *recorder, const struct finding *finding,
                                 const char *folder) {
  struct sweep *sweep = recorder->sweep;
  struct text command = {0};
  struct path original;
  if (folder && sweep->plan->input) {
    path_format(&original, "%s/original.in", folder);
    plan_write_file_command(sweep->plan, original.text, finding->batch.count, &command);
  } else if (folder) {
    plan_write_range_command(sweep->plan, finding->batch, &command);
  }
  bool added = !command.failed && report_add(&sweep->report, finding,
                                             folder ? path_name(folder) : NULL, command.bytes);
  text_free(&command);
  if (!added) return error_no_memory(&sweep->error);
  take_account(recorder, report_entry(&sweep->report, report_entry_count(&sweep->report) - 1));
  return ROLLMAZE_OK;
}

static rollmaze_status shrink_finding(struct sweep *sweep, struct finding *finding) {
  const struct plan *plan = sweep->plan;
  sweep->observer.shrinking(sweep, finding);
  struct rollmaze_error error;
  rollmaze_status status = shrink(sweep->subjects[plan->jobs], finding->verdict,
                                  plan->shrink_seconds, finding->evidence, &error);
  if (!status || status == CALLED_OFF) return ROLLMAZE_OK;
  sweep->error = error;
  return status;
}

rollmaze_status record(struct recorder *recorder, struct finding *finding) {
  struct sweep *sweep = recorder->sweep;
  if (finding->verdict & recorder->policy.reported) return ROLLMAZE_OK;
  if (!finding->evidence) return add_entry(recorder, finding, NULL);

  bool is_shown = recorder->shrunk[finding->verdict] < MAX_SHRUNK && !interrupted();
  struct path folder = out_finding_path(&sweep->out, recorder->folders + 1);
  rollmaze_status status = is_shown ? shrink_finding(sweep, finding) : ROLLMAZE_OK;
  if (!status) status = out_save_finding(folder.text, finding->evidence, &sweep->error);
  if (!status) status = add_entry(recorder, finding, folder.text);
  if (!status && is_shown) status = sweep->observer.found(sweep, finding, folder.text);
  return status;
}
