// The state of the generator while it makes a case, and the steps that the families share.
//
// A case must be the same with every compiler. C leaves the order of evaluation open, so no
// expression may take two random numbers.
#pragma once

#include "base/random.h"
#include "gen/options.h"
#include "os/memory.h"
#include "search/mistaken.h"

struct gen_state {
  // What to make.
  const struct puzzle *puzzle;
  struct rollmaze_case *c;
  struct grid *terrain; // where walls are laid: in a packed case itself, or else in `plan`
  // The terrain's rows run on from layer to layer. If it is folded, they skip every other layer,
  // and go back and forth, so that a corridor stays in one piece.
  int layers, layer_rows;
  bool is_folded;
  uint64_t seed, number;
  uint64_t ordinal; // how many cases of the same family come before it, within the mix
  struct random random;
  struct size_range sizes; // the largest has room for the marks
  int density;             // or ANY_DENSITY

  // What to make it from.
  struct grid map;
  struct mistake_list *mistakes; // listed when they are first needed

  // This memory is reused from case to case.
  struct solver solver;
  struct mistaken_search search;
  struct rollmaze_case best, example;
  struct grid plan, spare;
  struct buffer scratch;

  // A search that runs out of memory, or finds a fault in the puzzle's rules, sets this.
  struct rollmaze_error error;
};

static inline int size_area(struct point size) { return size.x * size.y; }
static inline int clamp(int value, int low, int high) { return MAX(low, MIN(value, high)); }

// `sides` has 0 for the near side of an axis, and 1 for the far one.
static inline struct point corner_square(struct point size, struct point sides) {
  return (struct point){sides.x * (size.x - 1), sides.y * (size.y - 1)};
}

static inline struct point opposite_square(struct point size, struct point p) {
  return (struct point){size.x - 1 - p.x, size.y - 1 - p.y};
}

static inline struct point gen_board_size(const struct gen_state *gen) {
  return (struct point){gen->terrain->width, gen->terrain->height};
}

static inline bool gen_failed(const struct gen_state *gen) { return gen->error.status; }

// Memory for one step, which need not free it.
static inline void *gen_scratch(struct gen_state *gen, size_t size) {
  return check_allocation(buffer_reserve(&gen->scratch, size, 0));
}

// The pick_ functions choose at random. Their ranges include both `low` and `high`.
struct point pick_point(struct gen_state *gen, struct point low, struct point high);
struct point pick_square(struct gen_state *gen);
struct point pick_corner_sides(struct gen_state *gen); // for corner_square
struct point pick_corner(struct gen_state *gen);
struct point pick_neighbour(struct gen_state *gen, struct point p);

// How many lines at each edge belong to a promised border, and so are no part of the terrain.
static inline int border_width(const struct puzzle *puzzle) {
  return !square_has_role(puzzle, puzzle->floor, MAY_BE_BORDER);
}

// Whether a grid of this size has room for the squares and points that a case must have.
bool has_room(const struct puzzle *puzzle, struct point size);

// Returns the size, grown towards the largest until it has room for the marks.
struct point grow_to_fit_marks(struct gen_state *gen, struct point size);
struct point pick_size(struct gen_state *gen);

// Keeps both sides from `least` to `most`, as far as the sizes allow that are already set.
void narrow_sides(struct gen_state *gen, int least, int most);

// Returns the density that was asked for, or else a random one from `low` to `high`.
int pick_density(struct gen_state *gen, int low, int high);

// Starts the terrain, all floor or all wall, for a case whose layers have this size. Returns false
// if a promised border leaves no room for it.
bool gen_begin_terrain(struct gen_state *gen, struct point size, bool open);

// Gives the case a random order of so many letters.
void shuffle_order(struct gen_state *gen, int length);

// Makes each square a wall with this chance, which may be below 0 or above 100.
void scatter_walls(struct gen_state *gen, int percent);

// Sets the squares from `low` to `high` that lie in the grid.
void fill_box(struct grid *grid, struct point low, struct point high, bool open);

bool gen_is_valid(struct gen_state *gen);

// Of an engine, the generator asks only whether there is a route, so every engine leads to the same
// cases.
bool gen_is_solvable(struct gen_state *gen);

// Returns mistaken_answer for the case, and leaves the rest of what was found in gen->search.
int64_t gen_search(struct gen_state *gen, const struct mistake *mistake,
                   struct mistake_options options);

// The same by the true rules. With a `most_states` of 0, only memory limits it.
int64_t gen_search_rightly(struct gen_state *gen, int most_states);

// Moves `p` to the first open square at or after it in reading order, wrapping round at the end.
// Returns false if there is none.
bool find_open_square(const struct grid *grid, struct point *p);

// Reads the first case of a text that the puzzle holds, such as an example. Returns false if it
// has none.
bool read_stored_case(const struct puzzle *puzzle, const char *text, struct rollmaze_case *c);

void gen_state_free(struct gen_state *gen);
