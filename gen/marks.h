// Putting the marks on a board.
#pragma once

#include "gen/state.h"

// Takes every mark off the board, and shuffles the order. A puzzle that has no order gets one all
// the same, for families to place its marks by.
void lift_marks(struct draft *draft);

// The start for 0, and then the marks in their order.
static inline int mark_in_turn(const struct rollmaze_case *c, int turn) {
  return turn ? c->order[turn - 1] : START;
}

// Puts a mark at `p`, and opens the square. False if it is off the board or taken.
bool put_mark(struct draft *draft, int mark, struct point p);

// Puts a mark on any free square: on floor, if there is any left.
void drop_mark(struct draft *draft, int mark);
void drop_marks(struct draft *draft);

// Puts a mark close to `p`, on floor or wall.
void drop_mark_near(struct draft *draft, int mark, struct point p);

// Puts a mark close to `p`, in a wall beside the floor, where it blocks no corridor.
void drop_mark_in_alcove(struct draft *draft, int mark, struct point p);

// The first open square from `p` on in reading order, going round. False if there is none.
bool find_floor(const struct grid *grid, struct point *p);
