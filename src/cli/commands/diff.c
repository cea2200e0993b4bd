// rollmaze diff: a sweep of the engines, or of any program.
#include "cli/diff_options.h"
#include "cli/diff_session.h"
#include "cli/gen_options.h"

enum { DEFAULT_SECONDS = 10 };

struct settings {
  struct gen_settings gen;
  struct plan plan;
  const char *out, *engine;
};

static const struct cli_option options[] = {
    {.group = gen_option_group, SETTING(gen)},
    {"input", "FILE", parse_string, SETTING(plan.input),
     .help = "take the cases from a file instead"},
    {.like = &duration_option,
     SETTING(plan.duration),
     .help = "stop after this long (default 10, if there is no count or file)"},
    {"shard", "K/N", parse_shard, SETTING(plan.shard),
     .help = "check only the Kth of N blocks of the cases"},
    {"engine", "ENGINE", parse_string, SETTING(engine),
     .help = "with no program: check only this engine, against the traced one"},
    {"keep-going", SETTING(plan.keep_going), .help = "list every failing case, not only the first"},
    {.like = &out_option, SETTING(out)},
    {.like = &jobs_option, SETTING(plan.jobs)},
    {.group = program_option_group, SETTING(plan)},
    {0},
};

static void choose_cases(struct gen_settings *gen, struct plan *plan) {
  plan->adds_extreme_cases = !gen->first && !plan->input && !plan->shard.count;
  if (!gen->first) gen->first = 1;
  if (plan->input && !gen_settings_are_default(gen))
    refuse_usage("--input takes the place of the generator's options");
  check_case_numbers(gen);
  plan->gen = gen->options;
  plan->range = (struct range){gen->first, gen->count};
  if (!plan->input && !gen->count && plan->duration <= 0) plan->duration = DEFAULT_SECONDS;
}

static void choose_engine(const char *name, struct plan *plan) {
  struct method method;
  struct rollmaze_error error;
  if (plan_has_program(plan)) refuse_usage("give a program or --engine, not both");
  if (method_named(plan->puzzle, name, NULL, &method, &error)) refuse_usage("%s", error.message);
  plan->engine = method.engine;
}

static int run(int argc, char **argv) {
  struct settings settings = {.gen = GEN_SETTINGS_DEFAULT, .plan = default_plan()};
  settings.gen.first = 0; // until it is given
  struct plan *plan = &settings.plan;
  struct operands operands = parse_options(argc, argv, &settings);
  plan->puzzle = choose_puzzle(operands.before_dashes ? operands.words[0] : NULL);
  choose_program(&operands, plan);
  if (settings.engine) choose_engine(settings.engine, plan);
  choose_cases(&settings.gen, plan);
  return run_session(plan, settings.out);
}

const struct command diff_command = {
    .name = "diff",
    .summary = "Find a case that a program gets wrong, and shrink it",
    .usage = "PUZZLE [OPTION...] [SOURCE | -- COMMAND...]",
    .details =
        "SOURCE is C, C++, Java, Python, Rust, Go, JavaScript or Pascal. COMMAND is run as given,\n"
        "with no shell. It runs as you, while SOURCE cannot change your files or reach the "
        "network.\n"
        "With no program, rollmaze checks its own engines, which are its different ways of\n"
        "searching for a route, and the puzzle's rules and claims.\n"
        "A program that passes also gets the extreme cases, unless --first, --shard or --input\n"
        "says exactly which cases to run.\n"
        "To resume after an interruption, repeat the command with the same --out folder.\n",
    .examples = "  rollmaze diff cube mine.cpp\n"
                "  rollmaze diff monocycle --duration 60 --sanitize mine.c\n"
                "  rollmaze diff my-puzzle.c mine.py\n"
                "  rollmaze diff cube --input tests.in -- ./solver --fast\n"
                "  rollmaze diff cube --engine wave\n"
                "  rollmaze diff cube --count 1000000 --shard 2/4 --out shard-2\n",
    .options = options,
    .run = run,
};
