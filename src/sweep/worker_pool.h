// The threads of a sweep. They check chunks side by side, and hand them over in order, so what a
// sweep finds does not depend on how many there are.
#pragma once

#include "sweep/case_source.h"

struct crew;

// `subjects` are one for each of the plan's jobs. NULL on failure.
struct crew *crew_start(struct supply *supply, struct policy *policy, struct subject **subjects,
                        struct error *error);

// Waits briefly for the next chunk, which the caller frees with chunk_free, and else gives NULL.
// False once there will be no more.
bool crew_take(struct crew *crew, struct chunk **chunk);

// What the crew has learnt.
struct debrief {
  struct pace pace;
  bool saw_loose_line_ends;
  enum status status; // of the earliest failure
  struct error error;
};

// Calls off whatever is left, and frees the crew.
struct debrief crew_dismiss(struct crew *crew);

void chunk_free(struct chunk *chunk);
