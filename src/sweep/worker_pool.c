// A program runs in a process of its own, so the pool has one more thread than there are jobs.
// While the others wait for their programs, the extra thread prepares the next chunk.
#include "sweep/worker_pool.h"

#include "os/clock.h"
#include "os/memory.h"

enum { WAIT_NANOSECONDS = 100 * 1000 * 1000, SECOND = 1000 * 1000 * 1000 };

struct worker {
  struct worker_pool *pool;
  pthread_t thread;
  struct worker_state state;
  struct tester tester;
  struct rollmaze_error error;
  uint64_t first; // of its chunk, once that has its turn
  atomic_bool cancelled;
};

struct worker_pool {
  struct case_stream *stream;
  struct check_policy *policy;
  uint64_t first;

  pthread_mutex_t lock; // of all that follows
  pthread_cond_t changed;
  struct subject **subjects; // a stack of the idle ones
  int idle, working, started;
  uint64_t next_turn, next_taken;
  uint64_t end;           // chunks from this case on are not wanted
  struct chunk *finished; // in order
  struct pool_result result;
  struct worker workers[];
};

void chunk_free(struct chunk *chunk) {
  if (chunk) findings_free(chunk->findings);
  free(chunk);
}

static void end_at(struct worker_pool *pool, uint64_t end, enum status status,
                   const struct rollmaze_error *error) {
  if (end > pool->end) return;
  if (status && status != STATUS_CANCELLED && (end < pool->end || !pool->result.status)) {
    pool->result.status = status;
    pool->result.error = *error;
  }
  pool->stream->first_unwanted = pool->end = end;
  for (int i = 0; i < pool->started; i++)
    if (pool->workers[i].first >= end) pool->workers[i].cancelled = true;
  pthread_cond_broadcast(&pool->changed);
}

// The functions from here to `work` are called with the lock held. They release it while they wait
// or do slow work.
static struct chunk *prepare(struct worker *worker) {
  struct worker_pool *pool = worker->pool;
  struct batch_sizer sizer = pool->result.sizer;
  struct range range;
  pthread_mutex_unlock(&pool->lock);
  enum status status =
      case_stream_take(pool->stream, &sizer, &worker->state, &range, &worker->error);
  struct chunk *chunk = range.count ? allocate(1, sizeof *chunk) : NULL;
  if (chunk) chunk->range = range;
  pthread_mutex_lock(&pool->lock);
  if (status) end_at(pool, range.first + range.count, status, &worker->error);
  return chunk;
}

static bool is_late(const struct worker_pool *pool) {
  double deadline = pool->policy->deadline;
  return deadline > 0 && pool->next_turn > pool->first && clock_seconds() > deadline;
}

static bool await_turn(struct worker *worker, struct range range) {
  struct worker_pool *pool = worker->pool;
  while (range.first < pool->end && (range.first != pool->next_turn || !pool->idle))
    pthread_cond_wait(&pool->changed, &pool->lock);
  if (is_late(pool)) end_at(pool, range.first, STATUS_OK, NULL);
  if (range.first >= pool->end) return false;
  worker->first = range.first;
  worker->tester.subject = pool->subjects[--pool->idle];
  worker->tester.sizer = pool->result.sizer;
  pool->next_turn += range.count;
  pthread_cond_broadcast(&pool->changed);
  return true;
}

static bool has_fatal_finding(const struct chunk *chunk) {
  const struct finding *finding = chunk->findings;
  while (finding && !(finding->verdict & FATAL)) finding = finding->next;
  return finding != NULL;
}

static void check(struct worker *worker, struct chunk *chunk) {
  struct worker_pool *pool = worker->pool;
  struct tester *tester = &worker->tester;
  pthread_mutex_unlock(&pool->lock);
  enum status status = check_chunk(tester, pool->policy, slice_of(&worker->state.batch), chunk);
  pthread_mutex_lock(&pool->lock);

  pool->subjects[pool->idle++] = tester->subject;
  if (!status) pool->result.sizer = tester->sizer;
  pool->result.saw_trailing_blanks |= tester->saw_trailing_blanks;
  if (status || chunk->checked < chunk->range.count ||
      (!pool->policy->keep_going && has_fatal_finding(chunk)))
    end_at(pool, chunk->range.first + chunk->checked, status, tester->error);
  struct chunk **link = &pool->finished;
  while (*link && (*link)->range.first < chunk->range.first) link = &(*link)->next;
  chunk->next = *link;
  *link = chunk;
  pthread_cond_broadcast(&pool->changed);
}

