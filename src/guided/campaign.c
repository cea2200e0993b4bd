#include "guided/campaign.h"

#include "guided/unreached.h"
#include "guided/worker.h"
#include "os/clock.h"
#include "os/file.h"
#include "os/interrupt.h"
#include "os/memory.h"
#include "sweep/recorder.h"

enum { PAUSE_NANOSECONDS = 20 * 1000 * 1000, HEADER_BYTES = 4096 };
static const double SAVE_SECONDS = 1;

enum status campaign_open(struct campaign *campaign, struct solution *solution, int jobs,
                          struct rollmaze_error *error) {
  TRY(build_for_guidance(&campaign->builds, solution, error));
  strings_add(&campaign->command, campaign->builds.program.text);
  campaign->forking.hook = solution->forking.hook;
  if (campaign->forking.hook.command) campaign->forking.hook.command = campaign->command.items;
  campaign->subjects = allocate((size_t)jobs, sizeof(struct subject *));
  while (campaign->subject_count < jobs) {
    struct subject *subject =
        solution_new_subject(solution, campaign->command.items, &campaign->forking, error);
    if (!subject) return error->status;
    campaign->subjects[campaign->subject_count++] = subject;
  }
  return STATUS_OK;
}

void campaign_close(struct campaign *campaign) {
  for (int i = 0; i < campaign->subject_count; i++) subject_free(campaign->subjects[i]);
  free(campaign->subjects);
  strings_free(&campaign->command);
  text_free(&campaign->builds.messages);
  text_free(&campaign->unreached);
}

struct campaign_state {
  struct campaign *campaign;
  struct sweep *sweep;
  struct guided_search search;
  struct guided_worker *workers;
  int started;
  struct path log;
  struct history history;
  struct recorder recorder;
  double virtual_start; // when it would have started, had it never been stopped
};

// ---- Suspects ----

static enum status check_with(struct campaign_state *state, struct subject *subject,
                              struct slice slice, struct chunk *chunk) {
  const struct plan *plan = state->sweep->plan;
  SCOPED(tester)
  tester = {.subject = subject,
            .sizer = sizer_start(plan->puzzle, plan->limits),
            .error = &state->sweep->error};
  if (subject != &state->sweep->solution->overruns.subject) tester.history = &state->history;
  return check_chunk(&tester, &state->recorder.policy, slice, chunk);
}

static enum status check_sanitized(struct campaign_state *state, struct slice slice,
                                   struct chunk *chunk) {
  struct solution *solution = state->sweep->solution;
  TRY(solution_variant(solution, RECOVERING_VARIANT, &state->sweep->error));
  if (!solution->overruns.sanitized) return STATUS_OK;
  *chunk = (struct chunk){0};
  enum status status = check_with(state, &solution->overruns.subject, slice, chunk);
  if (chunk->findings) chunk->findings->sanitized = &solution->overruns.subject;
  return status;
}

// The workers stop before a fault is shrunk, so that it has the processors to itself.
static enum status confirm(struct campaign_state *state, struct slice slice) {
  struct chunk chunk = {0};
  enum status status = check_with(state, solution_subject(state->sweep->solution), slice, &chunk);
  if (!status && !chunk.findings) status = check_sanitized(state, slice, &chunk);
  state->campaign->unconfirmed += !status && !chunk.findings;
  for (struct finding *finding = chunk.findings; finding && !status; finding = finding->next) {
    if (finding->verdict & FATAL) state->search.is_over = true;
    status = recorder_add(&state->recorder, finding);
  }
  findings_free(chunk.findings);
  return status;
}

static enum status confirm_suspects(struct campaign_state *state) {
  SCOPED(batch) suspects = {0};
  pthread_mutex_lock(&state->search.lock);
  SWAP(suspects, state->search.suspects);
  pthread_mutex_unlock(&state->search.lock);
  for (size_t i = 0; i < suspects.count && !state->recorder.has_fatal; i++)
    TRY(confirm(state, subslice(slice_of(&suspects), i, i + 1)));
  return STATUS_OK;
}

// ---- The workers ----

static enum status start_workers(struct campaign_state *state) {
  struct campaign *campaign = state->campaign;
  struct sweep *sweep = state->sweep;
  int errnum = 0;
  state->log = path_in(sweep->solution->workspace.path, "fuzzer.log");
  while (!errnum && state->started < campaign->subject_count) {
    struct guided_worker *worker = &state->workers[state->started];
    *worker = (struct guided_worker){
        .search = &state->search,
        .subject = campaign->subjects[state->started],
        .random =
            random_stream(sweep->plan->gen.seed, sweep->report.cases + (uint64_t)state->started)};
    errnum = fuzzer_start(&worker->fuzzer,
                          &(struct fuzzer_options){
                              .program = campaign->builds.fuzzer.text,
                              .corpus = campaign->corpus_path.text,
                              .log = state->log.text,
                              .most_bytes = state->search.most_bytes,
                              .seed = (uint32_t)random_between(&worker->random, 1, INT32_MAX - 1)});
    if (!errnum) errnum = pthread_create(&worker->thread, NULL, guided_work, worker);
    if (errnum) fuzzer_stop(&worker->fuzzer);
    state->started += !errnum;
  }
  return status_from_errno(errnum, "start", "libFuzzer", &sweep->error);
}

