#include "sweep/case_source.h"

#include "os/interrupt.h"

static rollmaze_status next_case(struct supply *supply, struct rollmaze_case *c) {
  if (supply->read || !supply->peeked) return reader_next(supply->reader, c);
  return case_copy(c, supply->peeked) ? ROLLMAZE_OK : ROLLMAZE_NO_MEMORY;
}

// A later shard never runs the whole file.
static bool head_has_room(const struct supply *supply) {
  const struct plan *plan = supply->plan;
  return supply->head.count == supply->read && plan->shard.number <= 1 &&
         (plan->limits.file_seconds > 0 ||
          (supply->read < MAX_BATCH_CASES && supply->head_bytes < MAX_BATCH_BYTES));
}

static rollmaze_status read_sample(struct supply *supply, struct sample *sample) {
  rollmaze_status status = next_case(supply, &sample->c);
  if (status) return status;
  sample->origin = (struct origin){.number = supply->read + 1};
  supply->head_bytes += grid_bits(&sample->c.grid);
  if (head_has_room(supply) && !batch_add(&supply->head, (struct span){sample, 1}))
    return ROLLMAZE_NO_MEMORY;
  supply->read++;
  return ROLLMAZE_OK;
}

static rollmaze_status skip_to(struct supply *supply, uint64_t number) {
  struct sample sample = {0};
  rollmaze_status status = ROLLMAZE_OK;
  while (!status && supply->read + 1 < number) status = read_sample(supply, &sample);
  case_free(&sample.c);
  return status;
}

static rollmaze_status read_case(struct supply *supply, struct batch *batch, size_t *bytes) {
  struct sample *sample = batch_room(batch);
  rollmaze_status status = sample ? read_sample(supply, sample) : ROLLMAZE_NO_MEMORY;
  if (status) return status;
  *bytes += grid_bits(&sample->c.grid);
  batch->count++;
  return ROLLMAZE_OK;
}

enum status supply_fill_head(struct supply *supply, struct error *error) {
  if (!head_has_room(supply)) return STATUS_OK;
  rollmaze_status status = skip_to(supply, supply->plan->range.count + 1);
  if (status == ROLLMAZE_NO_MEMORY) return status_no_memory(error);
  if (status == ROLLMAZE_END)
    return status_fail(error, STATUS_BAD_INPUT, "the input has changed during the sweep");
  return status ? status_from_library(reader_error(supply->reader), error) : STATUS_OK;
}

static enum status read_chunk(struct supply *supply, const struct pace *pace, struct batch *batch,
                              struct error *error) {
  if (supply->next >= supply->end) return STATUS_OK;
  rollmaze_status status = skip_to(supply, supply->next);
  for (size_t bytes = 0;
       !status && supply->read + 1 < supply->end && !pace_is_full(pace, batch->count, bytes);)
    status = read_case(supply, batch, &bytes);
  if (!status) return STATUS_OK;
  supply->end = supply->next + batch->count;
  supply->has_ended = status == ROLLMAZE_END;
  if (status == ROLLMAZE_NO_MEMORY) return status_no_memory(error);
  supply->has_failed = !supply->has_ended;
  return supply->has_ended ? STATUS_OK : status_from_library(reader_error(supply->reader), error);
}

// Generated cases are claimed before they are made, so their size is a guess.
static uint64_t count_to_generate(const struct supply *supply, const struct pace *pace) {
  struct point largest = supply->plan->gen.largest;
  size_t bytes = supply->case_bytes, count = pace->size;
  if (!bytes) bytes = (size_t)MAX(largest.x * largest.y, 1);
  return MIN(MIN(count, MAX(pace_most_bytes(pace) / bytes, 1)), supply->end - supply->next);
}

static enum status generate(struct supply *supply, struct hand *hand, struct range range,
                            struct error *error) {
  const struct plan *plan = supply->plan;
  if (!hand->generator) hand->generator = open_generator(plan->puzzle, &plan->gen, error);
  if (!hand->generator) return error->status;
  size_t bytes = 0;
  for (struct batch *batch = &hand->batch; batch->count < range.count; batch->count++) {
    struct sample *sample = batch_room(batch);
    if (!sample) return status_no_memory(error);
    if (interrupted()) return STATUS_CANCELLED;
    sample->origin = (struct origin){.number = range.first + batch->count};
    enum status status = generate_case(hand->generator, sample->origin.number, &sample->c, error);
    if (status) return status;
    bytes += grid_bits(&sample->c.grid);
  }
  if (range.count) supply->case_bytes = bytes / range.count * 9 / 8; // better short than split
  return STATUS_OK;
}

enum status supply_deal(struct supply *supply, const struct pace *pace, struct hand *hand,
                        struct range *range, struct error *error) {
  struct batch *batch = &hand->batch;
  enum status status = STATUS_OK;
  batch->count = 0;
  pthread_mutex_lock(&supply->lock);
  if (supply->reader) status = read_chunk(supply, pace, batch, error);
  *range =
      (struct range){supply->next, supply->reader ? batch->count : count_to_generate(supply, pace)};
  supply->next += range->count;
  pthread_mutex_unlock(&supply->lock);

  if (!supply->reader) status = generate(supply, hand, *range, error);
  for (range->count = 0; range->count < batch->count; range->count++) {
    enum status solved = interrupted()
                             ? STATUS_CANCELLED
                             : sample_solve(&batch->samples[range->count], &hand->solver, error);
    if (!solved) continue;
    batch->count = range->count;
    return solved;
  }
  return status;
}

void supply_free(struct supply *supply) { batch_free(&supply->head); }

void hand_free(struct hand *hand) {
  if (hand->generator) generator_free(hand->generator);
  solver_free(&hand->solver);
  batch_free(&hand->batch);
}
