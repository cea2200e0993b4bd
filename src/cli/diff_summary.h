// The last lines of a sweep: what it checked, and what it found.
#pragma once

#include "sweep/sweep.h"

void write_summary(const struct report *report, const char *folder, struct text *out);

// Prints the summary of a sweep that has run, and returns its exit status.
int print_sweep_summary(const struct sweep *sweep);
