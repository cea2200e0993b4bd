// Cases with their answers, as one run of a program gets them.
#pragma once

#include "gen/gen.h"
#include "os/status.h"
#include "search/engine.h"

// Where a case comes from.
struct origin {
  uint64_t number;               // 0 for a case that the shrinker made
  const struct gen_options *gen; // NULL for one of the sweep's own numbered cases
};

struct sample {
  struct rollmaze_case c;
  int64_t steps;
  struct origin origin;
};

// Some samples of a batch, in a row.
struct span {
  const struct sample *samples;
  size_t count;
};

// Start from {0}. Samples beyond `count` keep their memory for reuse.
struct batch {
  struct sample *samples;
  size_t count, capacity;
};

static inline struct span span_of(const struct batch *batch) {
  return (struct span){batch->samples, batch->count};
}

static inline struct span span_part(struct span span, size_t start, size_t end) {
  return (struct span){span.samples + start, end - start};
}

static inline int area_of(const struct rollmaze_case *c) { return c->grid.width * c->grid.height; }

// Append the whole file, and the output that it should get.
void span_write(struct span span, struct text *out);
void span_write_answers(struct span span, struct text *out);

// The place of the next sample: fill it in, and then count it. NULL when memory runs out.
struct sample *batch_room(struct batch *batch);

// Appends copies. False when memory runs out.
bool batch_add(struct batch *batch, struct span span);
void batch_free(struct batch *batch);

// Sets sample->steps by the fastest engine.
enum status sample_solve(struct sample *sample, struct solver *solver, struct error *error);

// As solver_run, with the cause of a failure in `error`.
enum status solve_by(struct method method, struct solver *solver, const struct rollmaze_case *c,
                     int64_t *steps, const char **path, struct error *error);

// As generator_new and generator_make, with the command's kind of error.
struct generator *open_generator(const struct puzzle *puzzle, const struct gen_options *options,
                                 struct error *error);
enum status generate_case(struct generator *generator, uint64_t number, struct rollmaze_case *c,
                          struct error *error);
