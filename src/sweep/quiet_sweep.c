#include "sweep/quiet_sweep.h"

#include "os/interrupt.h"
#include "sweep/run.h"

static void ignore_progress(const struct sweep *sweep, double share) { (void)sweep, (void)share; }

static void ignore_shrinking(const struct sweep *sweep, const struct finding *finding) {
  (void)sweep, (void)finding;
}

// A fault in the spacing comes after any real one, and does not take its place. An input that has
// been shrunk until it only just breaks a limit could pass the next time, so there the original is
// kept.
static enum status keep_finding(struct sweep *sweep, const struct finding *finding,
                                const char *folder) {
  struct sweep_result *result = sweep->context;
  (void)folder;
  if (result->verdict & FATAL) return STATUS_OK;
  result->verdict = finding->verdict;
  batch_clear(&result->failing);
  const struct evidence *evidence = finding->evidence;
  const bool breaks_limit = finding->verdict & (TIME_LIMIT | MEMORY_LIMIT);
  batch_add(&result->failing, slice_of(breaks_limit ? &evidence->original : &evidence->smallest));
  return STATUS_OK;
}

enum status sweep_quietly(const struct plan *plan, struct solution *solution,
                          struct rollmaze_reader *reader, struct sweep_result *result,
                          struct rollmaze_error *error) {
  struct sweep sweep = {.plan = plan,
                        .reader = reader,
                        .subjects = solution->subjects,
                        .solution = solution,
                        .observer = {ignore_progress, ignore_shrinking, keep_finding},
                        .context = result};
  enum status status = sweep_open(&sweep, path_in(solution->workspace.path, "sweep").text);
  if (!status) status = sweep_run(&sweep);
  if (status) *error = sweep.error;
  result->cases = sweep.report.cases + sweep.exposing_cases + sweep.extreme_cases;
  result->has_sanitizer_warning = *sweep.sanitizer_warning;
  sweep_close(&sweep);
  return !status && interrupted() ? STATUS_CANCELLED : status;
}
