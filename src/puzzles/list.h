// The list of puzzles.
#pragma once

#include "model/puzzle.h"

// Ends with NULL.
extern const struct puzzle *const puzzles[];

// NULL if there is none of that name.
const struct puzzle *puzzle_named(const char *name);