static enum status explain_end(const struct campaign_state *state, struct rollmaze_error *error) {
  SCOPED(text) log = {0};
  file_load(state->log.text, INT32_MAX, &log);
  while (log.size && log.bytes[log.size - 1] == '\n') text_end(&log, log.bytes + log.size - 1);
  const char *last = log.size ? strrchr(log.bytes, '\n') : NULL;
  return error_set(error, STATUS_SYSTEM_FAILED, "libFuzzer has ended: %.200s",
                   last ? last + 1 : "it gave no reason");
}

static enum status stop_workers(struct campaign_state *state, enum status status) {
  state->search.is_over = true;
  for (struct guided_worker *worker = state->workers; worker < state->workers + state->started;
       worker++) {
    pthread_join(worker->thread, NULL);
    fuzzer_stop(&worker->fuzzer);
    if (status || !worker->status || worker->status == STATUS_CANCELLED) continue;
    status = worker->status == STATUS_END ? explain_end(state, &state->sweep->error)
                                          : error_copy(&state->sweep->error, &worker->error);
  }
  return status;
}

// ---- The whole search ----

static void note_progress(struct campaign_state *state) {
  state->sweep->report.cases = state->search.cases;
  state->sweep->report.seconds = clock_seconds() - state->virtual_start;
}

static enum status watch(struct campaign_state *state) {
  struct sweep *sweep = state->sweep;
  const double started = clock_seconds(), duration = sweep->plan->duration;
  enum status status = STATUS_OK;
  for (double now = started, next_save = now;
       !status && !state->search.is_over && now < started + duration; now = clock_seconds()) {
    note_progress(state);
    sweep->observer.progress(sweep, (now - started) / duration);
    if (now >= next_save) status = report_save(&sweep->report, sweep->out.path.text, &sweep->error);
    if (now >= next_save) next_save = now + SAVE_SECONDS;
    if (!status) status = confirm_suspects(state);
    nanosleep(&(struct timespec){.tv_nsec = PAUSE_NANOSECONDS}, NULL);
  }
  return status;
}

static enum status finish(struct campaign_state *state) {
  struct campaign *campaign = state->campaign;
  struct sweep *sweep = state->sweep;
  TRY(confirm_suspects(state));
  TRY(recorder_examine_held(&state->recorder));
  TRY(recorder_save_held(&state->recorder));
  if (state->recorder.has_fatal) return STATUS_OK;
  sweep_note_warning(sweep, sweep->solution->overruns.other_report);
  sweep->report.complete = !interrupted();
  if (!interrupted())
    list_unreached_lines(sweep->solution, &campaign->builds, &state->search.counters,
                         &campaign->unreached, &campaign->unreached_error);
  return STATUS_OK;
}

static enum status open_corpus(struct campaign *campaign, struct sweep *sweep) {
  const struct path given =
      campaign->corpus ? path_format("%s", campaign->corpus) : out_path(&sweep->out, "corpus");
  int errnum = folder_make(given.text);
  if (!errnum) errnum = path_absolute(&campaign->corpus_path, given.text);
  return status_from_errno(errnum, "make", given.text, &sweep->error);
}

enum status campaign_run(struct campaign *campaign, struct sweep *sweep) {
  enum { MOST_SQUARE_BYTES = 5 };
  struct campaign_state *state = allocate(1, sizeof *state);
  state->campaign = campaign;
  state->sweep = sweep;
  state->search.plan = sweep->plan;
  state->search.most_bytes =
      HEADER_BYTES + (size_t)largest_area(&sweep->plan->puzzle->layout) * MOST_SQUARE_BYTES;
  state->search.cases = sweep->report.cases;
  state->search.lock = state->history.lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
  state->workers = allocate((size_t)campaign->subject_count, sizeof *state->workers);
  state->virtual_start = clock_seconds() - sweep->report.seconds;
  recorder_init(&state->recorder, sweep, &state->history);
  sweep->report.complete = false;

  enum status status = open_corpus(campaign, sweep);
  if (!status && !state->recorder.has_fatal) status = start_workers(state);
  if (!status && state->started) status = watch(state);
  status = stop_workers(state, status);
  if (!status) status = finish(state);
  if (status == STATUS_CANCELLED) status = STATUS_OK;
  note_progress(state);
  sweep->coverage = state->search.coverage;
  struct rollmaze_error later_error;
  enum status saved =
      report_save(&sweep->report, sweep->out.path.text, status ? &later_error : &sweep->error);

  counters_free(&state->search.counters);
  batch_free(&state->search.suspects);
  history_free(&state->history);
  findings_free(state->recorder.held);
  free(state->workers);
  free(state);
  return status ? status : saved;
}
