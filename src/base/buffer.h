// Memory that a search reuses from case to case, aligned for any vector. Start from {0}.
#pragma once

#include "base/base.h"

struct buffer {
  void *bytes;
  size_t capacity;
};

void *buffer_grow(struct buffer *buffer, size_t size, size_t kept);

// At least `size` bytes, of which the first `kept` are as they were. NULL when memory runs out.
static inline void *buffer_reserve(struct buffer *buffer, size_t size, size_t kept) {
  return size <= buffer->capacity ? buffer->bytes : buffer_grow(buffer, size, kept);
}

void buffer_free(struct buffer *buffer);
