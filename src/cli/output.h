// All that the command prints: results on standard output, and messages on standard error with the
// exit statuses that go with them.
#pragma once

#include "base/text.h"
#include "os/system_error.h"

enum exit_status {
  EXIT_OK = 0,
  EXIT_FINDING = 1,
  EXIT_BAD_INPUT = 2, // or bad usage
  EXIT_ENVIRONMENT = 3,
};

// Prints `rollmaze: MESSAGE`. Control characters in any message are escaped, so it is safe to put
// users' text in one.
PRINTF_LIKE(1, 2) void print_message(const char *format, ...);

// These print `rollmaze: MESSAGE` and `rollmaze: warning: MESSAGE`, as callbacks.
void print_note(const char *message);
void print_warning(const char *message);

// Prints `FILE:LINE:COLUMN: MESSAGE`.
PRINTF_LIKE(3, 4)
void print_message_at(const char *file, struct place place, const char *format, ...);

// These print a message and return the exit status for it. `file` may be NULL.
PRINTF_LIKE(2, 3) int fail_with(enum exit_status status, const char *format, ...);
int print_failure(const struct rollmaze_error *error, const char *file);
int print_unreadable(const char *path, int errnum);

// The exit status for any status. It prints a failure, but an interrupt needs no message.
int print_status(enum status status, const struct rollmaze_error *error, const char *file);

// Whether a descriptor is a terminal that takes escape sequences.
bool is_capable_terminal(int descriptor);

// Whether to use colour on a descriptor: it is a terminal, and NO_COLOR does not object.
bool wants_colour(int descriptor);

// Writes the text and empties it. Returns an exit status, having reported any failure. A closed
// pipe gets no message: its reader has all that it wanted.
int print_text(struct text *text);

// Prints a compiler's messages on standard error, made safe for a terminal.
void print_compiler_messages(const struct text *messages);
