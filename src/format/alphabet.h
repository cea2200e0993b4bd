// What the characters in a grid mean.
#pragma once

#include "model/puzzle.h"

// The square that a character stands for as it is, or NO_SQUARE.
static inline int square_for(const struct puzzle *puzzle, uint32_t character) {
  int value = (int)character - (puzzle->layout.grid_style == NUMBER_GRID ? '0' : 0);
  bool is_possible =
      puzzle->layout.grid_style == NUMBER_GRID ? character - '0' < 10 : character < 0x80;
  return is_possible && puzzle_square(puzzle, value) ? value : NO_SQUARE;
}

// The same letter in the other case. Any other character stays as it is.
static inline uint32_t other_case(uint32_t character) {
  return (character | ('a' ^ 'A')) - 'a' < 26 ? character ^ ('a' ^ 'A') : character;
}

// Whether a character looks like a square, be it one of this puzzle or not.
bool could_be_square(const struct puzzle *puzzle, uint32_t character);

// For the fast path: the index of the mark that each byte stands for, or MAX_MARKS.
struct alphabet {
  uint8_t marks[256];
};
void alphabet_init(struct alphabet *alphabet, const struct puzzle *puzzle);
