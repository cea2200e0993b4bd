// What each character means in the grid of a puzzle.
#pragma once

#include "model/puzzle.h"

// A mark's meaning is its index. OTHER_CASE is added for a letter of the puzzle in the wrong case.
enum { MEANS_FLOOR = MAX_MARKS, MEANS_WALL, MEANS_OTHER, MEANS_NO_SQUARE, OTHER_CASE = 16 };

struct alphabet {
  const struct puzzle *puzzle;
  uint8_t meanings[256]; // of a byte on its own
};

void alphabet_init(struct alphabet *alphabet, const struct puzzle *puzzle);
int meaning_beyond_ascii(uint32_t character);

static inline int meaning_of(const struct alphabet *alphabet, uint32_t character) {
  return character < 0x80 ? alphabet->meanings[character] : meaning_beyond_ascii(character);
}

// Whether it is one of the puzzle's own letters, in either case.
static inline bool is_own_letter(const struct alphabet *alphabet, uint32_t character) {
  return (meaning_of(alphabet, character) & ~OTHER_CASE) < MEANS_OTHER;
}
