// The keeper: a small process that starts a program each time it is asked, holds it to its limits,
// and leaves none of its descendants alive.
//
// It is a process of its own for three reasons. It outlives a SIGKILL of its owner, and cleans up.
// Orphans come to it alone, so it knows whose they are. And the peak memory of a program counts
// that of the process that it was forked from, which must therefore be small.
#pragma once

#include "os/stack_limit.h"

struct keeper_job {
  char *const *command;
  const char *folder;    // to run in; NULL for the current one
  const char *input;     // the file for standard input
  const char *workspace; // removed if the owner dies
  uint64_t memory_limit; // in bytes; 0 for none
  struct stack_limit stack;
};

// What the owner sends. KEEPER_STOP may cross with the ending, and is then ignored.
struct keeper_order {
  enum { KEEPER_RUN, KEEPER_STOP, KEEPER_QUIT } what;
  double seconds;
};

// The answer to each KEEPER_RUN.
struct ending {
  int start_errno; // not 0 if the program could not be started
  int exit_status, signal;
  bool over_time, over_memory;
  // Time on the clock, less any spent waiting for a processor: a busy machine breaks no limit.
  double seconds;
  uint64_t peak_bytes;
};

// Call in a new process, whose standard input is a socket to the owner. The program inherits its
// standard output and error.
_Noreturn void keeper_serve(const struct keeper_job *job);
