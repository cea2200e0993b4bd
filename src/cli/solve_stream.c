// Each worker in turn takes a batch from the reader, solves it while the next one reads, and
// prints it when all earlier batches are out. A case never leaves the core that parsed it.
#include "cli/solve_stream.h"

#include <inttypes.h>
#include <pthread.h>

#include "cli/input.h"
#include "cli/output.h"
#include "format/writer.h"
#include "os/memory.h"
#include "report/report.h"
#include "search/traced/traced.h"

// A batch is long enough that handing over the reader costs little, and short enough to stay in
// the cache. One worker hands nothing over.
enum { MAX_BATCH = 2048, SINGLE_THREAD_BATCH = 256, BATCH_SQUARES = 1 << 20 };
enum { KEPT_WORDS = 64, KEPT_BYTES = 8192, KEPT_CASES = 2 };

struct stream {
  const struct solve_settings *settings;
  struct input input;
  char *file_as_json; // the input's name, or NULL for the judge's format

  pthread_mutex_t reading; // guards the input and these
  struct worker *reader, *last_started;
  int workers;
  uint64_t cases_read, batches_read;
  bool is_over;

  pthread_mutex_t printing; // guards the output and these
  pthread_cond_t turn_passed;
  uint64_t batches_printed;
  int status;
};

struct worker {
  struct stream *stream;
  struct worker *previous;
  pthread_t thread;
  struct solver solver;
  struct text out;
  size_t count, done; // cases in the batch, and how many of them are already out
  size_t largest_count;
  struct rollmaze_case cases[MAX_BATCH];
  struct place places[MAX_BATCH]; // of the cases, if the puzzle promises a route
};

// Moves are visible ASCII, so only these two need escaping.
static char *put_json_path(char *out, const char *path) {
  for (; *path; *out++ = *path++)
    if (*path == '"' || *path == '\\') *out++ = '\\';
  return out;
}

// The file's name was escaped once, for all its cases.
static void write_json_line(const struct stream *stream, uint64_t number, int64_t cost,
                            const char *path, struct text *out) {
  char *end = text_room(out, strlen(stream->file_as_json) + (path ? 2 * strlen(path) : 0) + 128);
  if (!end) return;
  end = put_string(put_string(end, "{\"file\":"), stream->file_as_json);
  end = put_string(put_number(put_string(end, ",\"case\":"), number), ",\"steps\":");
  end = cost < 0 ? put_string(end, "null") : put_number(end, (uint64_t)cost);
  if (path)
    end = put_string(put_json_path(put_string(end, ",\"path\":\""), path), "\"");
  else if (stream->settings->path)
    end = put_string(end, ",\"path\":null");
  text_end(out, put_string(end, "}\n"));
}

static bool blame_case(struct rollmaze_error *error, uint64_t number) {
  struct rollmaze_error inner = *error;
  error_set(error, inner.status, "case %" PRIu64 ": %s", number, inner.message);
  return false;
}

// Solves the cases that are not yet out, the first being the `number`th of its file, and appends
// the answers. At a case that it cannot solve, returns false with the cause in the solver's error.
static bool write_answers(struct worker *worker, uint64_t number) {
  const struct solve_settings *settings = worker->stream->settings;
  const struct rollmaze_case *c = worker->cases + worker->done,
                             *end = worker->cases + worker->count;
  struct solver *solver = &worker->solver;
  struct text *out = &worker->out;
  struct method method;
  if (c == end) return true;
  if (method_named(c->puzzle, settings->engine, settings->isa, &method, &solver->error))
    return false;

  for (; c < end; c++, number++) {
    int64_t cost;
    const char *path = NULL;
    if (solver_run(solver, method, c, &cost,
                   settings->path || c->puzzle->prints_route ? &path : NULL) != STATUS_OK)
      return blame_case(&solver->error, number);
    if (cost < 0 && promises_route(c->puzzle)) {
      error_set(&solver->error, STATUS_BAD_INPUT, "case %" PRIu64 ": " NO_ROUTE_MESSAGE, number);
      solver->error.place = worker->places[c - worker->cases];
      return false;
    }
    if (settings->json) {
      write_json_line(worker->stream, number, cost, path, out);
    } else {
      case_write_answer(c, number, cost, path, out);
      if (path && settings->path) {
        text_add_string(out, path);
        text_add_string(out, "\n");
      }
    }
  }
  return true;
}

struct ticket {
  uint64_t batch, first_case;
};

static struct ticket take_ticket(struct worker *worker) {
  struct stream *stream = worker->stream;
  struct ticket ticket = {stream->batches_read++, stream->cases_read + 1};
  stream->cases_read += worker->count - worker->done;
  return ticket;
}

// False if the stream has failed, in this batch or an earlier one.
static bool answer_batch(struct worker *worker, struct ticket ticket) {
  struct stream *stream = worker->stream;
  bool is_whole = write_answers(worker, ticket.first_case);
  worker->done = worker->count;

  pthread_mutex_lock(&stream->printing);
  while (stream->batches_printed != ticket.batch)
    pthread_cond_wait(&stream->turn_passed, &stream->printing);
  if (stream->status == EXIT_OK) stream->status = print_text(&worker->out);
  if (stream->status == EXIT_OK && !is_whole)
    stream->status = print_failure(&worker->solver.error, stream->input.name);
  bool is_ok = stream->status == EXIT_OK;
  stream->batches_printed++;
  pthread_cond_broadcast(&stream->turn_passed);
  pthread_mutex_unlock(&stream->printing);
  return is_ok;
}

