// A file of cases named on the command line, with its warnings printed as they arise.
#pragma once

#include <sys/stat.h>

#include "cases/batch.h"
#include "format/reader.h"

struct input {
  // Set by the caller before input_open; all are optional.
  const struct puzzle *puzzle;
  const char *isa;
  bool checks_routes; // the caller does, so a promise of a route is not checked here
  void (*on_violation)(struct input *input, struct place place, const char *message); // is strict
  void (*on_idle)(struct input *input); // called before a long wait for more bytes
  void *context;

  const char *name; // as messages give it
  struct rollmaze_reader *reader;
  struct solver solver; // for a puzzle that promises a route
  struct stat file;
  int descriptor, read_errno;
  bool may_wait;
};

// NULL or "-" is standard input. Returns an exit status, having reported any failure. Read with
// reader_next(input->reader, ...), and do not move the struct. Free it after any status.
int input_open(struct input *input, const char *path);

// Reads case `number`, which is the next, on the way to case `last`. It is an error if there is
// none.
int input_read_case(struct input *input, uint64_t number, uint64_t last, struct rollmaze_case *c);

// Adds every case to the batch, solved. It is an error if there is none.
int input_solve_all(struct input *input, struct batch *batch);

// The same for a file, which it opens and closes.
int read_solved_cases(const struct puzzle *puzzle, const char *path, struct batch *batch);

// Whether writing to `path`, or for NULL to standard output, would change the regular file `input`.
bool output_is_input(const char *path, const struct stat *input);

// Reports that, and returns the exit status for it.
int print_overwrite_error(const char *input);

// Reports why reader_next failed, and returns the exit status for it.
int input_print_error(const struct input *input);

void input_free(struct input *input);
