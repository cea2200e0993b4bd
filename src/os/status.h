// How the sweep uses rollmaze_status. Whatever returns one has put the cause of a failure in the
// error that it was given.
#pragma once

#include <errno.h>
#include <string.h>

#include "base/error.h"

#define CALLED_OFF ROLLMAZE_END                 // no failure: the work is no longer wanted
#define ENVIRONMENT_FAILED ROLLMAZE_READ_FAILED // any failure of the machine, not only to read

// The status for an errno that may be 0, with the message "cannot ACTION THING: CAUSE".
static inline rollmaze_status status_of(int cause, const char *action, const char *thing,
                                        struct rollmaze_error *error) {
  if (!cause) return ROLLMAZE_OK;
  if (cause == ECANCELED) return CALLED_OFF;
  if (cause == ENOMEM) return error_no_memory(error);
  return error_set(error, ENVIRONMENT_FAILED, "cannot %s %.170s: %s", action, thing,
                   strerror(cause));
}
