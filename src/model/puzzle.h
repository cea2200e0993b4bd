// The descriptor of a puzzle. Nothing outside a puzzle's folder knows more of it than this.
#pragma once

#include "model/case.h"
#include "rollmaze.h"

enum { MAX_ANSWER_BYTES = 96, NO_HEADING = -1 };

struct mark {
  char letter;
  const char *name;   // as in "the red square"
  const char *colour; // a CSS colour name, or NULL
};

// The state of the walker (the cube, say, or the rider) at one moment. States are equal when their
// bytes are.
struct state {
  struct point at;
  char carried[8]; // only the puzzle knows what these bytes mean
};

// How a state is shown in a picture.
struct label {
  const char *colour; // a CSS colour name
  char glyph;         // a letter that stands for the colour
  int heading;        // an enum direction, or NO_HEADING
  char text[48];
};

struct puzzle {
  const char *name, *title;

  // The format.
  char floor, wall;
  struct mark marks[MAX_MARKS]; // the first is the start; each stands once in a grid
  int mark_count;
  bool height_first;     // in the header
  bool has_order;        // a line after the grid names every mark but the start
  bool others_are_floor; // if not, an unknown letter is refused
  const char *signature; // a first grid with any of these letters is of this puzzle
  int judge_side;
  // Writes the judge's text for the `number`th case of a file, including whatever separates it from
  // the case before, and returns the end of the text.
  char *(*put_answer)(char *out, uint64_t number, int64_t steps);

  // The rules, as plainly as they can be put. The reference engine is a search over them.
  const char *moves; // a letter for each
  struct state (*start)(const struct rollmaze_case *c);
  bool (*step)(const struct rollmaze_case *c, struct state *state, char move); // false if illegal
  bool (*is_finished)(const struct rollmaze_case *c, const struct state *state);
  struct label (*label)(const struct state *state);

  // The engines in order of preference. The reference comes last, followed by NULL.
  const struct engine *const *engines;

  // Optional. Called after the grid has been mirrored east to west, it makes any other change that
  // the case needs to keep its answer. A puzzle without it claims no such symmetry.
  void (*mirror)(struct rollmaze_case *c);
  // Optional. It does the same after the grid's rows and columns have been exchanged.
  void (*transpose)(struct rollmaze_case *c);
  // Optional. Cases that are too rare for chance to find, as input text, followed by NULL. The
  // generator makes variations of them, so a released list must never change.
  const char *const *hard_cases;
};

static inline int order_length(const struct puzzle *puzzle) {
  return puzzle->has_order ? puzzle->mark_count - 1 : 0;
}

// Whether every move of `path` is legal and the last one finishes the puzzle.
bool path_solves(const struct rollmaze_case *c, const char *path);
