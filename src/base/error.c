#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

rollmaze_status error_set(struct rollmaze_error *error, rollmaze_status status, const char *format,
                          ...) {
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(error->message, sizeof error->message, format, arguments);
  va_end(arguments);
  error->place = (struct place){0, 0};
  return error->status = status;
}

rollmaze_status error_no_memory(struct rollmaze_error *error) {
  return error_set(error, ROLLMAZE_NO_MEMORY, "out of memory");
}
