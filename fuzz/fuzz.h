// What the fuzz targets share.
#pragma once

#include <stdio.h>
#include <stdlib.h>

#include "base/base.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define REQUIRE(condition)                                                                         \
  ((condition)                                                                                     \
       ? (void)0                                                                                   \
       : (fprintf(stderr, "%s:%d: broken: %s\n", __FILE__, __LINE__, #condition), abort()))

// Hands out the fuzzer's bytes as values, like LLVM's FuzzedDataProvider. Once the bytes are used
// up, it goes on as if they were zeros.
struct data_provider {
  const uint8_t *data;
  size_t size;
};

static inline uint8_t consume_byte(struct data_provider *provider) {
  if (!provider->size) return 0;
  provider->size--;
  return *provider->data++;
}

static inline uint64_t consume_bytes(struct data_provider *provider, int count) {
  uint64_t value = 0;
  for (int i = 0; i < count; i++) value |= (uint64_t)consume_byte(provider) << 8 * i;
  return value;
}

// Returns a number from low to high, both included.
static inline int consume_in_range(struct data_provider *provider, int low, int high) {
  REQUIRE(low <= high);
  uint64_t span = (uint64_t)((int64_t)high - low) + 1;
  int bytes = span <= 256 ? 1 : span <= 65536 ? 2 : 4;
  return (int)(low + (int64_t)(consume_bytes(provider, bytes) % span));
}

static inline bool consume_bool(struct data_provider *provider) {
  return consume_byte(provider) & 1;
}
