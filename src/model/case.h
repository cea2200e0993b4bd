// One case of any puzzle: its squares, and the values of the other fields of its layout.
//
// A case keeps its squares in one of two ways, which case_square and case_set_square hide. Most
// have a value for each square. A packed case has one bit for each, which tells walls from the
// rest, and a list of marks: the squares that stand once.
#pragma once

#include "base/buffer.h"
#include "model/puzzle.h"

enum { START = 0, NO_MARK = -1 };

// So many more are allocated, so that vectors can be loaded from any square.
enum { SPARE_SQUARES = 64 };

// Initialise it with {0}. It is cheap to reuse, because it keeps its memory.
struct rollmaze_case {
  const struct puzzle *puzzle;
  struct grid grid;              // its size holds for every case, but its bits only if packed
  struct point marks[MAX_MARKS]; // if packed: as the puzzle lists them, on distinct open squares
  uint8_t order[MAX_ORDER];      // each letter of the order, as its position in the layout plus 1

  int16_t *squares;     // if not packed: in reading order
  struct buffer memory; // of those
  int numbers[MAX_NUMBERS];
  struct point points[MAX_POINTS];
};

static inline bool is_packed(const struct rollmaze_case *c) { return c->puzzle->extras.is_packed; }

static inline struct point case_size(const struct rollmaze_case *c) {
  return (struct point){c->grid.width, c->grid.height};
}

// Layers are stacked as the rows of one grid, with the first on top.
static inline int case_layers(const struct rollmaze_case *c) {
  return has_layers(&c->puzzle->layout) ? c->numbers[c->puzzle->layout.layers_slot] : 1;
}

static inline void case_set_layers(struct rollmaze_case *c, int layers) {
  if (has_layers(&c->puzzle->layout)) c->numbers[c->puzzle->layout.layers_slot] = layers;
}

// The columns and the rows, as a file gives them.
static inline struct point layer_size(const struct rollmaze_case *c) {
  if (!has_layers(&c->puzzle->layout)) return case_size(c);
  return (struct point){c->grid.width, c->grid.height / case_layers(c)};
}

static inline int case_area(const struct rollmaze_case *c) {
  return c->grid.width * c->grid.height;
}

// Returns the index of the mark at `p`, or NO_MARK.
static inline int case_mark_at(const struct rollmaze_case *c, struct point p) {
  for (int mark = 0; mark < c->puzzle->mark_count; mark++)
    if (same_point(c->marks[mark], p)) return mark;
  return NO_MARK;
}

// For these two, `p` must be on the grid. A packed case holds each mark once at most, so setting
// one leaves floor where it was.
static inline int case_square(const struct rollmaze_case *c, struct point p) {
  if (!is_packed(c)) return c->squares[p.y * c->grid.width + p.x];
  if (!grid_is_open(&c->grid, p)) return c->puzzle->wall;
  int mark = case_mark_at(c, p);
  return mark == NO_MARK ? c->puzzle->floor : c->puzzle->counted[mark];
}
void case_set_square(struct rollmaze_case *c, struct point p, int square);

// How many squares have this value, and the place in reading order of the first from `place` on.
// The second returns the area if there is none.
int case_count(const struct rollmaze_case *c, int square);
int case_find(const struct rollmaze_case *c, int square, int place);

int count_goal_squares(const struct rollmaze_case *c);

// The number that a file has for the field, or the position of its word. It is not for the order
// or the grid. Only case_reset and case_resize set a side.
int case_field(const struct rollmaze_case *c, const struct field *field);
void case_set_field(struct rollmaze_case *c, const struct field *field, int value);

// The square of a location that is a corner or a point.
struct point location_point(const struct rollmaze_case *c, struct location location);
bool location_contains(const struct rollmaze_case *c, struct location location, struct point p);

// Moves `p` to the next square of the location in reading order. Start it at BEFORE_GRID.
#define BEFORE_GRID ((struct point){-1, 0})
bool location_next(const struct rollmaze_case *c, struct location location, struct point *p);

bool case_fits_judge(const struct rollmaze_case *c);
bool case_equals(const struct rollmaze_case *a, const struct rollmaze_case *b);

// These return false when memory runs out. case_reset fills the grid with `square`, which is not a
// mark. case_resize, for a case that is not packed, can keep the first squares in reading order,
// and leaves the rest for the caller to set.
bool case_reset(struct rollmaze_case *c, struct point size, int square);
bool case_resize(struct rollmaze_case *c, struct point size, bool keeps_squares);
bool case_copy(struct rollmaze_case *to, const struct rollmaze_case *from);

// Copies the puzzle and the fields that are not squares or sides.
void case_copy_fields(struct rollmaze_case *to, const struct rollmaze_case *from);

void case_free(struct rollmaze_case *c);
