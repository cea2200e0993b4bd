// Patrol Robot (UVa 1600). Cross a grid, over at most k obstacles in a row.
#include <rollmaze_puzzle.h>

enum { RUN };            // what the robot carries: how many obstacles it has just crossed
enum { FREE, OBSTACLE }; // the numbers in the grid

static int step(rm_walker *w, int move) {
  if (rm_go(w, move) != OBSTACLE) {
    w->carried[RUN] = 0;
    return 1;
  }
  if (rm_breaks(w, w->carried[RUN] >= rm_number(w, "k"), "at most k obstacles in a row"))
    return RM_ILLEGAL;
  w->carried[RUN]++;
  return 1;
}

ROLLMAZE_PUZZLE(
    .name = "patrol",
    .file = RM_COUNT_FIRST,
    .most_cases = 20,
    .layout = "rows:1..20 columns:1..20 \n k:0..20 \n number-grid",
    .squares = {{"0", "free"}, {"1", "obstacle", RM_WALL}},
    .answer = "{cost}\n",
    .no_answer = "-1\n",

    .start = "top-left",
    .goal = "bottom-right",
    .carries = {{"obstacles in a row", 21}},
    .moves = "N E S W",
    .step = step,

    .under_start = "0",
    .under_goal = "0",
    .examples = {{"2\n1 5\n1\n0 1 0 1 0\n1 4\n1\n0 1 1 0\n", "4\n-1\n"}});
