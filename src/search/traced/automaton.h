// A puzzle's rules as a finite automaton, found by tracing them.
//
// Rules that see the board only relative to the walker can be run against a pretend board. Trying
// every answer to each question that a move asks lists all that the move can do from one mode. The
// list is a decision tree: its tests are probes of the board, and its leaves are effects. Tracing
// goes on with each mode that an effect leads to, until there are no new ones.
//
// The automaton is exact because the rules are pure: on a real board they ask the same questions,
// get one of the answers that were tried, and so have the same effect.
//
// Rules may also ask for numbers of the case, here called facts. A mode is traced again only for
// new values of the facts that it asked for itself. So the cube's 720 orders cost six tracings of
// each mode, since a mode asks only which colour comes next.
#pragma once

#include "search/compiled.h"
#include "search/traced/conditions.h"

// A probe reads one plane of the board. In PLANE_SQUARES, the answer is the index of the square in
// the puzzle, or its square_count off the grid. In PLANE_RANKS it is what rm_rank gives. In the
// plane of a corner or a point, it is 1 on that square and 0 elsewhere.
enum { PLANE_SQUARES, PLANE_RANKS, PLANE_CORNERS, PLANE_POINTS = PLANE_CORNERS + 4 };
enum { PLANE_COUNT = PLANE_POINTS + MAX_POINTS, MAX_RANKS = 32 };

static inline struct location location_of_plane(int plane) {
  return plane < PLANE_POINTS ? (struct location){AT_CORNER, plane - PLANE_CORNERS}
                              : (struct location){AT_POINT, plane - PLANE_POINTS};
}

struct probe {
  int plane;
  struct point offset; // from where the move begins
};

struct effect {
  struct point offset; // of where the walker lands
  uint32_t mode;
  int move;
};

// A tree is the index in `code` of its first test, or one of these, or FIRST_EFFECT less the index
// of an effect. A test is the number of answers, the index of its probe, and a tree for each
// answer.
enum {
  TREE_ILLEGAL = -1,
  TREE_FAULT = -2, // the rules went wrong, but perhaps only on a board that no case has
  TREE_GOAL = -3,
  FIRST_EFFECT = -4,
};
enum { TEST_ANSWER_COUNT, TEST_PROBE, TEST_TREES };

struct fact {
  char name[MAX_NAME]; // as for rm_nth_number; or empty, for rm_count of the square `nth`
  int nth;
  int value; // in the current case, or -1 if that has no such number
};

enum { MAX_FACTS = 32, NO_BEHAVIOUR = -1 };

// What the rules do in one mode, in the cases that agree on the facts which they asked for there.
struct behaviour {
  int trees;      // where `code` has a tree for each move, and then one that tests for the goal
  unsigned facts; // a bit for each that was asked for
  int values;     // where `code` has their values
  int first_effect, end_effect;
  int older; // the mode's previous behaviour, or NO_BEHAVIOUR
  struct rule_conditions conditions;
};

struct traced_mode {
  int newest;      // of its behaviours
  int in_use;      // the one for the current case, or the last that could reach the mode; or
                   // NO_BEHAVIOUR
  bool is_current; // the starts of the current case may lead to it
};

struct start {
  struct point at;
  uint32_t mode;
};

// Why rules cannot be traced. The first two need not hold the next time.
enum obstacle {
  NO_OBSTACLE,
  OBSTACLE_NO_MEMORY,
  OUT_OF_RUNS,
  ASKS_FOR_MORE,
  LOOKS_TOO_FAR,
  HAS_OTHER_COSTS,
  HAS_LAYERS,
  FLOODS_WITH_MODES,
  CRASHES,
  NEVER_RETURNS,
  TOO_LARGE
};

// Modes keep their numbers from case to case, until the automaton grows too large and is reset.
struct automaton {
  const struct puzzle *puzzle;
  const rm_puzzle *description; // the puzzle's, in case its memory is used again for another
  enum obstacle obstacle;       // once rules have proved untraceable, they are not tried again

  struct modes modes;
  LIST_OF(struct traced_mode) traced_modes;
  LIST_OF(struct behaviour) behaviours;
  LIST_OF(int) code;
  LIST_OF(struct probe) probes;
  LIST_OF(struct effect) effects;
  struct conditions conditions;
  struct fact facts[MAX_FACTS];
  int fact_count;
  unsigned planes;         // a bit for each that is probed
  int64_t runs, most_runs; // of the rules, for the current case

  // These are of the current case.
  LIST_OF(struct start) starts;
  LIST_OF(uint32_t) current_modes;
  int followed_count; // how many of those have their behaviour
  // These change whenever a behaviour in use does, and whenever its common transitions do.
  uint64_t version, common_version;
};

static inline const struct behaviour *behaviour_in_use(const struct automaton *a, uint32_t mode) {
  return &a->behaviours.items[a->traced_modes.items[mode].in_use];
}

static inline bool automaton_is_of(const struct automaton *a, const struct puzzle *puzzle) {
  return a->puzzle == puzzle && a->description == puzzle->description;
}

// Makes the case of a paused search the current one, with the states of its front as the starts.
// What is not yet known of it is traced, in up to `*runs_left` runs. Start from {0}.
enum obstacle automaton_open(struct automaton *automaton, const struct compiled *search,
                             int64_t *runs_left);
void automaton_free(struct automaton *automaton);

// Adds a behaviour of the mode for the current case, all but its `older` and `conditions`.
enum obstacle trace_mode(struct automaton *automaton, struct rules *rules, uint32_t mode);

// Fills in the `conditions` of a behaviour of `mode`.
enum obstacle derive_conditions(struct automaton *automaton, uint32_t mode, int index);

// Returns -1 for a number that the case does not have.
int fact_value(const struct fact *fact, struct rules *rules);
