// Breadth-first search of a leg with a queue of integer states. The `table` engines are built on
// it.
#pragma once

#include "search/engine.h"
#include "search/leg.h"

enum { MAX_MODES = 32, MAX_MOVES = 4, STAY = DIRECTIONS };

// What each move does in each mode. For a given move, no two modes lead to the same one.
struct move_table {
  int mode_count, move_count;
  struct transition {
    uint8_t direction; // or STAY
    uint8_t mode;
  } of[MAX_MODES][MAX_MOVES];
};

struct queue {
  struct solver *solver;
  struct terrain terrain;
  const struct move_table *table;
  bool leaves_trail; // records the move that reached each state, for queue_trace
  uint32_t offsets[MAX_MODES][MAX_MOVES];
};

void queue_init(struct queue *queue, struct solver *solver, struct terrain terrain,
                const struct move_table *table);

// The context is a struct queue.
leg_search queue_search;

// After a search that left a trail, writes the route to `goal` backwards from `end`, as `letters`
// spell the moves. Returns the start that the route began with.
struct leg_start queue_trace(const struct queue *queue, const struct leg *leg, int goal,
                             const char *letters, char *end);
