// rollmaze fuzz: a search for a failing case, guided by what the program does on each.
#include "cli/diff_options.h"
#include "cli/diff_session.h"
#include "cli/gen_options.h"
#include "cli/output.h"
#include "guided/builds.h"

enum { DEFAULT_SECONDS = 60 };

struct settings {
  struct plan plan;
  const char *out;
};

static const struct cli_option options[] = {
    {.like = &duration_option, SETTING(plan.duration), .help = "stop after this long (default 60)"},
    {"seed", "S", parse_seed, SETTING(plan.gen.seed), .help = "a number, or 'random' (default 1)"},
    {.like = &out_option, SETTING(out)},
    {"corpus", "DIR", parse_folder, SETTING(plan.corpus),
     .help = "where to keep the cases to go on from (default: beside the report)"},
    {.like = &jobs_option, SETTING(plan.jobs)},
    {.group = program_option_group, SETTING(plan)},
    {0},
};

static int check_program(const struct plan *plan) {
  struct rollmaze_error error;
  if (!plan->program.source) refuse_usage("give a C or C++ source");
  if (plan->limits.batch || plan->limits.file_seconds > 0 || plan->program.sanitize)
    refuse_usage("--batch, --file-time-limit and --sanitize are only for diff");
  return print_status(check_guidable(plan->program.source, &error), &error, NULL);
}

static int run(int argc, char **argv) {
  struct settings settings = {.plan = default_plan()};
  struct plan *plan = &settings.plan;
  plan->is_guided = true;
  plan->duration = DEFAULT_SECONDS;
  struct operands operands = parse_options(argc, argv, &settings);
  plan->puzzle = choose_puzzle(operands.before_dashes ? operands.words[0] : NULL);
  choose_program(&operands, plan);
  TRY(check_program(plan));
  return run_session(plan, settings.out);
}

const struct command fuzz_command = {
    .name = "fuzz",
    .summary = "Search for a rare fault, guided by what a C or C++ program does",
    .usage = "PUZZLE SOURCE [OPTION...]",
    .details =
        "It changes cases so as to fill the program's arrays, and to raise its counts, until it\n"
        "fails. It needs clang. Each run has one case, so try diff first. A finding is as in "
        "diff.\n"
        "To go on where it stopped, repeat the command with the same --out folder. After you have\n"
        "changed the source, give the old corpus with --corpus.\n",
    .examples = "  rollmaze fuzz twirling mine.cpp\n"
                "  rollmaze fuzz my-puzzle.c mine.c --duration 600 --out long-search\n",
    .options = options,
    .run = run,
};
