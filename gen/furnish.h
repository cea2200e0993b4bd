// Makes a case of any puzzle from a terrain of floor and walls: it adds the border, the other kinds
// of square, the ends and the header's numbers, all as the puzzle's description allows.
#pragma once

#include "gen/state.h"

// How many of the squares that may stand freely, such as keys or fire, are put on the floor.
enum clutter {
  ANY_CLUTTER,
  NO_CLUTTER,
  FEW_ITEMS,
  EVERY_LETTER,
  SOME_ITEMS,
  MANY_ITEMS,
  ONE_LETTER
};

// Which values the header's numbers take.
enum numbers { ANY_NUMBERS, LEAST_NUMBERS, MOST_NUMBERS };

// With {0}, everything is left to chance.
struct furnishing {
  enum clutter clutter;
  enum numbers numbers;
  bool has_ends;            // the next two are to be used, unless the puzzle's ends are corners
  struct point start, goal; // on the terrain
};

// Returns false if the case breaks a promise. It does not look for a promised route.
bool furnish(struct gen_state *gen, const struct furnishing *furnishing);

// The steps from here on work on the case itself, and not on its terrain.

// Returns whether the case is valid. If it is not, the walls round the start are first cleared,
// since many a puzzle's own promise asks for room there.
bool mend_promises(struct gen_state *gen);

// The squares of one kind, as indices into the puzzle's list.
struct interval letters_of_kind(const struct puzzle *puzzle, int kind);

struct point pick_case_square(struct gen_state *gen);

// Picks a square that has no count. Each kind is as likely as any other, however many letters it
// has.
int pick_free_letter(struct gen_state *gen);

// Picks a value for a number, a word or a coordinate. Bounds and small values are favoured.
int pick_field_value(struct gen_state *gen, const struct field *field);

static inline bool is_counted(const struct puzzle *puzzle, int square) {
  return puzzle_square(puzzle, square)->counter >= 0;
}

// Sets a square, unless it is off the grid, the one that is there has a count, or the new one may
// not stand there. Returns whether it did.
bool put_square(struct rollmaze_case *c, struct point p, int square);
