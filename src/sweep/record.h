// Puts findings on record: shrinks them, saves their files, and adds them to the report.
#pragma once

#include "sweep/check.h"
#include "sweep/sweep.h"

struct recorder {
  struct sweep *sweep;
  struct policy policy;
  size_t folders;
  uint8_t shrunk[BAD_EXIT + 1]; // how many of each verdict
};

// Takes account of what the report already holds.
void recorder_init(struct recorder *recorder, struct sweep *sweep);

// A finding that is under way when an interrupt comes is saved as it stands.
rollmaze_status record(struct recorder *recorder, struct finding *finding);
