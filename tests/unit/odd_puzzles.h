// Puzzles that are unlike those that are built in, to show that code assumes nothing of a puzzle.
#pragma once

#include "support.h"

enum odd_puzzle {
  CLEANER,     // no goal: it must visit up to ten like squares
  NUMBER_MAZE, // a square grid of numbers up to 1000, with no wall and a promised route
  KNIGHT,      // no grid at all, and distinct ends that are counted from 1
  PORTALS,     // several starts, letters that stand twice or not at all, and moves that cost 0
  ODD_PUZZLE_COUNT
};

const struct puzzle *make_odd_puzzle(struct test_puzzle *made, enum odd_puzzle which);