// Whoever feeds the input slowly may be waiting for the answers so far.
static void answer_while_idle(struct input *input) {
  struct stream *stream = input->context;
  struct worker *worker = stream->reader;
  if (worker->done < worker->count && !answer_batch(worker, take_ticket(worker)))
    stream->is_over = true;
}

// It is told for the first case of a file, and only to a user who asked for this engine.
static void explain_untraced(struct worker *worker) {
  const char *engine = worker->stream->settings->engine;
  if (!engine || strcmp(engine, traced_engine.name) != 0) return;
  const char *obstacle = traced_obstacle(&worker->solver, worker->cases);
  if (obstacle)
    print_message(
        "the rules of %s cannot be traced, because %s; the general engine searches instead",
        worker->cases->puzzle->name, obstacle);
}

static void read_batch(struct worker *worker) {
  struct stream *stream = worker->stream;
  size_t most = stream->settings->jobs > 1 ? MAX_BATCH : SINGLE_THREAD_BATCH;
  const size_t unpacked_weight = stream->settings->jobs > 1 ? 16 : 256; // a square has 16 bits
  stream->reader = worker;
  for (size_t squares = 0; !stream->is_over && worker->count < most && squares < BATCH_SQUARES;) {
    struct rollmaze_case *c = &worker->cases[worker->count];
    if (reader_next(stream->input.reader, c) != STATUS_OK) {
      stream->is_over = true;
      break;
    }
    if (promises_route(c->puzzle))
      worker->places[worker->count] = reader_case_place(stream->input.reader);
    if (!worker->count++ && !stream->cases_read) explain_untraced(worker);
    squares += grid_bits(&c->grid) * (is_packed(c) ? 1 : unpacked_weight);
  }
}

// Most large grids are freed, or else every slot of the batch would end up holding one.
static void clear_batch(struct worker *worker) {
  for (size_t i = KEPT_CASES; i < worker->count; i++)
    if (worker->cases[i].grid.capacity > KEPT_WORDS ||
        worker->cases[i].memory.capacity > KEPT_BYTES)
      case_free(&worker->cases[i]);
  worker->largest_count = MAX(worker->largest_count, worker->count);
  worker->count = worker->done = 0;
}

static struct worker *worker_new(struct stream *stream) {
  struct worker *worker = allocate(1, sizeof *worker);
  worker->stream = stream;
  return worker;
}

// A failed read may have filled one slot beyond a batch. The rest are left alone, as touching their
// pages would take longer than solving a short file.
static void worker_free(struct worker *worker) {
  for (size_t i = 0; i <= worker->largest_count && i < MAX_BATCH; i++) case_free(&worker->cases[i]);
  solver_free(&worker->solver);
  text_free(&worker->out);
  free(worker);
}

static void *work(void *context);

// Threads start as batches turn up, so a short file starts none. If a thread cannot start, the
// others do its work.
static void add_worker(struct stream *stream) {
  stream->workers++;
  struct worker *worker = worker_new(stream);
  if (pthread_create(&worker->thread, NULL, work, worker) == 0) {
    worker->previous = stream->last_started;
    stream->last_started = worker;
  } else {
    free(worker);
  }
}

static void *work(void *context) {
  struct worker *worker = context;
  struct stream *stream = worker->stream;
  for (bool is_ok = true, is_last = false; !is_last; clear_batch(worker)) {
    pthread_mutex_lock(&stream->reading);
    stream->is_over |= !is_ok;
    read_batch(worker);
    struct ticket ticket = take_ticket(worker);
    is_last = stream->is_over;
    if (!is_last && stream->workers < stream->settings->jobs) add_worker(stream);
    pthread_mutex_unlock(&stream->reading);
    is_ok = answer_batch(worker, ticket);
  }
  return NULL;
}

static int answer_stream(struct stream *stream) {
  struct worker *first = worker_new(stream);
  work(first);
  worker_free(first);
  for (struct worker *worker; (worker = stream->last_started);) {
    pthread_join(worker->thread, NULL);
    stream->last_started = worker->previous;
    worker_free(worker);
  }
  if (stream->status != EXIT_OK) return stream->status;
  bool is_whole = reader_error(stream->input.reader)->status == STATUS_END;
  return is_whole ? EXIT_OK : input_print_error(&stream->input);
}

int solve_file(const struct solve_settings *settings, const char *path) {
  struct stream stream = {
      .settings = settings,
      .input = {.puzzle = settings->puzzle,
                .isa = settings->isa,
                .checks_routes = true,
                .on_idle = answer_while_idle},
      .reading = PTHREAD_MUTEX_INITIALIZER,
      .printing = PTHREAD_MUTEX_INITIALIZER,
      .turn_passed = PTHREAD_COND_INITIALIZER,
      .workers = 1,
  };
  stream.input.context = &stream;
  if (settings->json) {
    json_auto_t *name = json_text(path ? path : "-");
    stream.file_as_json = json_dumps(name, JSON_ENCODE_ANY | JSON_ENSURE_ASCII);
  }
  int status = input_open(&stream.input, path);
  if (status == EXIT_OK) status = answer_stream(&stream);
  input_free(&stream.input);
  free(stream.file_as_json);
  return status;
}
