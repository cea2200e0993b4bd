// The subject that runs a user's program and gives each run its verdict.
#pragma once

#include "judge/build.h"
#include "judge/subject.h"
#include "os/runner.h"

// `build` is what made the program from a source, or NULL. This forks, as runner_new does, and
// returns NULL on failure.
struct subject *program_subject(const struct runner_options *options, const struct build *build,
                                struct error *error);
