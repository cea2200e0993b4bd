// Digs corridors, depth first, into a board of solid wall. A square is opened only while it
// touches one open square, so the corridors form a tree and never have a shortcut.
#pragma once

#include "gen/state.h"

struct dig_plan {
  struct point root;
  bool has_posts;  // squares an odd way from the root in both x and y stay wall
  int turn_chance; // the percentage of forks at which the way is taken at random
  // At other forks, the way of lowest rank, given the heading.
  int rank[DIRECTIONS][DIRECTIONS];
};

// Sets `deepest` to the square furthest from the root along the corridors.
bool dig(struct draft *draft, const struct dig_plan *plan, struct point *deepest);
