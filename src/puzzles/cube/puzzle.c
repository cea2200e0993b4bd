#include "puzzles/cube/cube.h"

static char *put_answer(char *out, uint64_t number, int64_t steps) {
  (void)number;
  if (steps == ROLLMAZE_UNREACHABLE) return put_string(out, "unreachable\n");
  return put_string(put_number(out, (uint64_t)steps), "\n");
}

const struct puzzle cube_puzzle = {
    .name = "cube",
    .title = "Traveling Cube",

    .floor = 'w',
    .wall = 'k',
    .marks = {[START] = {'#', "start", NULL},
              [RED] = {'r', "red", "red"},
              [GREEN] = {'g', "green", "green"},
              [BLUE] = {'b', "blue", "blue"},
              [CYAN] = {'c', "cyan", "cyan"},
              [MAGENTA] = {'m', "magenta", "magenta"},
              [YELLOW] = {'y', "yellow", "yellow"}},
    .mark_count = CUBE_MARKS,
    .has_order = true,
    .signature = "",
    .judge_side = 30,
    .put_answer = put_answer,

    .moves = "NESW",
    .start = cube_start,
    .step = cube_step,
    .is_finished = cube_is_finished,
    .label = cube_label,

    .engines = cube_engines,
    .mirror = cube_mirror,
    .transpose = cube_transpose,
    .hard_cases = cube_hard_cases,
};
