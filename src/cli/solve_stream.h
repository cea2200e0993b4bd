// Answers a stream of cases, on several threads and in order.
#pragma once

#include "model/puzzle.h"

struct solve_settings {
  const struct puzzle *puzzle;
  const char *engine, *isa;
  int jobs;
  bool path, json;
};

// NULL or "-" is standard input. Returns an exit status, having reported any failure.
int solve_file(const struct solve_settings *settings, const char *path);
