// How the command's functions say that they failed. The library has its own rollmaze_status, which
// is public and so cannot grow to suit the command. src/cli/output.c turns either into an exit
// status.
#pragma once

#include <errno.h>
#include <string.h>

#include "base/error.h"

enum status {
  STATUS_OK,

  // These two are not failures, and come with no message.
  STATUS_CANCELLED, // the work is no longer wanted, after an interrupt or a deadline
  STATUS_NO_REPORT, // the folder holds no report

  // A function that returns one of these has filled in the `struct error` that it was given.
  STATUS_BAD_INPUT,
  STATUS_UNSUPPORTED, // the options cannot be met, or a case is too large
  STATUS_NO_MEMORY,
  STATUS_SYSTEM_FAILED,    // a file, a process or a tool could not be used
  STATUS_ENGINES_DISAGREE, // a bug in rollmaze itself
};

struct error {
  enum status status;
  struct place place; // a line of 0 is no place
  char message[256];
};

// These fill in `error` and return its status.
PRINTF_LIKE(3, 4)
enum status status_fail(struct error *error, enum status status, const char *format, ...);
enum status status_no_memory(struct error *error);
enum status status_from_library(const struct rollmaze_error *from, struct error *error);

// The status for an errno, which may be 0. A failure has the message "cannot ACTION THING: CAUSE".
enum status status_from_errno(int errnum, const char *action, const char *thing,
                              struct error *error);

// The command's status for one of the library's. An input that ends too soon is a bad input.
enum status status_for(rollmaze_status status);
