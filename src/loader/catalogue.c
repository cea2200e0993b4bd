#include "loader/catalogue.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct puzzle puzzles[BUILTIN_COUNT];
static const struct puzzle *all[BUILTIN_COUNT + 1], *recognised[RECOGNISED_COUNT + 1];

const struct puzzle *builtin_puzzle(int index) {
  pthread_mutex_lock(&lock);
  if (!all[index]) {
    struct rollmaze_error error;
    if (puzzle_from(&puzzles[index], builtin_descriptions[index], &error)) {
      // Only a mistake in rollmaze's own source leads here, since this step allocates nothing.
      fprintf(stderr, "%s: %s\n", builtin_descriptions[index]->source_file, error.message);
      abort();
    }
    all[index] = &puzzles[index];
    if (index < RECOGNISED_COUNT) recognised[index] = all[index];
  }
  pthread_mutex_unlock(&lock);
  return &puzzles[index];
}

const struct puzzle *puzzle_named(const char *name) {
  int index = builtin_named(name);
  return index < 0 ? NULL : builtin_puzzle(index);
}

const struct puzzle *const *builtin_puzzles(void) {
  for (int i = 0; i < BUILTIN_COUNT; i++) builtin_puzzle(i);
  return all;
}

const struct puzzle *const *recognised_puzzles(void) {
  for (int i = 0; i < RECOGNISED_COUNT; i++) builtin_puzzle(i);
  return recognised;
}
