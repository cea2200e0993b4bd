// The wave on a grid that fits one 64-bit word: a breadth-first search of a leg.
//
// It is fast because the word is the grid's own, line breaks and all, so there is nothing to pack,
// and a vector holds it for four modes at once. There is no visited set. The vectors hold exactly
// L(t), the states that the vehicle can be in at time t, so arrivals are exact.
//
// Stopping rule: once both starts have been put in, stop when L(t + 4) is a subset of L(t). By rule
// 1 of layer.h, each later layer is then a subset of the one 4 before it, and so has no new goal.
//
// Invariant, from two layers after the last start: L(t) is a subset of L(t + 2). By then every
// state was entered from an open square, so rule 3 applies. (One layer after a start on a closed
// square, a state may have nowhere to go.) Layers cannot grow for ever, so the search ends.
//
// A puzzle defines the macros WORD_QUADS and WORD_LAYER_USES_COLOUR, includes this header, and then
// defines lane_for and word_layer.
#pragma once

#if !defined WORD_QUADS || !defined WORD_LAYER_USES_COLOUR
#error "Define WORD_QUADS and WORD_LAYER_USES_COLOUR before including tuned/word_bfs.h."
#endif

#include "base/invariant.h"
#include "tuned/bitboard/quad.h"
#include "tuned/route.h"

struct word_grid {
  uint64_t open, pitch;
};

// Which lane holds a mode, counting through all the quads.
ALWAYS_INLINE int lane_for(int mode);

// Advances a layer whose time has the parity `colour`. Lanes 0 and 1 of `entered` get the squares
// that are entered in each goal, open or not.
ALWAYS_INLINE void word_layer(struct quad quads[WORD_QUADS], struct word_grid grid, int colour,
                              struct quad *entered);

ALWAYS_INLINE uint64_t word_index(struct word_grid grid, struct point p) {
  return (uint64_t)p.y * grid.pitch + (uint64_t)p.x;
}

ALWAYS_INLINE struct word_grid word_grid_of(struct terrain terrain) {
  struct word_grid grid = {terrain.grid->open[0], grid_pitch(terrain.grid)};
  for (int i = 0; i < terrain.closed_count; i++)
    grid.open &= ~(UINT64_C(1) << word_index(grid, terrain.closed[i]));
  return grid;
}

ALWAYS_INLINE void put_in_word(struct quad quads[WORD_QUADS], int mode, uint64_t square) {
  const struct quad numbers = {{0, 1, 2, 3}};
  UNROLLED
  for (uint64_t i = 0; i < WORD_QUADS; i++)
    quads[i].lanes |= (four_words)(numbers.lanes + 4 * i == (uint64_t)lane_for(mode)) & square;
}

// Whether `layer` has a state that `other` lacks.
ALWAYS_INLINE bool has_state_outside(const struct quad layer[WORD_QUADS],
                                     const struct quad other[WORD_QUADS]) {
  struct quad outside = {0};
  UNROLLED
  for (int i = 0; i < WORD_QUADS; i++) outside.lanes |= layer[i].lanes & ~other[i].lanes;
  return outside.lanes[0] | outside.lanes[1] | outside.lanes[2] | outside.lanes[3];
}

// Checks the stopping rule: two more layers must find no new state.
static inline bool has_stopped_growing(const struct quad layer[WORD_QUADS], struct word_grid grid,
                                       int colour) {
  struct quad later[WORD_QUADS], entered;
  memcpy(later, layer, sizeof later);
  word_layer(later, grid, colour, &entered);
  word_layer(later, grid, !colour, &entered);
  return !has_state_outside(later, layer);
}

// For routes, the search keeps every layer.
struct word_trail {
  struct word_grid grid;
  struct routes *routes;
  int first_time;
  struct quad (*layers)[WORD_QUADS];
};

// Makes room for the layers before `end`, and keeps those before `time`.
ALWAYS_INLINE bool extend_word_trail(struct word_trail *trail, int time, int end) {
  size_t size = sizeof *trail->layers;
  trail->layers =
      buffer_reserve(&trail->routes->solver->trail, (size_t)(end - trail->first_time) * size,
                     (size_t)(time - trail->first_time) * size);
  return trail->layers != NULL;
}

