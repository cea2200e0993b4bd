#include "puzzles/monocycle/monocycle.h"

static char *put_answer(char *out, uint64_t number, int64_t steps) {
  if (number > 1) *out++ = '\n';
  out = put_number(put_string(out, "Case #"), number);
  if (steps == ROLLMAZE_UNREACHABLE) return put_string(out, "\ndestination not reachable\n");
  out = put_number(put_string(out, "\nminimum time = "), (uint64_t)steps);
  return put_string(out, " sec\n");
}

const struct puzzle monocycle_puzzle = {
    .name = "monocycle",
    .title = "The Monocycle",

    .floor = '.',
    .wall = '#',
    .marks = {[START] = {'S', "start", NULL}, [TARGET] = {'T', "target", "green"}},
    .mark_count = MONOCYCLE_MARKS,
    .height_first = true,
    .others_are_floor = true,
    .signature = ".STst",
    .judge_side = 25,
    .put_answer = put_answer,

    .moves = "FLR",
    .start = monocycle_start,
    .step = monocycle_step,
    .is_finished = monocycle_is_finished,
    .label = monocycle_label,

    .engines = monocycle_engines,
    .mirror = monocycle_mirror,
    .hard_cases = monocycle_hard_cases,
};
