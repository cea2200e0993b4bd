#include "cli/output.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/utf8.h"
#include "os/file.h"

enum { MAX_MESSAGE_BYTES = 8192 };

static void print_line(const char *line) {
  SCOPED(text) safe = {0};
  write_printable(&safe, line);
  fprintf(stderr, "%s\n", safe.bytes);
}

PRINTF_LIKE(3, 0)
static void print_located(const char *file, struct place place, const char *format,
                          va_list arguments) {
  char line[MAX_MESSAGE_BYTES];
  if (place.line)
    snprintf(line, sizeof line, "%s:%" PRIu64 ":%" PRIu64 ": ", file, place.line, place.column);
  else
    snprintf(line, sizeof line, "%s: ", file);
  size_t size = strlen(line);
  vsnprintf(line + size, sizeof line - size, format, arguments);
  print_line(line);
}

void print_message(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  print_located("rollmaze", (struct place){0, 0}, format, arguments);
  va_end(arguments);
}

void print_message_at(const char *file, struct place place, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  print_located(file, place, format, arguments);
  va_end(arguments);
}

int fail_with(enum exit_status status, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  print_located("rollmaze", (struct place){0, 0}, format, arguments);
  va_end(arguments);
  return (int)status;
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
  for (const char *line = messages->bytes; messages->size && *line;) {
    size_t length = strcspn(line, "\n");
    text_add_printable(&safe, line, length);
    text_add_string(&safe, "\n");
    line += length + (line[length] == '\n');
  }
  if (safe.size) fputs(safe.bytes, stderr);
}

void print_note(const char *message) { print_message("%s", message); }
void print_warning(const char *message) { print_message("warning: %s", message); }
