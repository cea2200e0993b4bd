// Applies a puzzle's rules to a case. This is the other side of rollmaze_puzzle.h: it calls the
// puzzle's functions, answers their questions about the board, and checks what they do.
#pragma once

#include "base/buffer.h"
#include "model/case.h"
#include "model/watch.h"

enum { MAX_MOVE_COST = 1000000, MAX_NAMED_RULES = 32, NO_HEADING = -1 };

// The walker at one moment. States are equal when their bytes are.
struct state {
  int carried[RM_MAX_CARRIED]; // first, so that copying it alone moves the same words as the whole
  struct point at;
};

// Until a move has made `jumps` more jumps, every square but the two that are `seen` looks like
// floor to it.
struct blindness {
  int jumps;
  struct point seen[2];
  bool saw_outside;
};

// How the rules are changed for a mistake, and what they are seen to do meanwhile.
struct overrides {
  const char *ignored_rule;             // or NULL
  bool has_ignored;                     // set whenever that rule is broken
  const struct rm_mistake *own_mistake; // or NULL
  struct blindness blindness;
  bool wraps_east, wraps_west; // whether the rows follow each other, as in a flat array
  // A carried number that leaves its range is brought back, and a move without end is illegal.
  bool is_lenient;

  struct grid *looked_at;             // if not NULL, each square that is looked at is opened in it
  const char *rules[MAX_NAMED_RULES]; // the names that have been given to rm_breaks
  int rule_count;
};

// Initialise it with {0}. It keeps its memory from case to case.
//
// A fault in the puzzle's own code, or a lack of memory, sets `error` until the next rules_open.
// From then on no move is legal and no state is a goal, so a caller can check once, at its end.
struct rules {
  const struct rollmaze_case *c;
  int layer_rows;
  const char *broken_rule; // the named rule that the latest call found broken, or NULL
  struct point refused_at; // where the latest illegal move had got to, perhaps off the grid
  struct rollmaze_error error;
  const struct rm_calls *calls;
  struct watch *watch;         // or NULL
  struct rm_mistake hooks;     // the functions in force: the puzzle's, or those of its own mistake
  struct overrides *overrides; // or NULL

  // These are worked out when the rules first ask for them.
  bool has_like_squares, has_notes;
  struct like_squares {
    int count, first; // `first` is where `positions` lists them, in reading order
  } like_squares[MAX_SQUARE + 1];
  struct buffer positions;
  int position_count;
  struct buffer notes;
};

// Call it again whenever the case has changed. The case must be valid but for its promises.
void rules_open(struct rules *rules, const struct rollmaze_case *c);
void rules_free(struct rules *rules);

// Overrides the rules until the next rules_open. `overrides` may be changed between calls, but for
// its `own_mistake`.
void rules_override(struct rules *rules, struct overrides *overrides);

// Sets the walker up on a square. Returns the cost of starting there, or RM_ILLEGAL.
int rules_begin(struct rules *rules, struct point square, struct state *state);

// Finds the next start after `square`, which begins as BEFORE_GRID. Returns its cost, or RM_ILLEGAL
// when there are no more.
int rules_next_start(struct rules *rules, struct point *square, struct state *state);

// Makes a move, on a route that has cost `spent` so far. Returns the cost of the move, or
// RM_ILLEGAL with the state unchanged. The second takes a letter of a route, which may be no move.
int rules_step(struct rules *rules, struct state *state, int move, int spent);
int rules_follow(struct rules *rules, struct state *state, char letter, int spent);
bool rules_is_goal(struct rules *rules, const struct state *state, int spent);

// The text is the puzzle's own, and may hold any bytes. The glyph is visible ASCII, and the colour
// is NULL or has only small letters.
struct rm_label rules_label(struct rules *rules, const struct state *state, int spent);

// What the puzzle's `.broken_promise` says of the case, or NULL.
const char *rules_broken_promise(struct rules *rules);

// What rm_count and rm_nth_number give. The second returns false if there is no such number.
int rules_count(struct rules *rules, int square);
bool case_number_named(const struct rollmaze_case *c, const char *name, int nth, int *number);

// The places of the squares of this value, which must be one of the puzzle's, in reading order; and
// the position of one in that list. They return NULL and -1 when memory runs out.
const int *rules_places(struct rules *rules, int square);
int rules_rank(struct rules *rules, int square, int place);

// Makes the notes, and as many spare numbers after them, for a caller that then runs `.prepare`.
// Returns NULL when memory runs out.
int *rules_blank_notes(struct rules *rules);

// Answers rm_flood. Returns false if the arrays are not those.
bool rules_flood(struct rules *rules, int source, int barrier, int *notes, int *spare);

// How often one call of the rules may look at a square, which is the whole grid several times over.
// A function that runs once for a case may look WHOLE_CASE_LOOKS times as often.
enum { WHOLE_CASE_LOOKS = 1024 };
static inline int64_t most_looks(const struct rollmaze_case *c) {
  return 16 * (int64_t)case_area(c) + 4096;
}

// The index of a carried number that is outside its range, or -1.
int carried_out_of_range(const struct puzzle *puzzle, const int carried[RM_MAX_CARRIED]);

// The most that a route may cost.
static inline int cost_limit(const struct puzzle *puzzle) {
  return puzzle->description->most_cost ? puzzle->description->most_cost : INT32_MAX;
}

// Replays a route, a letter a move, from each start. Returns the least cost at which all its moves
// are legal and it ends on a goal, or ROLLMAZE_UNREACHABLE. Unless `start` is NULL, it is set to
// the square on which that route began.
int64_t rules_replay(struct rules *rules, const char *path, struct point *start);

// Whether an engine's route bears its answer out. That of a flood leads to a goal which is reached
// last, and is empty if none is.
bool rules_confirm(struct rules *rules, const char *path, int64_t answer);

// The answer of a puzzle that floods, once a search from at least one start has reached all it can.
int64_t flood_answer(const struct rollmaze_case *c, int goals_reached, int64_t greatest_cost);

// As rules_replay and rules_confirm, for a caller that has no rules open.
int64_t path_cost(const struct rollmaze_case *c, const char *path);
bool path_bears_out(const struct rollmaze_case *c, const char *path, int64_t answer);
