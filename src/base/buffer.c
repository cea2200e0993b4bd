#include "base/buffer.h"

#include <stdlib.h>
#include <string.h>

enum { ALIGNMENT = 64 };

void *block_grow(struct block *block, size_t size, size_t kept) {
  if (!kept) block_free(block);
  size_t capacity = (MAX(size, 2 * kept) + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
  void *bytes = aligned_alloc(ALIGNMENT, capacity);
  if (!bytes) return NULL;
  if (kept) memcpy(bytes, block->bytes, kept);
  free(block->bytes);
  *block = (struct block){bytes, capacity};
  return bytes;
}

void block_free(struct block *block) {
  free(block->bytes);
  *block = (struct block){0};
}
