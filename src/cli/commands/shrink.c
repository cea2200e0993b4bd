// rollmaze shrink: a sweep of one file, which stops at its first failure and makes that small.
#include "cli/diff_options.h"
#include "cli/diff_session.h"

struct settings {
  struct plan plan;
  const char *out;
};

static const struct cli_option options[] = {
    {.like = &puzzle_option, SETTING(plan.puzzle)},
    {.like = &out_option,
     SETTING(out),
     .help = "where to put the result (default: a new folder in rollmaze-out)"},
    {.group = program_option_group, SETTING(plan)},
    {0},
};

static int run(int argc, char **argv) {
  struct settings settings = {.plan = default_plan()};
  struct plan *plan = &settings.plan;
  struct operands operands = parse_options(argc, argv, &settings);
  if (!operands.before_dashes) refuse_usage("no file given");
  plan->input = operands.words[0];
  plan->jobs = 1;
  choose_program(&operands, plan);
  if (!plan_has_program(plan)) refuse_usage("no program given");
  return run_session(plan, settings.out);
}

const struct command shrink_command = {
    .name = "shrink",
    .summary = "Shrink a file that a program fails on",
    .usage = "FILE [OPTION...] (SOURCE | -- COMMAND...)",
    .details =
        "The result is a valid input with the same verdict. The exit status is 1 if the program\n"
        "fails on FILE, and 0 if it does not. The program is run as by diff.\n",
    .examples = "  rollmaze shrink big.in mine.cpp\n"
                "  rollmaze shrink big.in --out small -- python3 mine.py\n",
    .options = options,
    .run = run,
};
