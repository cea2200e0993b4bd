#include "cli/output.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/span.h"
#include "base/utf8.h"
#include "os/file.h"

enum { MAX_MESSAGE_BYTES = 8192 };

static void print_located(const char *file, struct place place, const char *message) {
  SCOPED(text) line = {0};
  write_printable(&line, file);
  if (place.line) text_printf(&line, ":%" PRIu64 ":%" PRIu64, place.line, place.column);
  write_between(&line, ": ", message, "\n");
  fputs(line.bytes, stderr);
}

void print_note(const char *message) { print_located("rollmaze", (struct place){0, 0}, message); }
void print_warning(const char *message) { print_message("warning: %s", message); }

void print_message(const char *format, ...) {
  char message[MAX_MESSAGE_BYTES];
  FORMAT_INTO(message, sizeof message, format);
  print_note(message);
}

void print_message_at(const char *file, struct place place, const char *format, ...) {
  char message[MAX_MESSAGE_BYTES];
  FORMAT_INTO(message, sizeof message, format);
  print_located(file, place, message);
}

int fail_with(enum exit_status status, const char *format, ...) {
  char message[MAX_MESSAGE_BYTES];
  FORMAT_INTO(message, sizeof message, format);
  print_note(message);
  return (int)status;
}

int print_unreadable(const char *path, int errnum) {
  return fail_with(EXIT_BAD_INPUT, "cannot read %s: %s", path, strerror(errnum));
}

int print_failure(const struct rollmaze_error *error, const char *file) {
  if (file && error->place.line)
    print_message_at(file, error->place, "%s", error->message);
  else if (file)
    print_message("%s: %s", file, error->message);
  else
    print_message("%s", error->message);
  bool is_users_mistake = error->status == STATUS_END || error->status == STATUS_BAD_INPUT ||
                          error->status == STATUS_UNSUPPORTED;
  return is_users_mistake ? EXIT_BAD_INPUT : EXIT_ENVIRONMENT;
}

int print_status(enum status status, const struct rollmaze_error *error, const char *file) {
  if (status == STATUS_CANCELLED) return EXIT_ENVIRONMENT;
  return status ? print_failure(error, file) : EXIT_OK;
}

bool is_capable_terminal(int descriptor) {
  const char *terminal = getenv("TERM");
  return isatty(descriptor) && !(terminal && strcmp(terminal, "dumb") == 0);
}

bool wants_colour(int descriptor) {
  const char *no_colour = getenv("NO_COLOR");
  return is_capable_terminal(descriptor) && !(no_colour && *no_colour);
}

int print_text(struct text *text) {
  int errnum = write_all(STDOUT_FILENO, text->bytes, text->size);
  text_clear(text);
  if (!errnum) return EXIT_OK;
  if (errnum == EPIPE) return EXIT_ENVIRONMENT;
  return fail_with(EXIT_ENVIRONMENT, "cannot write the output: %s", strerror(errnum));
}

void print_compiler_messages(const struct text *messages) {
  SCOPED(text) safe = {0};
  for (struct span rest = span_of(messages); span_size(rest);) {
    const struct span line = take_line(&rest);
    text_add_printable(&safe, line.at, span_size(line));
    text_add_string(&safe, "\n");
  }
  fputs(text_string(&safe), stderr);
}