static void *work(void *context) {
  struct worker *worker = context;
  struct worker_pool *pool = worker->pool;
  pthread_mutex_lock(&pool->lock);
  for (struct chunk *chunk; pool->next_turn < pool->end && (chunk = prepare(worker));) {
    if (!await_turn(worker, chunk->range)) {
      chunk_free(chunk);
      break;
    }
    check(worker, chunk);
  }
  pool->working--;
  pthread_cond_broadcast(&pool->changed);
  pthread_mutex_unlock(&pool->lock);
  return NULL;
}

static int start_workers(struct worker_pool *pool, int count) {
  int errnum = 0;
  pthread_mutex_lock(&pool->lock);
  while (pool->started < count && !errnum) {
    struct worker *worker = &pool->workers[pool->started];
    worker->pool = pool;
    worker->tester = (struct tester){
        .cancelled = &worker->cancelled, .history = pool->policy->history, .error = &worker->error};
    errnum = pthread_create(&worker->thread, NULL, work, worker);
    pool->started += !errnum;
  }
  pool->working = pool->started;
  pthread_mutex_unlock(&pool->lock);
  return errnum;
}

struct worker_pool *worker_pool_start(struct case_stream *stream, struct check_policy *policy,
                                      struct subject **subjects, struct rollmaze_error *error) {
  const struct plan *plan = stream->plan;
  int count = plan->jobs + plan_has_program(plan);
  struct worker_pool *pool = allocate(1, sizeof *pool + (size_t)count * sizeof *pool->workers);

  *pool = (struct worker_pool){.stream = stream,
                               .policy = policy,
                               .first = stream->next,
                               .lock = PTHREAD_MUTEX_INITIALIZER,
                               .changed = PTHREAD_COND_INITIALIZER,
                               .subjects = subjects,
                               .idle = plan->jobs,
                               .next_turn = stream->next,
                               .next_taken = stream->next,
                               .end = stream->end,
                               .result.sizer = sizer_start(plan->puzzle, plan->limits)};
  if (!status_from_errno(start_workers(pool, count), "start", "a thread", error)) return pool;
  worker_pool_stop(pool);
  return NULL;
}

static bool is_ready(const struct worker_pool *pool) {
  return pool->finished && pool->finished->range.first == pool->next_taken &&
         pool->next_taken < pool->end;
}

bool worker_pool_take(struct worker_pool *pool, struct chunk **chunk) {
  struct timespec until;
  clock_gettime(CLOCK_REALTIME, &until);
  until.tv_sec += (until.tv_nsec += WAIT_NANOSECONDS) / SECOND;
  until.tv_nsec %= SECOND;

  pthread_mutex_lock(&pool->lock);
  if (is_late(pool)) end_at(pool, pool->next_turn, STATUS_OK, NULL); // input may be slow to come
  if (!is_ready(pool) && pool->working && pool->next_taken < pool->end)
    pthread_cond_timedwait(&pool->changed, &pool->lock, &until);
  *chunk = is_ready(pool) ? pool->finished : NULL;
  if (*chunk) {
    pool->finished = (*chunk)->next;
    pool->next_taken += (*chunk)->checked;
  }
  bool should_continue = *chunk || (pool->working && pool->next_taken < pool->end);
  pthread_mutex_unlock(&pool->lock);
  return should_continue;
}

struct pool_result worker_pool_stop(struct worker_pool *pool) {
  pthread_mutex_lock(&pool->lock);
  end_at(pool, 0, STATUS_OK, NULL);
  pthread_mutex_unlock(&pool->lock);
  for (struct worker *worker = pool->workers; worker < pool->workers + pool->started; worker++) {
    pthread_join(worker->thread, NULL);
    worker_state_free(&worker->state);
    tester_free(&worker->tester);
  }
  for (struct chunk *chunk; (chunk = pool->finished); chunk_free(chunk))
    pool->finished = chunk->next;
  struct pool_result result = pool->result;
  free(pool);
  return result;
}
