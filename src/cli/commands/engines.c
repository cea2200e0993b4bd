// rollmaze engines: what this build can run on this processor.
#include "cli/options.h"
#include "cli/output.h"
#include "loader/catalogue.h"
#include "search/engine.h"

static void list_engines(const struct puzzle *puzzle, struct text *out) {
  struct method methods[MAX_METHODS];
  for (size_t i = 0, count = list_methods(puzzle, methods); i < count; i++)
    text_printf(out, "%s %s %s\n", puzzle->name, methods[i].engine->name, isa_name(methods[i].isa));
}

static int run(int argc, char **argv) {
  struct operands operands = parse_options(argc, argv, NULL);
  const struct puzzle *named[2] = {NULL};
  if (operands.count) *named = choose_puzzle(operands.words[0]);

  SCOPED(text) out = {0};
  for (const struct puzzle *const *puzzle = *named ? named : builtin_puzzles(); *puzzle; puzzle++)
    list_engines(*puzzle, &out);
  return print_text(&out);
}

const struct command engines_command = {
    .name = "engines",
    .summary = "List the engines (ways of searching) that run on this processor",
    .usage = "[PUZZLE]",
    .details =
        "An engine is a way of searching for a shortest route. All give the same answers.\n"
        "The wave engine moves many states at once, as bits, and the table engine is a\n"
        "breadth-first search over a table of moves; both are tuned for one puzzle. The traced\n"
        "engine works out a wave from any puzzle's rules. Where it cannot, the general\n"
        "engine calls the rules for each move. The reference engine does that as plainly as\n"
        "possible, and is there to check the others.\n"
        "\n"
        "Each line gives a puzzle, a value for --engine and a value for --isa.\n",
    .examples = "  rollmaze engines | grep avx2\n",
    .takes_one_operand = true,
    .run = run,
};
