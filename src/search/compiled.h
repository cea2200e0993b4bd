// Drives a puzzle's kernel (kernel.h): it sets the case up, finds memory, and writes the route.
//
// A search is breadth-first until it meets a move that does not cost 1. Then it starts again with
// buckets, and a heap for the moves that are too dear for those. A breadth-first search can pause
// between two layers, so that the traced wave can take its front over.
#pragma once

#include <setjmp.h>

#include "search/dijkstra.h"
#include "search/kernel/data.h"

enum { MAX_SEARCH_MIB = 1024 };

// Besides what dijkstra.h lists. Here SEARCH_GAVE_UP stands for any fault in the rules, and for
// passing a limit on memory or cost.
enum { SEARCH_PAUSED = -5 };

struct plane {
  unsigned mode;
  struct buffer block; // the nth of those that hold the planes, which are fewer
};

// Initialise it with {0}. It keeps its memory from case to case.
struct compiled {
  struct rm_search search; // first, so that a service can find the rest
  struct rules *rules;
  const struct rm_kernel *kernel;
  bool uses_buckets, is_board_ready;
  uint64_t dropped_entries; // from the front of the queue, to make room

  size_t mode_capacity, entry_count; // the second has those that the buckets have grown by
  struct buffer entry_memory, bucket_memory[RM_BUCKETS];
  LIST_OF(struct plane) planes; // the first `plane_count` are in use
  int plane_count;
  size_t plane_bytes;
  struct modes modes;
  struct frontier deferred;
  LIST_OF(struct rm_entry) deferred_entries;
  struct buffer squares, reached_goals;
  uint64_t used_numbers, used_points; // a bit for each slot of those tables
  struct watch unread_watch;          // stands in where the puzzle has none
  jmp_buf escape;
};

// Puts the starts of the rules' case in the queue. Returns SEARCH_PAUSED unless it fails.
int64_t compiled_start(struct compiled *compiled, struct rules *rules, bool wants_path);

// Goes on to the end, or pauses at the first layer after `states` states have been reached in all.
int64_t compiled_run(struct compiled *compiled, uint64_t states);
static inline uint64_t compiled_states(const struct compiled *compiled) {
  return compiled->dropped_entries + compiled->search.tail;
}

// The front of a paused search, unless it `uses_buckets`. All its states cost
// `search.cost`.
static inline int front_size(const struct compiled *compiled) {
  return (int)(compiled->search.tail - compiled->search.head);
}
struct state front_state(const struct compiled *compiled, int index);

// For a wave that hands its work back, where no route is wanted. The first drops the front, and
// goes so many layers on. The second marks states as reached, and may add the new ones to the
// front. It returns SEARCH_PAUSED unless it fails.
void compiled_skip(struct compiled *compiled, int layers);
int64_t compiled_reach(struct compiled *compiled, const int carried[RM_MAX_CARRIED],
                       const struct point *squares, int count, bool is_front);

// Makes a state of the front the one at which the search has ended.
static inline void compiled_end_at(struct compiled *compiled, int index) {
  compiled->search.goal = compiled->search.head + (unsigned)index;
}

// Completes the route. `path` holds its moves after the state at which the search ended, last
// first.
void compiled_write_path(const struct compiled *compiled, struct text *path);

void compiled_free(struct compiled *compiled);
