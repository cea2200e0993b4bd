#include "sweep/case_stream.h"

#include "os/interrupt.h"

static enum status next_case(struct case_stream *stream, struct rollmaze_case *c) {
  if (stream->read || !stream->peeked) return reader_next(stream->reader, c);
  case_copy(c, stream->peeked);
  return STATUS_OK;
}

// A later shard never runs the whole file.
static bool head_has_room(const struct case_stream *stream) {
  const struct plan *plan = stream->plan;
  return stream->head.count == stream->read && plan->shard.number <= 1 &&
         (plan->limits.file_seconds > 0 ||
          (stream->read < MAX_BATCH_CASES && stream->head_bytes < MAX_BATCH_BYTES));
}

static enum status read_test_case(struct case_stream *stream, struct test_case *test) {
  TRY(next_case(stream, &test->c));
  test->origin = (struct origin){.number = stream->read + 1};
  stream->head_bytes += case_bytes(&test->c);
  if (head_has_room(stream)) batch_add(&stream->head, (struct slice){test, 1});
  stream->read++;
  return STATUS_OK;
}

static enum status skip_to(struct case_stream *stream, uint64_t number) {
  struct test_case test = {0};
  enum status status = STATUS_OK;
  while (!status && stream->read + 1 < number) status = read_test_case(stream, &test);
  case_free(&test.c);
  return status;
}

enum status case_stream_fill_head(struct case_stream *stream, struct rollmaze_error *error) {
  if (!head_has_room(stream)) return STATUS_OK;
  enum status status = skip_to(stream, stream->plan->range.count + 1);

  if (status == STATUS_END)
    return error_set(error, STATUS_BAD_INPUT, "the input has changed during the sweep");
  return status ? error_copy(error, reader_error(stream->reader)) : STATUS_OK;
}

static enum status read_chunk(struct case_stream *stream, const struct batch_sizer *sizer,
                              struct batch *batch, struct rollmaze_error *error) {
  if (stream->next >= stream->end) return STATUS_OK;
  enum status status = skip_to(stream, stream->next);
  for (size_t bytes = 0;
       !status && stream->read + 1 < stream->end && !sizer_is_full(sizer, batch->count, bytes);)
    if (!(status = read_test_case(stream, batch_reserve(batch))))
      bytes += case_bytes(&batch->cases[batch->count++].c);
  if (!status) return STATUS_OK;
  stream->end = stream->next + batch->count;
  stream->has_ended = status == STATUS_END;

  stream->has_failed = !stream->has_ended;
  return stream->has_ended ? STATUS_OK : error_copy(error, reader_error(stream->reader));
}

// Large boards may be rare, so a chunk is never much longer than the sample of cases before it. If
// they may be huge it is far shorter, since none of its cases is run until all have been solved.
static uint64_t longest_chunk(const struct case_stream *stream) {
  bool may_be_huge = largest_area(&stream->plan->puzzle->layout) > MAX_BATCH_BYTES / 8;
  return 2 + (may_be_huge ? stream->generated / 4 : stream->generated * 4);
}

// Generated cases are claimed before they are made, so their size is a guess from all those so far.
// The guess errs high, since a short chunk is better than one that needs two batches.
static uint64_t count_to_generate(const struct case_stream *stream,
                                  const struct batch_sizer *sizer) {
  struct point largest = stream->plan->gen.largest;
  uint64_t bytes = stream->generated ? stream->generated_bytes / stream->generated * 9 / 8
                                     : (uint64_t)MAX(largest.x * largest.y, 1);
  uint64_t count = MIN(sizer_chunk_size(sizer), MAX(sizer_max_bytes(sizer) / bytes, 1));
  if (sizer->limits.batch <= 1) count = MIN(count, longest_chunk(stream));
  return MIN(count, stream->end - stream->next);
}

static bool is_unwanted(const struct case_stream *stream, uint64_t number) {
  return interrupted() || number >= stream->first_unwanted;
}

static enum status generate(struct case_stream *stream, struct worker_state *state,
                            struct range range, struct rollmaze_error *error) {
  const struct plan *plan = stream->plan;
  if (!state->generator) state->generator = generator_new(plan->puzzle, &plan->gen, error);
  if (!state->generator) return error->status;
  size_t bytes = 0;
  for (struct batch *batch = &state->batch; batch->count < range.count; batch->count++) {
    struct test_case *test = batch_reserve(batch);

    test->origin = (struct origin){.number = range.first + batch->count};
    if (is_unwanted(stream, test->origin.number)) return STATUS_CANCELLED;
    TRY(generator_make(state->generator, test->origin.number, &test->c, error));
    bytes += case_bytes(&test->c);
  }
  pthread_mutex_lock(&stream->lock);
  stream->generated += range.count;
  stream->generated_bytes += bytes;
  pthread_mutex_unlock(&stream->lock);
  return STATUS_OK;
}

enum status case_stream_take(struct case_stream *stream, const struct batch_sizer *sizer,
                             struct worker_state *state, struct range *range,
                             struct rollmaze_error *error) {
  struct batch *batch = &state->batch;
  enum status status = STATUS_OK;
  batch_clear(batch);
  pthread_mutex_lock(&stream->lock);
  if (stream->reader) status = read_chunk(stream, sizer, batch, error);
  *range = (struct range){stream->next,
                          stream->reader ? batch->count : count_to_generate(stream, sizer)};
  stream->next += range->count;
  pthread_mutex_unlock(&stream->lock);

  if (!stream->reader) status = generate(stream, state, *range, error);
  for (range->count = 0; range->count < batch->count; range->count++) {
    enum status solved = is_unwanted(stream, range->first + range->count)
                             ? STATUS_CANCELLED
                             : test_case_solve(&batch->cases[range->count], &state->solver, error);
    if (!solved) continue;
    batch->count = range->count;
    return solved;
  }
  return status;
}

void worker_state_free(struct worker_state *state) {
  generator_free(state->generator);
  solver_free(&state->solver);
  batch_free(&state->batch);
}
