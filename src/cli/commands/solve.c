// rollmaze solve: prints the answers as the judge expects them.
#include "cli/options.h"
#include "cli/output.h"
#include "cli/solve_stream.h"
#include "loader/catalogue.h"
#include "search/engine.h"

// The puzzle may not be known until a file is read, but all that it could be have the same engines.
static void check_method(const struct solve_settings *settings) {
  struct rollmaze_error error;
  struct method method;
  const struct puzzle *puzzle = settings->puzzle ? settings->puzzle : builtin_puzzle(0);
  if (method_named(puzzle, settings->engine, settings->isa, &method, &error))
    refuse_usage("%s", error.message);
}

static int run(int argc, char **argv) {
  struct solve_settings settings = {0};
  struct operands files = parse_options(argc, argv, &settings);

  if (!settings.jobs) settings.jobs = default_jobs();
  check_method(&settings);
  for (int i = 0; i < MAX(files.count, 1); i++) TRY(solve_file(&settings, files.words[i]));
  return EXIT_OK;
}

#define FIELD(name) .offset = offsetof(struct solve_settings, name)

static const struct cli_option options[] = {
    {.like = &puzzle_option, FIELD(puzzle)},
    {"engine", "ENGINE", parse_string, FIELD(engine),
     .help = "how to search: auto (default), or one that 'rollmaze engines' lists"},
    {"isa", "ISA", parse_string, FIELD(isa),
     .help = "instruction set: auto (default), portable, avx2 or avx512"},
    {.like = &jobs_option, FIELD(jobs), .help = "threads (default: one for each processor)"},
    {"path", FIELD(path), .help = "add a shortest route, on a line after each answer"},
    {"json", FIELD(json), .help = "print one JSON object a line: file, case, steps, path"},
    {0},
};

const struct command solve_command = {
    .name = "solve",
    .summary = "Print the answer to each case, as the judge expects it",
    .usage = "[FILE...] [OPTION...]",
    .details =
        "With no FILE, or with -, it reads standard input. A route has a letter for each move;\n"
        "'rollmaze puzzles PUZZLE' lists them. In JSON, steps is the total cost of the route.\n"
        "\n"
        "An engine is a way of searching. All engines give the same answers, and auto picks\n"
        "the fastest. 'rollmaze engines --help' describes them.\n",
    .examples = "  rollmaze solve cases.in > cases.ans\n"
                "  rollmaze gen cube --count 3 | rollmaze solve --json --path\n",
    .options = options,
    .run = run,
};
