// The threads of a sweep. They check chunks side by side, and hand them over in order, so what a
// sweep finds does not depend on how many there are.
#pragma once

#include "sweep/case_source.h"

struct worker_pool;

// `subjects` are one for each of the plan's jobs. NULL on failure.
struct worker_pool *worker_pool_start(struct case_source *source, struct check_policy *policy,
                                      struct subject **subjects, struct error *error);

// Waits briefly for the next chunk, which the caller frees with chunk_free, and else gives NULL.
// False once there will be no more.
bool worker_pool_take(struct worker_pool *pool, struct chunk **chunk);

// What the crew has learnt.
struct pool_result {
  struct batch_sizer sizer;
  bool saw_trailing_blanks;
  enum status status; // of the earliest failure
  struct error error;
};

// Calls off whatever is left, and frees the crew.
struct pool_result worker_pool_stop(struct worker_pool *pool);

void chunk_free(struct chunk *chunk);
