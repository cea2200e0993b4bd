// The subject that runs a user's program and gives each run its verdict.
#pragma once

#include "judge/subject.h"
#include "os/runner.h"

// Forks, as runner_new does. NULL on failure.
struct subject *program_subject(const struct runner_options *options, struct error *error);
