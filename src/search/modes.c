#include "search/modes.h"

#include <string.h>

enum { LEAST_SLOTS = 64 };

// Returns the slot that holds the mode, or else the empty one where it belongs.
static uint32_t *slot_of(const struct modes *modes, const int carried[RM_MAX_CARRIED]) {
  uint64_t words[RM_MAX_CARRIED / 2], hash = 0;
  memcpy(words, carried, sizeof words);
  for (size_t i = 0; i < COUNT_OF(words); i++)
    hash = (hash ^ hash >> 32 ^ words[i]) * 0x9e3779b97f4a7c15;
  uint32_t *slots = modes->slots.bytes;
  for (uint32_t i = (uint32_t)(hash >> 32);; i++) {
    uint32_t *slot = &slots[i & (modes->slot_count - 1)];
    if (!*slot || memcmp(modes_carried(modes, *slot - 1), carried, sizeof(struct mode)) == 0)
      return slot;
  }
}

// The table stays at most half full.
static bool grow(struct modes *modes) {
  uint32_t slot_count = MAX(2 * modes->slot_count, LEAST_SLOTS);
  size_t size = slot_count * sizeof(uint32_t);
  if (!buffer_reserve(&modes->list, slot_count / 2 * sizeof(struct mode),
                      modes->count * sizeof(struct mode)) ||
      !buffer_reserve(&modes->slots, size, 0)) {
    modes_clear(modes);
    return false;
  }
  memset(modes->slots.bytes, 0, size);
  modes->slot_count = slot_count;
  for (uint32_t i = 0; i < modes->count; i++) *slot_of(modes, modes_carried(modes, i)) = i + 1;
  return true;
}

int modes_number(struct modes *modes, const int carried[RM_MAX_CARRIED]) {
  uint32_t *slot = modes->slot_count ? slot_of(modes, carried) : NULL;
  if (slot && *slot) return (int)*slot - 1;
  if (!slot || 2 * modes->count >= modes->slot_count) {
    if (!grow(modes)) return -1;
    slot = slot_of(modes, carried);
  }
  memcpy((struct mode *)modes->list.bytes + modes->count, carried, sizeof(struct mode));
  *slot = ++modes->count;
  return (int)*slot - 1;
}

void modes_free(struct modes *modes) {
  buffer_free(&modes->list);
  buffer_free(&modes->slots);
  modes_clear(modes);
}
