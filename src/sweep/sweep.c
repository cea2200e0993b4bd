// Progress is one number: the first so many cases have been checked, and their findings are in the
// report. So a sweep that is killed at any moment can go on from its last report.
#include "sweep/sweep.h"

#include "os/clock.h"
#include "os/interrupt.h"
#include "sweep/final_runs.h"
#include "sweep/worker_pool.h"

static const double SAVE_SECONDS = 0.25;

struct course {
  struct sweep *sweep;
  struct recorder recorder;
  struct supply supply;
  struct history history;
  struct range range; // this shard's
  double origin;      // when it would have started, had it never been stopped
  double started, next_save;
};

static enum status refuse(struct sweep *sweep, const char *what, const char *field) {
  return status_fail(&sweep->error, STATUS_BAD_INPUT,
                     "%.130s holds %s%s; give --out another folder, or remove it",
                     sweep->out.path.text, what, field);
}

// Running a finished shard again is how a scheduler finds out that it is finished.
static enum status check_resumable(struct sweep *sweep, const struct report *stored) {
  const char *field = report_difference(stored, &sweep->report);
  if (!field && stored->shard.number != sweep->report.shard.number) field = "shard";
  if (stored->is_merged) return refuse(sweep, "a merged report", "");
  if (field) return refuse(sweep, "another sweep, which differs in its ", field);
  if (stored->complete && !stored->shard.count) return refuse(sweep, "a finished sweep", "");
  if (sweep->plan->input && !sweep->plan->input_digest)
    return refuse(sweep, "a sweep of a pipe, which cannot be resumed", "");
  return STATUS_OK;
}

static enum status resume(struct sweep *sweep, struct report *stored) {
  if (!stored->cases && !report_entry_count(stored) && !stored->is_merged) return STATUS_OK;
  enum status status = check_resumable(sweep, stored);
  if (status) return status;
  report_free(&sweep->report);
  sweep->report = *stored;
  sweep->is_resumed = true;
  *stored = (struct report){0};
  return STATUS_OK;
}

enum status sweep_open(struct sweep *sweep, const char *folder) {
  enum status status = report_new(&sweep->report, sweep->plan, &sweep->error);
  if (!status) status = out_open(&sweep->out, folder, &sweep->error);
  if (status) return status;
  struct report stored = {0};
  status = out_load(&sweep->out, &stored, &sweep->error);
  if (!status) status = resume(sweep, &stored);
  report_free(&stored);
  return status == STATUS_NO_REPORT ? STATUS_OK : status;
}

void sweep_close(struct sweep *sweep) {
  report_free(&sweep->report);
  out_close(&sweep->out);
}

// A long list of failures is slow to write, and is then written less often.
static enum status save(struct course *course, struct error *error) {
  struct sweep *sweep = course->sweep;
  double before = clock_seconds();
  sweep->report.seconds = before - course->origin;
  enum status status = report_save(&sweep->report, sweep->out.path.text, error);
  course->next_save = before + MAX(SAVE_SECONDS, 20 * (clock_seconds() - before));
  return status;
}

static enum status commit(struct course *course, const struct chunk *chunk) {
  struct sweep *sweep = course->sweep;
  uint64_t before = sweep->report.cases;
  for (struct finding *finding = chunk->findings; finding; finding = finding->next) {
    size_t entries = report_entry_count(&sweep->report);
    enum status status = STATUS_OK;
    if (clock_seconds() > course->next_save) status = save(course, &sweep->error);
    if (!status) status = record(&course->recorder, finding);
    if (report_entry_count(&sweep->report) > entries)
      sweep->report.cases =
          finding->number - course->range.first + (finding->verdict & GRAVE ? 1 : 0);
    if (status) return status;
  }
  sweep->report.cases = before + chunk->checked;
  return STATUS_OK;
}

static double share_done(const struct course *course) {
  double by_count = -1, by_time = -1, deadline = course->recorder.policy.deadline;
  if (course->range.count)
    by_count = (double)course->sweep->report.cases / (double)course->range.count;
  if (deadline > course->started)
    by_time = (clock_seconds() - course->started) / (deadline - course->started);
  return MIN(MAX(by_count, by_time), 1);
}

