// Runs one of the system's programs once, as a filter.
#pragma once

#include "base/text.h"
#include "os/system_error.h"

// Appends what it prints; either text may be NULL. It is a failure unless it exits with status 0.
// Forks.
enum status run_tool(char *const *command, const struct text *input, struct text *output,
                     struct rollmaze_error *error);
