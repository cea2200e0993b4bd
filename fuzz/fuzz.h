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

// Draws values from the fuzzer's bytes, and zeros once they are used up.
struct dice {
  const uint8_t *data;
  size_t size;
};

static inline uint8_t dice_byte(struct dice *dice) {
  if (!dice->size) return 0;
  dice->size--;
  return *dice->data++;
}

static inline uint64_t dice_bytes(struct dice *dice, int count) {
  uint64_t value = 0;
  for (int i = 0; i < count; i++) value |= (uint64_t)dice_byte(dice) << 8 * i;
  return value;
}

// From low to high, both included.
static inline int dice_between(struct dice *dice, int low, int high) {
  REQUIRE(low <= high);
  uint64_t span = (uint64_t)((int64_t)high - low) + 1;
  return (int)(low + (int64_t)(dice_bytes(dice, span <= 256 ? 1 : span <= 65536 ? 2 : 4) % span));
}

static inline bool dice_flip(struct dice *dice) { return dice_byte(dice) & 1; }
