// Records findings: shrinks them, saves their files, and adds them to the report.
#pragma once

#include "judge/check.h"
#include "sweep/sweep.h"

struct recorder {
  struct sweep *sweep;
  struct check_policy policy;
  size_t folders;
  uint8_t shown[BAD_EXIT + 1]; // how many of each verdict
  // These describe the recorded findings. The policy also knows of those not yet recorded.
  bool has_fatal, has_fatal_numbered_case;
  uint64_t last_resumed; // the highest case among the findings from before the sweep was resumed
};

// Takes account of what the report already holds.
void recorder_init(struct recorder *recorder, struct sweep *sweep, struct history *history);

// A finding that is under way when an interrupt comes is saved as it stands.
enum status recorder_add(struct recorder *recorder, struct finding *finding);
