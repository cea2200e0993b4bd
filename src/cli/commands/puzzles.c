// rollmaze puzzles: the list of puzzles, or all about one.
#include "cli/options.h"
#include "cli/output.h"
#include "judge/limits.h"
#include "os/embedded.h"
#include "os/file.h"
#include "puzzles/list.h"
#include "show/describe.h"

enum { MAX_SOURCE_BYTES = 1 << 24 };

struct settings {
  bool source, limits;
};

static void list_puzzles(struct text *out) {
  for (int i = 0; i < BUILTIN_COUNT; i++)
    text_printf(out, "%-13s %s\n", builtin_descriptions[i]->name, builtin_descriptions[i]->title);
}

static int add_source(const struct puzzle *puzzle, struct text *out) {
  if (!puzzle->file) {
    text_add_string(out, builtin_source(puzzle->description));
    return EXIT_OK;
  }
  int errnum = file_load(puzzle->file, MAX_SOURCE_BYTES, out);
  return errnum ? fail_with(EXIT_ENVIRONMENT, "cannot read %s: %s", puzzle->file, strerror(errnum))
                : EXIT_OK;
}

static void add_limits(const struct puzzle *puzzle, struct text *out) {
  text_printf(out, "width %d\nheight %d\n", puzzle->layout.largest.x, puzzle->layout.largest.y);
  if (puzzle->most_cases) text_printf(out, "cases %d\n", puzzle->most_cases);
}

static void add_description(const struct puzzle *puzzle, struct text *out) {
  SCOPED(text) judge = {0};
  describe_judge(puzzle, &judge);
  describe_puzzle(puzzle, judge.bytes, out);
}

static int run(int argc, char **argv) {
  struct settings settings = {0};
  struct operands operands = parse_options(argc, argv, &settings);
  if (settings.source && settings.limits) refuse_usage("give --source or --limits, not both");
  if ((settings.source || settings.limits) && !operands.count)
    refuse_usage("--%s needs a puzzle", settings.source ? "source" : "limits");
  const struct puzzle *puzzle = operands.count ? choose_puzzle(operands.words[0]) : NULL;

  SCOPED(text) out = {0};
  int status = EXIT_OK;
  if (!puzzle)
    list_puzzles(&out);
  else if (settings.source)
    status = add_source(puzzle, &out);
  else if (settings.limits)
    add_limits(puzzle, &out);
  else
    add_description(puzzle, &out);
  if (!status) status = print_text(&out);
  return status;
}

static const struct cli_option options[] = {
    {"source", SETTING(source), .help = "print the puzzle's file, to start one of your own from"},
    {"limits", SETTING(limits),
     .help = "print the judge's largest width, height and any limit on cases in a file"},
    {0},
};

const struct command puzzles_command = {
    .name = "puzzles",
    .summary = "List the puzzles, or give the rules, format and limits of one",
    .usage = "[PUZZLE] [OPTION...]",
    .details =
        "Wherever a PUZZLE is asked for, it is one of these names or the path of a puzzle file.\n"
        "Such a file ends in .c, and describes a puzzle in about a page of C. rollmaze builds it,\n"
        "checks it on its examples, and runs it with your rights.\n",
    .examples = "  rollmaze puzzles bloxorz\n"
                "  rollmaze puzzles keys --source >my-puzzle.c\n"
                "  rollmaze puzzles my-puzzle.c\n",
    .options = options,
    .takes_one_operand = true,
    .run = run,
};
