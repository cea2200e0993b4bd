// A short string as a value, so that a function can return it and nobody frees it.
#pragma once

#include "base/base.h"

struct phrase {
  char text[256];
};

// What does not fit is cut off.
PRINTF_LIKE(1, 2) static inline struct phrase phrase(const char *format, ...) {
  struct phrase made;
  FORMAT_INTO(made.text, sizeof made.text, format);
  return made;
}
