// Breadth-first searches for four puzzles, as a strong contestant would write them: a queue of
// integer states, a byte for each state, and a border of walls in place of tests of the bounds.
#pragma once

// A case as such a program has it once it has read its input.
enum { BORDER = 3, MAX_PITCH = 500 + 2 * BORDER };
struct board {
  int rows, columns, pitch;
  char squares[MAX_PITCH * MAX_PITCH]; // letters or digits, inside a border of '#'
  int number;                          // the monkey's K, or the robot's heading
  int start, goal;                     // for the robot
};

// Each returns the fewest moves, or -1.
typedef int baseline_fn(const struct board *board);
baseline_fn bloxorz_baseline, keys_baseline, monkey_baseline, robot_baseline;
