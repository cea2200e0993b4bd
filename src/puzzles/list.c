#include "puzzles/list.h"

#include <string.h>

// clang-format off
#define PUZZLES(X) \
  X(cube_puzzle) \
  X(monocycle_puzzle)
// clang-format on

#define DECLARE(puzzle_) extern const struct puzzle puzzle_;
PUZZLES(DECLARE)

const struct puzzle *const puzzles[] = {PUZZLES(ADDRESS_OF) NULL};

const struct puzzle *puzzle_named(const char *name) {
  const struct puzzle *const *puzzle = puzzles;
  while (*puzzle && strcmp((*puzzle)->name, name) != 0) puzzle++;
  return *puzzle;
}
