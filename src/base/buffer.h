// Memory that a search reuses from case to case, aligned for any vector. Start from {0}.
#pragma once

#include "base/base.h"

struct block {
  void *bytes;
  size_t capacity;
};

void *block_grow(struct block *block, size_t size, size_t kept);

// At least `size` bytes, of which the first `kept` are as they were. NULL when memory runs out.
static inline void *block_reserve(struct block *block, size_t size, size_t kept) {
  return size <= block->capacity ? block->bytes : block_grow(block, size, kept);
}

void block_free(struct block *block);
