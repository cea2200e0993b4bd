// Changes to a case of any puzzle. Those that write `to` return false when memory runs out.
//
// They keep the promises that the description states: on counts, the border, the ends' squares and
// the ranges of fields. They cannot know a puzzle's own, and a small grid may leave no room, so ask
// case_is_valid before a result is used. A packed case always stays valid.
#pragma once

#include "base/random.h"
#include "model/promises.h"

// A row is that row of every layer.
enum axis { COLUMNS, ROWS, LAYERS, MAX_AXES };

static inline enum axis axis_count(const struct puzzle *puzzle) {
  return has_layers(&puzzle->layout) ? MAX_AXES : LAYERS;
}

static inline int line_count(const struct rollmaze_case *c, enum axis axis) {
  return axis == COLUMNS ? c->grid.width : axis == ROWS ? layer_size(c).y : case_layers(c);
}

// Whether the square at `p` is of a kind that the puzzle allows only so often, or needs so often.
static inline bool has_count(const struct rollmaze_case *c, struct point p) {
  return puzzle_square(c->puzzle, case_square(c, p))->counter >= 0;
}

static inline int kind_count(const struct puzzle *puzzle) {
  return puzzle->squares[puzzle->square_count - 1].kind + 1;
}

// The squares of one kind, as indices into the puzzle's list.
struct interval letters_of_kind(const struct puzzle *puzzle, int kind);

// Sets a square, unless it is off the grid, the one that is there has a count, or the new one may
// not stand there. Returns whether it did.
bool put_square(struct rollmaze_case *c, struct point p, int square);

// The fewest squares that a grid needs, for those that must stand in it.
int least_area(const struct puzzle *puzzle);

// From line `start` on, takes out `-change` lines or puts in `change` lines of floor. A grid that
// must be square changes in both axes.
struct splice {
  enum axis axis;
  int start, change;
};

// Whether the layout allows the new size, and no side grows beyond the judge's limit.
bool splice_fits(const struct rollmaze_case *c, struct splice splice);

// A point on a removed line moves to a square nearby, and so does a square that must be there.
bool edit_splice(struct rollmaze_case *to, const struct rollmaze_case *from, struct splice splice);

// A symmetry of the grid and then a shift. The members apply in the order in which they stand. A
// mirror exchanges east and west, and transposing exchanges rows and columns.
struct transform {
  bool mirrors_first, transposes, mirrors_last;
  struct point offset;
};

// The width and height of the grid after the transform, without its offset.
struct point transformed_size(const struct grid *grid, struct transform transform);

// Copies the squares and fields of `from` into `to`, whose grid must have room for them. Whether
// the answer stays the same depends on the puzzle's traits and extras.
void edit_paste(struct rollmaze_case *to, const struct rollmaze_case *from,
                struct transform transform);

// Surrounds each layer with walls, if the puzzle has them. The result may have a side above
// MAX_SIDE.
bool edit_border(struct rollmaze_case *to, const struct rollmaze_case *from);

// Exchanges east and west.
bool edit_mirror(struct rollmaze_case *to, const struct rollmaze_case *from);

// Brings each field into its range, and replaces each square that may not stand where it does.
void edit_repair(struct rollmaze_case *c);

// Puts a square that has no count in a rectangle, which may run over the edge. Squares that have a
// count stay, and so do those in whose place it may not stand.
void edit_fill(struct rollmaze_case *c, struct point corner, struct point size, int square);

// Moves the square at `from` to `to`. One that has a count changes places with it, and any other is
// replaced. Returns false, and does nothing, if one of them may not stand there.
bool edit_move(struct rollmaze_case *c, struct point from, struct point to);

void edit_swap_order(struct rollmaze_case *c, int i, int j);

// One small change that keeps the size: to a square, a field or the order.
void edit_at_random(struct rollmaze_case *c, struct random *random);

// Random numbers that depend on the case alone.
struct random random_for_case(const struct rollmaze_case *c);
struct point random_square(struct random *random, const struct rollmaze_case *c);
