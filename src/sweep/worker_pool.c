// A program is a process of its own, so one more thread than there are jobs keeps it busy: while
// the others wait for theirs, that one makes the next chunk ready.
#include "sweep/worker_pool.h"

#include <stdlib.h>

#include "os/clock.h"

enum { WAIT_NANOSECONDS = 100 * 1000 * 1000, SECOND = 1000 * 1000 * 1000 };

struct worker {
  struct crew *crew;
  pthread_t thread;
  struct hand hand;
  struct prober prober;
  uint64_t first; // of its chunk, once that has its turn
  atomic_bool cancelled;
};

struct crew {
  struct supply *supply;
  struct policy *policy;
  uint64_t first;

  pthread_mutex_t lock; // of all that follows
  pthread_cond_t changed;
  struct subject **subjects; // a stack of the idle ones
  int idle, working, started;
  uint64_t next_turn, next_taken;
  uint64_t end;           // chunks from this case on are not wanted
  struct chunk *finished; // in order
  struct debrief debrief;
  struct worker workers[];
};

void chunk_free(struct chunk *chunk) {
  if (chunk) findings_free(chunk->findings);
  free(chunk);
}

static void end_at(struct crew *crew, uint64_t end, enum status status, const struct error *error) {
  if (end > crew->end) return;
  if (status && status != STATUS_CANCELLED && (end < crew->end || !crew->debrief.status)) {
    crew->debrief.status = status;
    crew->debrief.error = *error;
  }
  crew->end = end;
  for (int i = 0; i < crew->started; i++)
    if (crew->workers[i].first >= end) crew->workers[i].cancelled = true;
  pthread_cond_broadcast(&crew->changed);
}

// The functions from here to `work` are called with the lock held, and let go of it meanwhile.
static struct chunk *prepare(struct worker *worker) {
  struct crew *crew = worker->crew;
  struct pace pace = crew->debrief.pace;
  struct error error;
  struct range range;
  pthread_mutex_unlock(&crew->lock);
  enum status status = supply_deal(crew->supply, &pace, &worker->hand, &range, &error);
  struct chunk *chunk = range.count ? malloc(sizeof *chunk) : NULL;
  if (chunk) *chunk = (struct chunk){.range = range};
  if (!chunk && range.count) status = status_no_memory(&error);
  pthread_mutex_lock(&crew->lock);
  if (status) end_at(crew, range.first + (chunk ? range.count : 0), status, &error);
  return chunk;
}

static bool is_late(const struct crew *crew) {
  double deadline = crew->policy->deadline;
  return deadline > 0 && crew->next_turn > crew->first && clock_seconds() > deadline;
}

static bool await_turn(struct worker *worker, struct range range) {
  struct crew *crew = worker->crew;
  while (range.first < crew->end && (range.first != crew->next_turn || !crew->idle))
    pthread_cond_wait(&crew->changed, &crew->lock);
  if (is_late(crew)) end_at(crew, range.first, STATUS_OK, NULL);
  if (range.first >= crew->end) return false;
  worker->first = range.first;
  worker->prober.subject = crew->subjects[--crew->idle];
  worker->prober.pace = crew->debrief.pace;
  crew->next_turn += range.count;
  pthread_cond_broadcast(&crew->changed);
  return true;
}

static bool has_grave_finding(const struct chunk *chunk) {
  const struct finding *finding = chunk->findings;
  while (finding && !(finding->verdict & GRAVE)) finding = finding->next;
  return finding != NULL;
}

static void check(struct worker *worker, struct chunk *chunk) {
  struct crew *crew = worker->crew;
  struct prober *prober = &worker->prober;
  pthread_mutex_unlock(&crew->lock);
  enum status status = check_chunk(prober, crew->policy, span_of(&worker->hand.batch), chunk);
  pthread_mutex_lock(&crew->lock);

  crew->subjects[crew->idle++] = prober->subject;
  if (!status) crew->debrief.pace = prober->pace;
  crew->debrief.saw_loose_line_ends |= prober->saw_loose_line_ends;
  if (status || chunk->checked < chunk->range.count ||
      (!crew->policy->keep_going && has_grave_finding(chunk)))
    end_at(crew, chunk->range.first + chunk->checked, status, &prober->error);
  struct chunk **link = &crew->finished;
  while (*link && (*link)->range.first < chunk->range.first) link = &(*link)->next;
  chunk->next = *link;
  *link = chunk;
  pthread_cond_broadcast(&crew->changed);
}

