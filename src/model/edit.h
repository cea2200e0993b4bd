// Changes to a case that keep it valid. Those that write `to` return false when memory runs out.
#pragma once

#include "base/random.h"
#include "model/puzzle.h"

enum axis { COLUMNS, ROWS, AXIS_COUNT };

static inline int line_count(const struct rollmaze_case *c, enum axis axis) {
  return axis == COLUMNS ? c->grid.width : c->grid.height;
}

// From line `start` on, takes out `-change` lines or puts in `change` open ones.
struct splice {
  enum axis axis;
  int start, change;
};

// Whether room is left for the marks, and no side grows beyond the judge's limit.
bool splice_fits(const struct rollmaze_case *c, struct splice splice);

// A mark on a removed line moves to a square nearby.
bool edit_splice(struct rollmaze_case *to, const struct rollmaze_case *from, struct splice splice);

// A symmetry of the grid and then a shift. The members apply in the order in which they stand. A
// mirror exchanges east and west, and transposing exchanges rows and columns.
struct transform {
  bool mirrors_first, transposes, mirrors_last;
  struct point offset;
};

// The width and height of the grid after the transform, without its offset.
struct point transformed_size(const struct grid *grid, struct transform transform);

// Copies the squares, marks and order of `from` into `to`, whose grid must have room for them. The
// answer stays the same only if the puzzle has the `mirror` and `transpose` hooks that it takes.
void edit_paste(struct rollmaze_case *to, const struct rollmaze_case *from,
                struct transform transform);

// Surrounds the grid with walls. The result may have a side above MAX_SIDE.
bool edit_border(struct rollmaze_case *to, const struct rollmaze_case *from);

// Exchanges east and west. It is meant for a puzzle that has the `mirror` hook.
bool edit_mirror(struct rollmaze_case *to, const struct rollmaze_case *from);

// Opens or walls the unmarked squares of a rectangle, which may run over the edge.
void edit_fill(struct rollmaze_case *c, struct point corner, struct point size, bool open);

// Opens the square. A mark that stands there changes places with this one.
void edit_move(struct rollmaze_case *c, int mark, struct point square);

void edit_swap_order(struct rollmaze_case *c, int i, int j);

// One small change that keeps the size.
void edit_at_random(struct rollmaze_case *c, struct random *random);

// Random numbers that depend on the case alone.
struct random random_for_case(const struct rollmaze_case *c);
struct point random_square(struct random *random, const struct rollmaze_case *c);
