// A case in the making, and the strokes that families share.
//
// Released cases depend on every random number drawn here, and on the order of the draws: so an
// expression never holds two.
#pragma once

#include "base/random.h"
#include "gen/gen.h"
#include "search/engine.h"

struct draft {
  // What to make.
  struct rollmaze_case *c;
  uint64_t seed, number;
  struct random random;
  struct point smallest, largest; // the largest has room for the marks
  int density;                    // or ANY_DENSITY

  // What to make it from.
  struct grid map;
  struct rollmaze_case *hard_cases;
  int hard_case_count;

  // Memory that is reused from case to case. A stroke that runs out sets the flag and fails.
  struct solver solver;
  struct grid spare;
  struct buffer scratch;
  bool out_of_memory;
};

static inline int area_of(struct point size) { return size.x * size.y; }
static inline int clamp(int value, int low, int high) { return MAX(low, MIN(value, high)); }

static inline struct point draft_size(const struct draft *draft) {
  return (struct point){draft->c->grid.width, draft->c->grid.height};
}

// Passes on whether an allocation succeeded, and notes it if not.
static inline bool draft_got(struct draft *draft, bool memory) {
  draft->out_of_memory |= !memory;
  return memory;
}

// From `low` to `high`, both included.
struct point draw_point(struct draft *draft, struct point low, struct point high);
struct point draw_square(struct draft *draft);
struct point draw_corner(struct draft *draft);

// The size, grown towards the largest until it has room for the marks.
struct point roomy_size(struct draft *draft, struct point size);
struct point draw_size(struct draft *draft);

// The density that was asked for, or else one from `low` to `high`.
int draw_density(struct draft *draft, int low, int high);

// Starts a board that is all floor or all wall, with its marks lifted.
bool draft_begin(struct draft *draft, struct point size, bool open);

// Makes each square a wall with this chance.
void scatter_walls(struct draft *draft, int percent);

// Sets the squares from `low` to `high` that lie in the grid.
void fill_box(struct grid *grid, struct point low, struct point high, bool open);

// Only the verdict of a search is ever used, so every engine leads to the same cases.
bool draft_is_solvable(struct draft *draft);

void draft_free(struct draft *draft);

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
