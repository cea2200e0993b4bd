// The layout of one case in a file: its fields in order, parsed from a puzzle's `.layout`. This one
// list drives the reader, the validator, the writer, the generator and the shrinker.
#pragma once

#include "base/error.h"
#include "model/grid.h"

enum { MAX_FIELDS = 32, MAX_NUMBERS = 16, MAX_POINTS = 4, MAX_ORDER = 8, MAX_HEADER = 8 };
enum { MAX_NAME = 24, MAX_NUMBER = 999999999, MAX_LAYERS = 255, MAX_EMPTY_LINES = 4 };

// Those up to FIELD_COLUMN are written as numbers.
enum field_type {
  FIELD_ROWS,
  FIELD_COLUMNS,
  FIELD_SIDE, // both of those, for a square grid
  FIELD_LAYERS,
  FIELD_NUMBER,
  FIELD_ROW, // of a point
  FIELD_COLUMN,
  FIELD_WORD,
  FIELD_ORDER,
  FIELD_GRID,
};

// A constant, or a side of the grid plus a constant.
struct bound {
  enum { FROM_ZERO, FROM_ROWS, FROM_COLUMNS } base;
  int offset;
};

struct field {
  enum field_type type;
  char name[MAX_NAME];      // as the layout has it, such as "K" or "goal.row"
  int slot;                 // the index of its value among a case's numbers, or points
  struct bound least, most; // for a word, 0 and the position of the last
  const char *words;        // the choices, as in "north|south", within the layout's text
  bool starts_line;
  int empty_lines; // before it
};

// Both ends are included. On a grid that is too small, `least` may be above `most`.
struct interval {
  int least, most;
};

enum grid_style { NO_GRID, LETTER_GRID, SPACED_GRID, NUMBER_GRID };

struct layout {
  struct field fields[MAX_FIELDS]; // only those that are written in the file
  int field_count, number_count;
  // The header is the numbers that a case starts with, as far as they are on one line.
  int header_size;
  enum grid_style grid_style;
  struct point smallest, largest; // the judge's limits on the columns, and the rows of a layer
  struct interval layers;         // 1 to 1 for a plain grid
  int layers_slot;                // the index of their count among a case's numbers, or -1
  int last_empty_lines;           // after the last field
  bool states_rows, states_columns, is_square;
  char points[MAX_POINTS][MAX_NAME];
  int point_count, counts_from;
  char order[MAX_ORDER + 1]; // the letters of the order, if there is one
  int order_length;
};

static inline const struct field *fields_end(const struct layout *layout) {
  return layout->fields + layout->field_count;
}

// The text must outlive the layout. An error's message starts with ".layout".
enum status layout_parse(struct layout *layout, const char *text, int counts_from,
                         struct rollmaze_error *error);

// These return NULL or -1 if there is none of that name.
const struct field *layout_field(const struct layout *layout, const char *name, int nth);
int layout_point(const struct layout *layout, const char *name);

static inline bool has_layers(const struct layout *layout) { return layout->layers_slot >= 0; }

static inline int largest_area(const struct layout *layout) {
  return layout->largest.x * layout->largest.y * layout->layers.most;
}

// Beyond the judge's limits, layers may have as many squares in all as the largest plain grid.
static inline bool is_within_capacity(struct point sides, int layers) {
  return MAX(sides.x, sides.y) <= MAX_SIDE && layers <= MAX_LAYERS &&
         (int64_t)sides.x * sides.y * layers <= MAX_SIDE * MAX_SIDE;
}

// How many empty lines follow a field; for a grid, each of its layers.
static inline int empty_lines_after(const struct layout *layout, const struct field *field) {
  return field + 1 < fields_end(layout) ? field[1].empty_lines : layout->last_empty_lines;
}

static inline bool field_is_side(const struct field *field) { return field->type <= FIELD_SIDE; }
static inline bool field_is_numeral(const struct field *field) { return field->type < FIELD_WORD; }

// Whether the field has a value of its own to choose, which is true of all but the sides, the
// layers, the order and the grid.
static inline bool field_is_variable(const struct field *field) {
  return field->type >= FIELD_NUMBER && field->type <= FIELD_WORD;
}

// The values that the judge allows a field to have in a file, on a grid of this size.
struct interval field_range(const struct layout *layout, const struct field *field,
                            struct point size);

// Squares, moves and words are made of these.
static inline bool is_visible_ascii(uint32_t character) { return character - '!' < 94; }

// A word of a FIELD_WORD. It does not end with a NUL.
struct choice {
  const char *text;
  int length;
};
struct choice field_word(const struct field *field, int position);
