// A puzzle as the rest of rollmaze sees it: its public description (rollmaze_puzzle.h), checked and
// turned into tables. No other code asks which puzzle it has.
#pragma once

#include "model/answer.h"
#include "model/layout.h"
#include "rollmaze_puzzle.h"

// A square is known by its value: a letter, or RM_SQUARE of its number in a number-grid.
enum { LEAST_GRID_NUMBER = -99, MOST_GRID_NUMBER = 1000 };
enum { MAX_SQUARE = RM_SQUARE(LEAST_GRID_NUMBER), NO_SQUARE = -1 };
enum { MAX_MARKS = 8, MAX_COUNTED = 64, MAX_PUZZLE_MOVES = 64, MAX_AS_IF = 180 };

// The parts that the description lets a square play.
enum square_role {
  IS_START = 1,
  IS_GOAL = 2,
  MAY_BE_BORDER = 4,
  MAY_BE_UNDER_START = 8,
  MAY_BE_UNDER_GOAL = 16,
};

struct square {
  int16_t value;
  uint8_t kind;   // its index in the description's `.squares`
  uint8_t roles;  // a set of enum square_role
  int8_t counter; // its index in `counted` if the number of such squares is limited, else -1
};

// Where a start or a goal is.
struct location {
  enum location_type { NOWHERE, AT_SQUARES, AT_CORNER, AT_POINT } type;
  int index; // a square_role; a corner, with 1 for the right and 2 for the bottom; or a point
};

enum { CORNER_COUNT = 4 };
extern const char *const corner_names[CORNER_COUNT];

struct move {
  char letter;
  char name[MAX_NAME]; // may be empty
};

struct rollmaze_case;

// What a puzzle may have beyond its description.
struct extras {
  // The engines in order of preference. The reference comes last, followed by NULL.
  const struct engine *const *engines;
  // Optional. The search that has been compiled together with the rules (search/kernel.h).
  const struct rm_kernel *kernel;
  // Optional. It makes the call, and returns false if the puzzle's code crashes in it.
  bool (*survives)(void (*call)(void *context), void *context);

  // Cases are packed (see case.h), which tuned engines and the reader's fast path need. The puzzle
  // must have a floor, a wall and then only squares that stand once, the start first.
  bool is_packed;
  bool ignores_case;     // a tolerant reader takes capitals for small letters
  bool others_are_floor; // it takes an unknown letter for floor, with a warning
  const char
      *signature; // a file of no named puzzle is of this one if its first grid has such a letter

  // Optional. Called after the grid has been mirrored east to west, it makes any other change that
  // the case needs to keep its answer.
  void (*mirror)(struct rollmaze_case *c);
  // Optional. It does the same after the grid's rows and columns have been exchanged.
  void (*transpose)(struct rollmaze_case *c);
  // Optional. Cases that are too rare for chance to find, as input text, followed by NULL. The
  // generator makes variations of them.
  const char *const *hard_cases;
};

struct puzzle {
  const char *name, *title;
  const rm_puzzle *description;
  const char *file; // as the user named it, or NULL if the puzzle is built in
  uint64_t digest;  // of that file and the headers beside it that it includes
  // Optional: gives the calling thread's watch (model/watch.h), for a case of so many squares.
  struct watch *(*watch)(int area);
  struct extras extras;

  struct answer_template answer, no_answer, between_answers;
  struct answer_template route_item; // if `prints_route`
  bool prints_route;
  int most_cases; // in one file; 0 for no limit

  int floor, wall;              // the wall may be NO_SQUARE
  int16_t counted[MAX_COUNTED]; // the squares of which a grid has a limited number
  int counted_count, square_count;
  int needed_squares; // how many counted squares every grid must have
  int mark_count;     // if cases are packed, all the counted squares are marks; otherwise none is
  bool has_digit_squares; // so a row cannot be told from a line of numbers by its look
  bool has_long_squares;  // numbers that are not one digit

  struct location start, goal;
  int move_count, carried_count, own_mistake_count;
  int least_carried[RM_MAX_CARRIED], most_carried[RM_MAX_CARRIED];
  char move_letters[MAX_PUZZLE_MOVES + 1];
  struct move moves[MAX_PUZZLE_MOVES];

  struct layout layout;
  struct square squares[MAX_SQUARE + 1];  // in the order of the description
  int16_t square_indices[MAX_SQUARE + 1]; // by value: one more than the index in `squares`, or 0
};

// Checks the description, which must outlive the puzzle. An error's message starts with the field
// at fault, as in ".layout: ...". The examples are not checked here.
enum status puzzle_init(struct puzzle *puzzle, const rm_puzzle *description,
                        const struct extras *extras, struct rollmaze_error *error);

// Returns NULL if the puzzle has no square of that value.
static inline const struct square *puzzle_square(const struct puzzle *puzzle, int value) {
  int index = (unsigned)value <= MAX_SQUARE ? puzzle->square_indices[value] : 0;
  return index ? &puzzle->squares[index - 1] : NULL;
}

// The value must be one of the puzzle's squares.
static inline const struct rm_squares *square_kind(const struct puzzle *puzzle, int value) {
  return &puzzle->description->squares[puzzle->squares[puzzle->square_indices[value] - 1].kind];
}

static inline bool square_has_role(const struct puzzle *puzzle, int value, enum square_role role) {
  return puzzle->squares[puzzle->square_indices[value] - 1].roles & role;
}

// A square as a message shows it: a letter in quotes, or a number.
struct square_name {
  char text[16];
};
struct square_name square_name(const struct puzzle *puzzle, int value);

// Whether it has the form of a CSS colour name.
bool is_colour_name(const char *text);

// A corner or a point of the layout. Its type is NOWHERE if there is none of that name.
struct location location_named(const struct puzzle *puzzle, const char *name);

static inline int order_length(const struct puzzle *puzzle) { return puzzle->layout.order_length; }
static inline bool promises_route(const struct puzzle *p) { return !p->description->no_answer; }

// Whether the search goes on through the goals, to all the squares that it can reach.
static inline bool floods(const struct puzzle *p) {
  return p->description->objective != RM_LEAST_COST;
}

// Writes the judge's text for the `number`th case of a file, with whatever separates it from the
// case before, but no route. It returns the end. `out` must have room for MAX_ANSWER_BYTES.
static inline char *put_answer(char *out, const struct puzzle *puzzle, uint64_t number,
                               int64_t cost) {
  if (number > 1) out = put_template(out, &puzzle->between_answers, number, 0);
  return put_template(out, cost < 0 ? &puzzle->no_answer : &puzzle->answer, number, cost);
}

// An answer may add to the cost, for instance to count the squares of a route and not its moves.
static inline int64_t printed_cost(const struct puzzle *puzzle, int64_t cost) {
  for (int i = 0; i < puzzle->answer.part_count; i++)
    if (puzzle->answer.parts[i].placeholder == COST_NUMBER)
      return cost + puzzle->answer.parts[i].added;
  return cost;
}
