#include "os/status.h"

#include <stdarg.h>
#include <stdio.h>

enum status status_fail(struct error *error, enum status status, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(error->message, sizeof error->message, format, arguments);
  va_end(arguments);
  error->place = (struct place){0, 0};
  return error->status = status;
}

enum status status_no_memory(struct error *error) {
  return status_fail(error, STATUS_NO_MEMORY, "out of memory");
}

enum status status_from_library(const struct rollmaze_error *from, struct error *error) {
  status_fail(error, status_for(from->status), "%s", from->message);
  error->place = from->place;
  return error->status;
}

enum status status_from_errno(int errnum, const char *action, const char *thing,
                              struct error *error) {
  if (!errnum) return STATUS_OK;
  if (errnum == ECANCELED) return STATUS_CANCELLED;
  if (errnum == ENOMEM) return status_no_memory(error);
  return status_fail(error, STATUS_SYSTEM_FAILED, "cannot %s %.170s: %s", action, thing,
                     strerror(errnum));
}

enum status status_for(rollmaze_status status) {
  switch (status) {
  case ROLLMAZE_OK: return STATUS_OK;
  case ROLLMAZE_END:
  case ROLLMAZE_BAD_INPUT: return STATUS_BAD_INPUT;
  case ROLLMAZE_UNSUPPORTED: return STATUS_UNSUPPORTED;
  case ROLLMAZE_NO_MEMORY: return STATUS_NO_MEMORY;
  case ROLLMAZE_READ_FAILED: break;
  }
  return STATUS_SYSTEM_FAILED;
}
