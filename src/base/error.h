// An error as a value: what kind, where, and why.
#pragma once

#include "base/base.h"
#include "rollmaze.h"

// Both count from 1, columns in characters. Zero is no place.
struct place {
  uint64_t line, column;
};

struct rollmaze_error {
  rollmaze_status status;
  struct place place;
  char message[256];
};

// These fill in `error` and return its status.
PRINTF_LIKE(3, 4)
rollmaze_status error_set(struct rollmaze_error *error, rollmaze_status status, const char *format,
                          ...);
rollmaze_status error_no_memory(struct rollmaze_error *error);