static void *work(void *context) {
  struct worker *worker = context;
  struct crew *crew = worker->crew;
  pthread_mutex_lock(&crew->lock);
  for (struct chunk *chunk; crew->next_turn < crew->end && (chunk = prepare(worker));) {
    if (!await_turn(worker, chunk->range)) {
      chunk_free(chunk);
      break;
    }
    check(worker, chunk);
  }
  crew->working--;
  pthread_cond_broadcast(&crew->changed);
  pthread_mutex_unlock(&crew->lock);
  return NULL;
}

static int start_workers(struct crew *crew, int count) {
  int cause = 0;
  pthread_mutex_lock(&crew->lock);
  while (crew->started < count && !cause) {
    struct worker *worker = &crew->workers[crew->started];
    worker->crew = crew;
    worker->prober.cancelled = &worker->cancelled;
    worker->prober.history = crew->policy->history;
    cause = pthread_create(&worker->thread, NULL, work, worker);
    crew->started += !cause;
  }
  crew->working = crew->started;
  pthread_mutex_unlock(&crew->lock);
  return cause;
}

struct crew *crew_start(struct supply *supply, struct policy *policy, struct subject **subjects,
                        struct error *error) {
  const struct plan *plan = supply->plan;
  int count = plan->jobs + plan_has_program(plan);
  struct crew *crew = calloc(1, sizeof *crew + (size_t)count * sizeof *crew->workers);
  if (!crew) {
    status_no_memory(error);
    return NULL;
  }
  *crew = (struct crew){.supply = supply,
                        .policy = policy,
                        .first = supply->next,
                        .lock = PTHREAD_MUTEX_INITIALIZER,
                        .changed = PTHREAD_COND_INITIALIZER,
                        .subjects = subjects,
                        .idle = plan->jobs,
                        .next_turn = supply->next,
                        .next_taken = supply->next,
                        .end = supply->end,
                        .debrief.pace = pace_start(plan->limits)};
  if (!status_from_errno(start_workers(crew, count), "start", "a thread", error)) return crew;
  crew_dismiss(crew);
  return NULL;
}

static bool is_ready(const struct crew *crew) {
  return crew->finished && crew->finished->range.first == crew->next_taken &&
         crew->next_taken < crew->end;
}

bool crew_take(struct crew *crew, struct chunk **chunk) {
  struct timespec until;
  clock_gettime(CLOCK_REALTIME, &until);
  until.tv_sec += (until.tv_nsec += WAIT_NANOSECONDS) / SECOND;
  until.tv_nsec %= SECOND;

  pthread_mutex_lock(&crew->lock);
  if (is_late(crew)) end_at(crew, crew->next_turn, STATUS_OK, NULL); // input may be slow to come
  if (!is_ready(crew) && crew->working && crew->next_taken < crew->end)
    pthread_cond_timedwait(&crew->changed, &crew->lock, &until);
  *chunk = is_ready(crew) ? crew->finished : NULL;
  if (*chunk) {
    crew->finished = (*chunk)->next;
    crew->next_taken += (*chunk)->checked;
  }
  bool goes_on = *chunk || (crew->working && crew->next_taken < crew->end);
  pthread_mutex_unlock(&crew->lock);
  return goes_on;
}

struct debrief crew_dismiss(struct crew *crew) {
  pthread_mutex_lock(&crew->lock);
  end_at(crew, 0, STATUS_OK, NULL);
  pthread_mutex_unlock(&crew->lock);
  for (struct worker *worker = crew->workers; worker < crew->workers + crew->started; worker++) {
    pthread_join(worker->thread, NULL);
    hand_free(&worker->hand);
    prober_free(&worker->prober);
  }
  for (struct chunk *chunk; (chunk = crew->finished); chunk_free(chunk))
    crew->finished = chunk->next;
  struct debrief debrief = crew->debrief;
  free(crew);
  return debrief;
}
