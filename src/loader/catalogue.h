// The built-in puzzles, made ready when they are first asked for and kept for the life of the
// process. The library cannot do this, as it has no global state. Any thread may call these.
#pragma once

#include "puzzles/list.h"

// `index` is below BUILTIN_COUNT.
const struct puzzle *builtin_puzzle(int index);

// Returns NULL if there is none of that name.
const struct puzzle *puzzle_named(const char *name);

// These lists end with NULL. The second has those that a file is taken for when none is named.
const struct puzzle *const *builtin_puzzles(void);
const struct puzzle *const *recognised_puzzles(void);
