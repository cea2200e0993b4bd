// The processes below this one, as Linux's /proc shows them. Elsewhere there seem to be none.
#pragma once

#include "core/base.h"

struct usage {
  double processor_seconds;
  uint64_t resident_bytes;
  bool is_runnable; // some thread is on a processor, or is waiting for one
};

// From now on, orphans below this process become its children, and so stay in sight.
void descendants_adopt(void);

struct usage descendants_usage(void);

// Kills and reaps them all.
void descendants_kill(void);
