#include "judge/batch.h"

#include <stdlib.h>

#include "format/writer.h"

void span_write(struct span span, struct text *out) {
  for (size_t i = 0; i < span.count; i++) case_write(&span.samples[i].c, out);
  text_add_string(out, CLOSING_LINE);
}

void span_write_answers(struct span span, struct text *out) {
  for (size_t i = 0; i < span.count; i++)
    case_write_answer(&span.samples[i].c, i + 1, span.samples[i].steps, out);
}

struct sample *batch_room(struct batch *batch) {
  if (batch->count == batch->capacity) {
    size_t capacity = 2 * batch->capacity + 1;
    struct sample *samples = realloc(batch->samples, capacity * sizeof *samples);
    if (!samples) return NULL;
    memset(samples + batch->count, 0, (capacity - batch->count) * sizeof *samples);
    *batch = (struct batch){samples, batch->count, capacity};
  }
  return &batch->samples[batch->count];
}

bool batch_add(struct batch *batch, struct span span) {
  for (size_t i = 0; i < span.count; i++, batch->count++) {
    struct sample *sample = batch_room(batch);
    if (!sample || !case_copy(&sample->c, &span.samples[i].c)) return false;
    sample->steps = span.samples[i].steps;
    sample->origin = span.samples[i].origin;
  }
  return true;
}

void batch_free(struct batch *batch) {
  for (size_t i = 0; i < batch->capacity; i++) case_free(&batch->samples[i].c);
  free(batch->samples);
  *batch = (struct batch){0};
}

enum status solve_by(struct method method, struct solver *solver, const struct rollmaze_case *c,
                     int64_t *steps, const char **path, struct error *error) {
  if (solver_run(solver, method, c, steps, path) == ROLLMAZE_OK) return STATUS_OK;
  return status_from_library(&solver->error, error);
}

enum status sample_solve(struct sample *sample, struct solver *solver, struct error *error) {
  return solve_by(auto_method(sample->c.puzzle), solver, &sample->c, &sample->steps, NULL, error);
}

struct generator *open_generator(const struct puzzle *puzzle, const struct gen_options *options,
                                 struct error *error) {
  struct rollmaze_error inner;
  struct generator *generator = generator_new(puzzle, options, &inner);
  if (!generator) status_from_library(&inner, error);
  return generator;
}

enum status generate_case(struct generator *generator, uint64_t number, struct rollmaze_case *c,
                          struct error *error) {
  struct rollmaze_error inner;
  if (generator_make(generator, number, c, &inner) == ROLLMAZE_OK) return STATUS_OK;
  return status_from_library(&inner, error);
}
