// A sweep whose findings are kept in memory, and are neither shown nor saved for the user.
#pragma once

#include "sweep/sweep.h"

// Start from {0}.
struct sweep_result {
  enum verdict verdict; // of its gravest finding, or 0 if it had none
  struct batch failing; // an input that shows it
  uint64_t cases;
  bool has_sanitizer_warning;
};

static inline void sweep_result_free(struct sweep_result *result) { batch_free(&result->failing); }

// The solution must have been opened with the plan's jobs. `reader` is for a plan with an input.
enum status sweep_quietly(const struct plan *plan, struct solution *solution,
                          struct rollmaze_reader *reader, struct sweep_result *result,
                          struct rollmaze_error *error);
