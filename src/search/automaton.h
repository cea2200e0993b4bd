// A puzzle's rules as a finite automaton, found by tracing them.
//
// Rules that see the board only relative to the walker can be run against a pretend board. Trying
// every answer to each question that a move asks lists all that the move can do from one mode. The
// list is a decision tree: its tests are probes of the board, and its leaves are effects. Tracing
// goes on with each mode that an effect leads to, until there are no new ones.
//
// The automaton is exact because the rules are pure: on a real board they ask the same questions,
// get one of the answers that were tried, and so have the same effect.
#pragma once

#include "model/rules.h"
#include "search/modes.h"

// A probe reads one plane of the board. In PLANE_SQUARES, the answer is the index of the square in
// the puzzle, or its square_count off the grid. In PLANE_RANKS it is what rm_rank gives. In the
// plane of a corner or a point, it is 1 on that square and 0 elsewhere.
enum { PLANE_SQUARES, PLANE_RANKS, PLANE_CORNERS, PLANE_POINTS = PLANE_CORNERS + 4 };
enum { PLANE_COUNT = PLANE_POINTS + MAX_POINTS };

struct probe {
  int plane;
  struct point offset; // from where the move begins
};

struct effect {
  int probe; // its offset is where the walker lands
  uint32_t mode;
  int cost;
};

// A tree is the index in `code` of its first test, or one of these, or FIRST_EFFECT less the index
// of an effect. A test is the index of its probe, followed by a tree for each answer.
enum {
  TREE_ILLEGAL = -1,
  TREE_FAULT = -2, // the rules went wrong, but perhaps only on a board that no case has
  TREE_GOAL = -3,
  FIRST_EFFECT = -4,
};

// A number of the case that the rules asked for. The automaton holds for the cases that share them.
struct fact {
  char name[MAX_NAME]; // as for rm_nth_number; or empty, for rm_count of the square `nth`
  int nth, value;
};

enum { MAX_FACTS = 32 };

struct automaton {
  struct modes modes;
  uint32_t traced_count; // the modes before this one have their trees
  struct buffer trees; // for each mode: a tree for each move, and then one that tests for the goal
  struct buffer code, probes, effects;
  int code_size, probe_count, effect_count;

  struct fact facts[MAX_FACTS];
  int fact_count;
  int reach;           // the furthest that a probe looks, along either axis
  unsigned planes;     // a bit for each that is probed
  bool has_other_cost; // than 1
  int64_t runs;        // of the rules, spent on it so far
};

// Why rules cannot be traced.
enum obstacle { NO_OBSTACLE, OBSTACLE_NO_MEMORY, ASKS_FOR_MORE, LOOKS_TOO_FAR, TOO_LARGE };

// Traces the modes that have been added to `automaton->modes`, and all that they lead to. The rules
// are open on a case that the automaton holds for. After an obstacle, it can only be freed.
enum obstacle automaton_trace(struct automaton *automaton, struct rules *rules);

// Returns -1 for a number that the case does not have.
int fact_value(const struct fact *fact, struct rules *rules);

size_t automaton_bytes(const struct automaton *automaton);
void automaton_free(struct automaton *automaton);

// ---- The automata that a solver keeps ----

struct automata;

// Gives the automaton that holds for the case of `rules`, with the mode of each start traced. The
// cache is made on first use, and its size is bounded.
enum obstacle automata_find(struct automata **cache, struct rules *rules, struct automaton **found);
void automata_free(struct automata *cache);
