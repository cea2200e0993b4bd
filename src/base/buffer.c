#include "base/buffer.h"

#include <stdlib.h>
#include <string.h>

enum { ALIGNMENT = 64 };

void *buffer_grow(struct buffer *buffer, size_t size, size_t kept) {
  if (!kept) buffer_free(buffer);
  size_t capacity = (MAX(size, 2 * kept) + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
  void *bytes = aligned_alloc(ALIGNMENT, capacity);
  if (!bytes) return NULL;
  if (kept) memcpy(bytes, buffer->bytes, kept);
  free(buffer->bytes);
  *buffer = (struct buffer){bytes, capacity};
  return bytes;
}

void buffer_free(struct buffer *buffer) {
  free(buffer->bytes);
  *buffer = (struct buffer){0};
}
