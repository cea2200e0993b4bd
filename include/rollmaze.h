/* librollmaze: shortest routes for Traveling Cube and The Monocycle.
 *
 * The library never prints or exits, and has no global state. Each reader and each solver belongs
 * to one thread at a time. */
#ifndef ROLLMAZE_H
#define ROLLMAZE_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif

#define ROLLMAZE_VERSION "1.0.0"
#define ROLLMAZE_UNREACHABLE (-1)

typedef struct rollmaze_reader rollmaze_reader;
typedef struct rollmaze_case rollmaze_case;
typedef struct rollmaze_solver rollmaze_solver;
typedef struct rollmaze_error rollmaze_error;

typedef enum rollmaze_status {
  ROLLMAZE_OK = 0,
  ROLLMAZE_END = 1,         /* the input holds no more cases */
  ROLLMAZE_BAD_INPUT = 2,   /* the input breaks the format */
  ROLLMAZE_UNSUPPORTED = 3, /* no such puzzle, engine or instruction set, or the case is too big */
  ROLLMAZE_NO_MEMORY = 4,
  ROLLMAZE_READ_FAILED = 5
} rollmaze_status;

/* Stores up to `size` bytes and returns how many: 0 at the end, or -1 on failure. */
typedef ptrdiff_t rollmaze_read_fn(void *context, void *buffer, size_t size);

/* `puzzle` is "cube", "monocycle", or NULL to tell from the input. The bytes must outlive the
 * reader. Both return NULL only when memory runs out. */
rollmaze_reader *rollmaze_reader_from_memory(const void *bytes, size_t size, const char *puzzle);
rollmaze_reader *rollmaze_reader_from_callback(rollmaze_read_fn *read, void *context,
                                               const char *puzzle);
void rollmaze_reader_free(rollmaze_reader *reader);

/* Gives the next case, which lasts until the next call. After any status but ROLLMAZE_OK, later
 * calls return the same. */
rollmaze_status rollmaze_read(rollmaze_reader *reader, const rollmaze_case **next);
const char *rollmaze_case_puzzle(const rollmaze_case *c);

/* `engine` and `isa` take the names that `rollmaze solve` does; NULL is "auto". Returns NULL only
 * when memory runs out. A solver keeps its memory, so reuse it. */
rollmaze_solver *rollmaze_solver_new(const char *engine, const char *isa);
void rollmaze_solver_free(rollmaze_solver *solver);

/* Sets `steps` to the length of a shortest route, or ROLLMAZE_UNREACHABLE. Unless `path` is NULL,
 * sets it to one such route, a letter a step, or to NULL if there is none. The path lasts until
 * the next call. */
rollmaze_status rollmaze_solve(rollmaze_solver *solver, const rollmaze_case *c, int64_t *steps,
                               const char **path);

/* Why the last call failed. Lines and columns count from 1; both are 0 for an error of no place. */
const rollmaze_error *rollmaze_reader_error(const rollmaze_reader *reader);
const rollmaze_error *rollmaze_solver_error(const rollmaze_solver *solver);
const char *rollmaze_error_message(const rollmaze_error *error);
uint64_t rollmaze_error_line(const rollmaze_error *error);
uint64_t rollmaze_error_column(const rollmaze_error *error);

/* The version of the library that is running, which may be later than ROLLMAZE_VERSION. */
const char *rollmaze_version(void);

#ifdef __GNUC__
#pragma GCC visibility pop
#endif
#ifdef __cplusplus
}
#endif

#endif
