// The processes below this one, as Linux's /proc shows them.
#pragma once

#include "base/base.h"

struct resource_usage {
  int processes;
  double processor_seconds;
  // The memory in use lies between these: the most that one process has resident, and the sum.
  uint64_t least_bytes, most_bytes;
  bool is_runnable; // some thread is on a processor, or is waiting for one
};

// From now on, orphans below this process become its children, and so stay in sight.
void descendants_adopt(void);

struct resource_usage descendants_usage(void);

// The memory in use, with pages that processes share counted once. The kernel goes through every
// page for this, which takes milliseconds.
uint64_t descendants_proportional_bytes(void);

// Sets the limit on the stack of each process whose stack is already larger than `grown` bytes.
void descendants_limit_stacks(uint64_t grown, uint64_t limit);

// Kills and reaps them all.
void descendants_kill(void);
