// From a source file to the command that runs it.
#pragma once

#include "sweep/plan.h"
#include "sweep/words.h"

// Start from {0}.
struct build {
  struct words command; // runs the program, from any folder
  // As a shell would write it, the build that worked; or the first that failed, and its messages.
  struct text line, messages;
};

// Builds in `workspace`. A source that cannot be read or built is ROLLMAZE_BAD_INPUT. Forks, and
// may set the environment, so call it before starting any thread.
rollmaze_status build_source(const struct program_choice *program, const char *workspace,
                             struct build *build, struct rollmaze_error *error);
void build_free(struct build *build);
