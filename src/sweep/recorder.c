#include "sweep/recorder.h"

#include "explain/examine.h"
#include "os/interrupt.h"
#include "os/memory.h"

// More than a few of a verdict are mostly the same fault again.
enum { MAX_SHOWN = 3 };

static void count_entry(struct recorder *recorder, size_t index) {
  const struct sweep *sweep = recorder->sweep;
  struct report_entry entry = report_entry(&sweep->report, index);
  recorder->folders += entry.dir != NULL;
  if ((entry.is_shrunk || sweep->plan->shrink_seconds <= 0) &&
      recorder->shown[entry.verdict] < MAX_SHOWN)
    recorder->shown[entry.verdict]++;
  if (entry.dir) recorder->policy.reported |= entry.verdict & NON_FATAL;
  if (!(entry.verdict & FATAL)) return;
  recorder->policy.has_fatal_finding = recorder->has_fatal = true;
  recorder->has_fatal_numbered_case |= !report_entry_family(&sweep->report, index);
}

void recorder_init(struct recorder *recorder, struct sweep *sweep, struct history *history) {
  *recorder = (struct recorder){.sweep = sweep,
                                .policy.keep_going = sweep->plan->keep_going,
                                .policy.confirms_answers = plan_has_program(sweep->plan),
                                .policy.history = history};
  for (size_t i = 0; i < report_entry_count(&sweep->report); i++) {
    count_entry(recorder, i);
    recorder->last_resumed = MAX(recorder->last_resumed, report_entry(&sweep->report, i).number);
  }
  recorder->policy.evidence_count = (int)MIN(recorder->folders, MAX_WITH_EVIDENCE);
}

static void add_entry(struct recorder *recorder, const struct finding *finding,
                      const char *folder) {
  struct sweep *sweep = recorder->sweep;
  count_entry(recorder, report_add(&sweep->report, sweep->plan, finding, folder));
}

static enum status examine_finding(struct recorder *recorder, struct finding *finding) {
  struct sweep *sweep = recorder->sweep;
  const struct plan *plan = sweep->plan;
  struct examiner examiner = {.subject =
                                  finding->sanitized ? finding->sanitized : sweep_subject(sweep),
                              .history = finding->sanitized ? NULL : recorder->policy.history,
                              .limits = plan->limits,
                              .shrink_seconds = plan->shrink_seconds,
                              .is_program = plan_has_program(plan) && !plan->names_no_mistake};
  if (examiner_shrinks(&examiner, finding)) sweep->observer.shrinking(sweep, finding);
  return examine(&examiner, finding, &sweep->error);
}

static enum status save_finding(struct recorder *recorder, struct finding *finding, bool is_shown) {
  struct sweep *sweep = recorder->sweep;
  struct path folder = out_finding_path(&sweep->out, recorder->folders + 1);
  TRY(out_save_finding(folder.text, finding->evidence, &sweep->error));
  if (finding == recorder->held) report_drop_listed_spacing(&sweep->report);
  add_entry(recorder, finding, folder.text);
  return is_shown ? sweep->observer.found(sweep, finding, folder.text) : STATUS_OK;
}

// It replaces one that a killed sweep has only listed.
static void hold(struct recorder *recorder, struct finding *finding) {
  struct sweep *sweep = recorder->sweep;
  report_drop_listed_spacing(&sweep->report);
  report_add(&sweep->report, sweep->plan, finding, NULL);
  recorder->policy.reported |= SPACING;
  recorder->held = allocate(1, sizeof *finding);
  *recorder->held = *finding;
  recorder->held->next = NULL;
  finding->evidence = NULL;
}

enum status recorder_add(struct recorder *recorder, struct finding *finding) {
  if (finding->verdict & recorder->policy.reported) return STATUS_OK;
  if (finding->verdict == SPACING) {
    hold(recorder, finding);
    return STATUS_OK;
  }
  // A resumed sweep runs the extreme cases again, and may come to a case that was found early.
  if (finding->number <= recorder->last_resumed && report_lists(&recorder->sweep->report, finding))
    return STATUS_OK;
  if (!finding->evidence) {
    add_entry(recorder, finding, NULL);
    return STATUS_OK;
  }

  bool is_shown = recorder->shown[finding->verdict] < MAX_SHOWN && !interrupted();
  if (is_shown) TRY(examine_finding(recorder, finding));
  return save_finding(recorder, finding, is_shown);
}

enum status recorder_examine_held(struct recorder *recorder) {
  return recorder->held && !interrupted() ? examine_finding(recorder, recorder->held) : STATUS_OK;
}

enum status recorder_save_held(struct recorder *recorder) {
  if (!recorder->held) return STATUS_OK;
  enum status status = save_finding(recorder, recorder->held, !interrupted());
  findings_free(recorder->held);
  recorder->held = NULL;
  return status;
}
