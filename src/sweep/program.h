// A program as the subject of a sweep: runs it, and gives the verdict.
#pragma once

#include "os/runner.h"
#include "sweep/subject.h"

// Forks, as runner_new does. NULL on failure.
struct subject *program_subject(const struct runner_options *options, struct rollmaze_error *error);

// The stack that a program gets under a memory limit.
static inline uint64_t stack_bytes_for(uint64_t memory_limit) {
  return MAX(MIN(memory_limit / 8 * 7, UINT64_C(1) << 30), UINT64_C(8) << 20);
}
