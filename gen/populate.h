// Makes a case of any puzzle from a terrain of floor and walls: it adds the border, the other kinds
// of square, the ends and the header's numbers, all as the puzzle's description allows.
#pragma once

#include "gen/marks.h"

// How many items are put on the floor. An item is a square, such as a key or fire, that is neither
// floor nor wall and has no limit on its count.
enum items { ANY_ITEMS, NO_ITEMS, FEW_ITEMS, EVERY_LETTER, SOME_ITEMS, MANY_ITEMS, ONE_LETTER };

// Which values the header's numbers take.
enum numbers { ANY_NUMBERS, LEAST_NUMBERS, MOST_NUMBERS };

// With {0}, everything is left to chance.
struct contents {
  enum items items;
  enum numbers numbers;
  bool has_ends;            // the next two are to be used, unless the puzzle's ends are corners
  struct point start, goal; // on the terrain
};

// Returns false if the case breaks a promise. It does not look for a promised route. A packed case
// that is its own terrain only gets its marks, at random.
bool populate(struct gen_state *gen, const struct contents *contents);

// The same with random numbers of its own, which give a small terrain and a large one like
// contents.
bool populate_from_seed(struct gen_state *gen, const struct contents *contents, uint64_t seed);

// Where a square of the terrain lies in the case.
struct point on_case(const struct gen_state *gen, struct point on_terrain);

// The steps from here on work on the case itself, and not on its terrain.

// Returns whether the case is valid. If it is not, the walls round the start are first cleared,
// since many a puzzle's own promise asks for room there.
bool mend_promises(struct gen_state *gen);

// Picks a square that has no count. Each kind is as likely as any other, however many letters it
// has.
int pick_free_letter(struct gen_state *gen);

// Whether a square of the grid is floor, and neither a start nor a goal.
bool is_vacant(const struct rollmaze_case *c, struct point p);

// Moves the first goal to `p`, unless it is a corner or may not stand there. Returns whether it
// did.
bool move_goal(struct rollmaze_case *c, struct point p);
