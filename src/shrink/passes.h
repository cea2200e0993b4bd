// The passes of the shrinker. Each proposes one kind of change, and shrink.c decides their order.
#pragma once

#include "shrink/proposals.h"

// These try each change of their kind in turn.
pass_fn cut_lines, clear_squares, simplify_squares, lower_fields, sort_order, gather_squares;

// These make about s->effort proposals. In order, they propose generated boards that are no larger,
// generated boards that are smaller, random changes that remove squares, and random changes that
// keep the size.
pass_fn generated_boards, smaller_generated_boards, random_cuts, random_walk;

// Proposes s->effort extreme boards of each of a rising series of sizes. Cuts seldom get far with a
// fault that needs a long route or a full queue, since most of them spoil the board's pattern.
pass_fn smaller_extreme_boards;

// These change all the cases together, for a fault that needs them to be alike. In order, they make
// every case from one small board, cut the same lines from cases of equal width or height, and make
// such cuts at random along with other changes.
pass_fn generated_boards_together, cut_lines_together, random_cuts_together;
