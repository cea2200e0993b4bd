// A mode is all that the walker carries at one moment. This table numbers the modes in the order in
// which they turn up, so that a search can keep its states in arrays. Most of the combinations that
// the ranges allow never do turn up: the cube has 24 orientations, and 46,656 ways to colour faces.
#pragma once

#include "base/buffer.h"
#include "rollmaze_puzzle.h"

struct mode {
  int carried[RM_MAX_CARRIED];
};

// Initialise it with {0}.
struct modes {
  struct buffer list, slots; // of the modes; and a hash table of their numbers, each plus 1
  uint32_t count, slot_count;
};

// Returns the number of the mode, which is added if it is new. Only that can change the table. When
// memory runs out, it empties the table and returns -1.
int modes_number(struct modes *modes, const int carried[RM_MAX_CARRIED]);

static inline const int *modes_carried(const struct modes *modes, uint32_t number) {
  return ((const struct mode *)modes->list.bytes)[number].carried;
}

static inline void modes_clear(struct modes *modes) { modes->count = modes->slot_count = 0; }
void modes_free(struct modes *modes);