// These searches are so short that a mispredicted branch costs more than a layer. So instead of
// testing for an arrival, this counts the layers since each goal was reached, and branches only
// once in a round. `trail` is NULL unless routes are wanted. False when memory runs out.
ALWAYS_INLINE bool word_bfs_from(struct word_grid grid, struct leg *leg, int colour,
                                 struct word_trail *trail) {
  enum { ROUND = 4 };
  uint64_t first_square = UINT64_C(1) << word_index(grid, leg->from);
  uint64_t target = word_index(grid, leg->to);
  struct quad quads[WORD_QUADS] = {0}, reached = {0}, layers_since = {0};
  int time = leg->early.time, last_start = leg->late.time == NEVER ? time : leg->late.time;
  put_in_word(quads, leg->early.mode, first_square);
  for (bool goes_on = true; goes_on;) {
    if (trail && !extend_word_trail(trail, time, time + ROUND)) return false;
    struct quad before[WORD_QUADS], entered;
    UNROLLED
    for (int i = 0; i < WORD_QUADS; i++) before[i] = quads[i];
    UNROLLED
    for (int layer = 0; layer < ROUND; layer++, time++) {
      if (layer % 2 == 0 && leg->needs_both_goals | (leg->late.time != NEVER))
        put_in_word(quads, leg->late.mode, time == leg->late.time ? first_square : 0);
      UNROLLED
      for (int i = 0; i < WORD_QUADS; i++)
        if (trail) trail->layers[time - leg->early.time][i] = quads[i];
      word_layer(quads, grid, colour ^ layer % 2, &entered);
      reached.lanes |= entered.lanes;
      layers_since.lanes += reached.lanes >> target & 1;
    }
    INVARIANT(time - ROUND < last_start + 2 || !has_state_outside(before, quads));
    bool has_grown = has_state_outside(quads, before);
    int goals = (layers_since.lanes[0] != 0) + (layers_since.lanes[1] != 0);
    goes_on = (goals <= leg->needs_both_goals) & (has_grown | (time <= last_start));
    INVARIANT(goes_on || goals > leg->needs_both_goals || has_stopped_growing(quads, grid, colour));
  }
  UNROLLED
  for (int goal = 0; goal < GOALS; goal++)
    leg->arrivals[goal] =
        layers_since.lanes[goal] ? time + 1 - (int)layers_since.lanes[goal] : NEVER;
  return true;
}

// Each colour has its own copy of the search, and the choice between them cannot be predicted.
ALWAYS_INLINE bool search_word(struct word_grid grid, struct leg *leg, struct word_trail *trail) {
  return WORD_LAYER_USES_COLOUR && leg->early.time % 2 ? word_bfs_from(grid, leg, 1, trail)
                                                       : word_bfs_from(grid, leg, 0, trail);
}

// A leg_search whose context is a struct word_grid.
ALWAYS_INLINE bool word_bfs(void *context, struct leg *leg) {
  return search_word(*(struct word_grid *)context, leg, NULL);
}

// A square beyond the east or west edge is a line break, where no state ever is.
ALWAYS_INLINE bool word_trail_allows(void *context, struct leg_step step) {
  const struct word_trail *trail = context;
  uint64_t index = word_index(trail->grid, step.from);
  unsigned lane = (unsigned)lane_for(step.from_mode);
  return index < 64 &&
         trail->layers[step.time - trail->first_time][lane / 4].lanes[lane % 4] >> index & 1;
}

static bool write_word_route(void *trail, const struct routes *routes, const struct leg *leg,
                             int goal, char *end) {
  return walk_back(trail, routes, leg, goal, end, word_trail_allows);
}

// A leg_search whose context is a struct word_trail.
static bool word_bfs_with_routes(void *context, struct leg *leg) {
  struct word_trail *trail = context;
  trail->first_time = leg->early.time;
  return search_word(trail->grid, leg, trail) &&
         routes_add(trail->routes, leg, write_word_route, trail);
}
