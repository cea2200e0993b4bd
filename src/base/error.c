#include "base/error.h"

enum status error_set(struct rollmaze_error *error, enum status status, const char *format, ...) {
  FORMAT_INTO(error->message, sizeof error->message, format);
  error->place = (struct place){0, 0};
  return error->status = status;
}

enum status error_no_memory(struct rollmaze_error *error) {
  return error_set(error, STATUS_NO_MEMORY, "out of memory");
}