static enum status follow_crew(struct course *course, struct pace *pace) {
  struct sweep *sweep = course->sweep;
  struct crew *crew =
      crew_start(&course->supply, &course->recorder.policy, sweep->subjects, &sweep->error);
  if (!crew) return sweep->error.status;
  enum status status = STATUS_OK;
  for (struct chunk *chunk; !status && crew_take(crew, &chunk); chunk_free(chunk)) {
    if (chunk) status = commit(course, chunk);
    if (!status && clock_seconds() > course->next_save) status = save(course, &sweep->error);
    sweep->report.seconds = clock_seconds() - course->origin;
    sweep->observer.progress(sweep, share_done(course));
  }
  sweep->is_ending = true;
  struct debrief debrief = crew_dismiss(crew);
  *pace = debrief.pace;
  sweep->saw_loose_line_ends = debrief.saw_loose_line_ends;
  if (status || !debrief.status || interrupted()) return status;
  bool is_readers = course->supply.has_failed &&
                    debrief.status == status_for(reader_error(sweep->reader)->status);
  if (is_readers && sweep->report.cases < course->supply.read) return STATUS_OK; // it read ahead
  sweep->error = debrief.error;
  sweep->has_bad_input = is_readers;
  return debrief.status;
}

static bool has_reached_end(const struct course *course) {
  uint64_t cases = course->sweep->report.cases;
  if (course->range.count) return cases == course->range.count;
  if (course->sweep->reader) return course->supply.has_ended && cases == course->supply.read;
  return !interrupted();
}

// The sweep is complete only once the closing runs are over, so one that is stopped among them
// makes them again when it is resumed.
static enum status finish(struct course *course, struct pace pace) {
  struct sweep *sweep = course->sweep;
  struct closing closing = {.recorder = &course->recorder};
  bool is_at_end = sweep->report.cases && has_reached_end(course);
  enum status status = save(course, &sweep->error);
  if (!status && is_at_end) status = closing_run(&closing, pace, &course->supply);
  if (!status) status = closing_review_history(&closing, pace);
  sweep->report.complete = is_at_end && !status && !(course->range.count && closing.has_cases_left);
  closing_free(&closing);
  return status;
}

// A duration is the whole of a sweep that has no other end, and else the length of this sitting.
static void set_course(struct course *course, struct sweep *sweep) {
  const struct plan *plan = sweep->plan;
  struct range range = shard_range(plan->range, plan->shard);
  double now = clock_seconds();
  *course = (struct course){
      .sweep = sweep,
      .supply = {.plan = plan,
                 .reader = sweep->reader,
                 .peeked = sweep->peeked,
                 .next = range.first + sweep->report.cases,
                 .end = range.count ? range.first + range.count : (uint64_t)INT64_MAX + 1,
                 .lock = PTHREAD_MUTEX_INITIALIZER},
      .history.lock = PTHREAD_MUTEX_INITIALIZER,
      .range = range,
      .origin = now - sweep->report.seconds,
      .started = now};
  recorder_init(&course->recorder, sweep, &course->history);
  if (plan->duration > 0)
    course->recorder.policy.deadline =
        MAX((range.count ? now : course->origin) + plan->duration, now);
}

enum status sweep_run(struct sweep *sweep) {
  struct course course;
  set_course(&course, sweep);
  if (sweep->report.complete) return STATUS_OK;
  enum status status = save(&course, &sweep->error);
  if (status) return status;

  struct pace pace = pace_start(sweep->plan->limits);
  if (sweep->plan->keep_going || !course.recorder.policy.has_grave_finding)
    status = follow_crew(&course, &pace);
  if (!status) status = finish(&course, pace);
  if (status == STATUS_CANCELLED) status = STATUS_OK;
  sweep->coverage = course.history.coverage;
  supply_free(&course.supply);
  history_free(&course.history);

  struct error later_error;
  enum status saved = save(&course, status ? &later_error : &sweep->error);
  return status ? status : saved;
}
