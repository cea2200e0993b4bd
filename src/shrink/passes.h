// The passes of the shrinker. Each proposes one kind of change, and shrink.c decides their order.
#pragma once

#include "shrink/proposals.h"

// These try each change of their kind in turn, and take no effort.
pass_fn cut_lines, clear_walls, sort_order, gather_marks;

// These make about `effort` proposals: boards from the generator that are no larger (or are
// smaller), random changes that take squares away, and random changes that take none.
pass_fn fresh_boards, smaller_fresh_boards, random_cuts, random_walk;

// These keep cases alike: they make every case from one small board, cut the same lines from cases
// of one width or height, and do that at random with other changes.
pass_fn fresh_boards_together, cut_lines_together, random_cuts_together;
