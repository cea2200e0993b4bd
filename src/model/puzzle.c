#include "model/puzzle.h"

bool path_solves(const struct rollmaze_case *c, const char *path) {
  const struct puzzle *puzzle = c->puzzle;
  struct state state = puzzle->start(c);
  for (; *path; path++)
    if (!strchr(puzzle->moves, *path) || !puzzle->step(c, &state, *path)) return false;
  return puzzle->is_finished(c, &state);
}
