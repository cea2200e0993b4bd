// What a kernel (kernel.h) shares with the code that drives it (compiled.h).
//
// A kernel's headers are compiled into users' puzzle files. So every name in them starts with rm_,
// and they include nothing that such a file has not asked for.
#pragma once

#include "rollmaze_puzzle.h"

enum { RM_MAX_MODES = 1 << 20, RM_MAX_MOVES = 64, RM_MAX_MOVE_COST = 1000000, RM_BUCKETS = 64 };

// A state in the queue, and how it was reached.
struct rm_entry {
  unsigned place;
  unsigned mode_and_move; // mode << 8 | move
  unsigned parent;        // the index of an entry, or 0 for a start
};

// The numbers of one name, or the place of its point. A table of them is probed from rm_name_hash
// on, and is so long that it always ends with an empty one.
enum { RM_NAME_BYTES = 24, RM_NAME_HASHES = 16, RM_NAME_SLOTS = 56, RM_NAME_VALUES = 16 };
struct rm_name {
  char text[RM_NAME_BYTES];
  unsigned count; // of its values; 0 if it is empty
  int values[RM_NAME_VALUES];
};

static inline size_t rm_name_hash(const char *name, size_t length) {
  return (length + (unsigned char)name[0] + (unsigned char)name[length / 2]) % RM_NAME_HASHES;
}

// The case, with a margin of RM_OUTSIDE round each layer, so that a look which goes no further than
// that needs no test. A place is an index in `squares`, and 0 is the first square.
enum { RM_MARGIN = 4, RM_INVERSE_BITS = 40 };
struct rm_board {
  const short *squares;
  const int *notes;               // in reading order; NULL if there is no .prepare
  unsigned width, height, layers; // the height of one
  ptrdiff_t pitch, layer_pitch, size;
  unsigned long long inverse; // of the pitch, rounded up, in units of 2^-RM_INVERSE_BITS
};

struct rm_position {
  unsigned x, y, layer;
};

// The product is exact, since a place times the pitch is less than 2^RM_INVERSE_BITS.
static inline struct rm_position rm_position_of(const struct rm_board *padded, ptrdiff_t place) {
  const unsigned row = (unsigned)((unsigned long long)place * padded->inverse >> RM_INVERSE_BITS);
  const unsigned layer = padded->layers > 1 ? row / (padded->height + RM_MARGIN) : 0;
  return (struct rm_position){(unsigned)(place - row * padded->pitch),
                              row - layer * (padded->height + RM_MARGIN), layer};
}

// That of a place on the grid, in reading order.
static inline unsigned rm_index_of(const struct rm_board *padded, unsigned place) {
  const struct rm_position at = rm_position_of(padded, place);
  return place - (at.layer * (padded->height + (unsigned)padded->pitch) + at.y) * RM_MARGIN;
}

// A slanting front crosses a table of numbers in too many rows at once for the processor to
// foresee. A prefetch of any address is harmless.
static inline void rm_prefetch_beside(const void *number) {
  __builtin_prefetch((const char *)number + 64, 0, 2);
  __builtin_prefetch((const char *)number - 64, 0, 2);
}

// A stack that always has room at its `top`.
struct rm_bucket {
  struct rm_entry *top, *end, *bottom;
};

struct rm_search;

// What a kernel leaves to its driver. If one of them fails, it does not return.
struct rm_services {
  // The rules have done something that they must not.
  __attribute__((noreturn)) void (*give_up)(struct rm_search *search);
  void *(*add_plane)(struct rm_search *search, unsigned mode);
  unsigned (*number_mode)(struct rm_search *search, const int carried[RM_MAX_CARRIED]);
  // Keeps an entry that is too dear for any bucket yet.
  void (*defer)(struct rm_search *search, struct rm_entry entry, unsigned cost);
  void (*enlarge)(struct rm_search *search, struct rm_bucket *bucket);
  int (*count)(struct rm_search *search, int square);
  int (*rank)(struct rm_search *search, int square, unsigned index); // in reading order
  unsigned (*index_of)(struct rm_search *search, int square, int nth);
  void (*flood)(struct rm_search *search, int source, int barrier, int *notes, int *spare);
};

struct rm_search {
  const struct rm_services *services;
  const rm_puzzle *description;
  struct rm_board board;
  ptrdiff_t goal_place;                  // or -1 if the goal is some squares
  bool goal_squares[RM_SQUARE(-99) + 1]; // by value
  long long most_looks;                  // in one call of the rules
  int move_count, carried_count;
  unsigned dense_modes; // as rm_dense_modes gives it
  bool has_layers;
  volatile bool *has_progressed; // set for each state, to show that no rule is stuck

  // Each mode that has been reached has a plane, with a cell for each place. In the breadth-first
  // search that is a bool, true until the state is reached. In the other it is the least known
  // cost. In the margins it is 0.
  void **planes;
  const int (*modes)[RM_MAX_CARRIED]; // what each mode carries, unless they are dense

  struct rm_entry *entries; // from 1
  unsigned cost, most_cost; // of the entries that are being expanded; and of any that may be
  unsigned goal, goal_cost; // the entry at which the search has ended, or a flood's latest goal
  unsigned goal_count;
  bool *reached_goals; // for each place, in a flood that has several modes

  // The breadth-first search expands `head` next, and pauses once `tail` is past `limit`. The
  // entries from `layer_end` on cost 1 more.
  unsigned head, layer_end, tail, limit;

  // The other search has a bucket for each cost, modulo RM_BUCKETS. It pauses before it comes to
  // `deferred_cost`. If it keeps entries, it adds each that it expands at `tail`.
  struct rm_bucket buckets[RM_BUCKETS];
  unsigned deferred_cost;
  unsigned long long used_buckets; // a bit for each that may not be empty
  // A bit for each move that has cost nothing, and for each that the entries from `head` on may
  // have yet to make.
  unsigned long long free_moves, late_moves;
  bool keeps_entries; // as the parents of a route; otherwise they are dropped
  bool has_dropped;   // a route for being dearer than `most_cost`

  struct rm_name numbers[RM_NAME_SLOTS], points[RM_NAME_SLOTS];
};

enum rm_outcome { RM_FOUND, RM_PAUSED, RM_NEEDS_BUCKETS };

struct rm_kernel {
  enum rm_outcome (*search_by_queue)(struct rm_search *search);
  enum rm_outcome (*search_by_buckets)(struct rm_search *search);
  void (*prepare)(struct rm_search *search, int *notes, int *spare);
};

// How many sets of values the ranges of `.carries` allow, or 0 for more than RM_MAX_MODES. In the
// first case modes are dense: a mode's digits are the carried numbers, with the first the lowest.
static inline unsigned rm_dense_modes(const rm_puzzle *description) {
  unsigned long long count = 1;
  bool is_listed = true;
#pragma GCC unroll 8
  for (int i = 0; i < RM_MAX_CARRIED; i++) {
    is_listed = is_listed && description->carries[i].name;
    if (is_listed && count <= RM_MAX_MODES) count *= (unsigned)description->carries[i].count;
  }
  return count <= RM_MAX_MODES ? (unsigned)count : 0;
}
