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

rollmaze_status solve_by(struct method method, struct solver *solver, const struct rollmaze_case *c,
                         int64_t *steps, const char **path, struct rollmaze_error *error) {
  rollmaze_status status = solver_run(solver, method, c, steps, path);
  if (status) *error = solver->error;
  return status;
}

rollmaze_status sample_solve(struct sample *sample, struct solver *solver,
                             struct rollmaze_error *error) {
  return solve_by(auto_method(sample->c.puzzle), solver, &sample->c, &sample->steps, NULL, error);
}
