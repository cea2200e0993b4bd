#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

#include "cli/options.h"
#include "cli/output.h"
#include "os/memory.h"
#include "puzzles/list.h"

#define COMMANDS(X)                                                                                \
  X(solve_command)                                                                                 \
  X(gen_command)                                                                                   \
  X(validate_command)                                                                              \
  X(cases_command)                                                                                 \
  X(diff_command)                                                                                  \
  X(shrink_command)                                                                                \
  X(fuzz_command)                                                                                  \
  X(repair_command)                                                                                \
  X(bench_command)                                                                                 \
  X(show_command)                                                                                  \
  X(grade_command)                                                                                 \
  X(suite_command)                                                                                 \
  X(merge_command)                                                                                 \
  X(puzzles_command)                                                                               \
  X(engines_command)

#define DECLARE(command_) extern const struct command command_;
COMMANDS(DECLARE)

static const struct command *const commands[] = {COMMANDS(ADDRESS_OF)};

static void describe(struct text *out) {
  text_add_string(out, "Usage: rollmaze COMMAND [OPTION...]\n\n"
                       "Solves grid puzzles, and finds the faults in other people's solutions.\n\n"
                       "Commands:\n");
  for (size_t i = 0; i < COUNT_OF(commands); i++)
    text_printf(out, "  %-9s %s\n", commands[i]->name, commands[i]->summary);
  text_add_string(out, "\nPuzzles, besides those that you describe in a .c file:\n");
  for (int i = 0; i < BUILTIN_COUNT; i++)
    text_printf(out, "  %-13s %s\n", builtin_descriptions[i]->name, builtin_descriptions[i]->title);
  text_add_string(out, "\n'rollmaze COMMAND --help' gives options and examples; "
                       "'rollmaze --version', the version.\n"
                       "Exit status: 0 all is well, 1 a finding, 2 bad usage or input, "
                       "3 the environment failed.\n");
}

static int answer_option(const char *word) {
  SCOPED(text) out = {0};
  if (strcmp(word, "--version") == 0)
    text_printf(&out, "rollmaze %s\n", rollmaze_version());
  else if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0 || strcmp(word, "help") == 0)
    describe(&out);
  else
    return fail_with(EXIT_BAD_INPUT, "unknown command '%s' (see 'rollmaze --help')", word);
  return print_text(&out);
}

// A closed standard descriptor would be given to the next file opened, and results would be written
// there. So /dev/null takes its place, opened in the wrong direction so that using it still fails.
static void hold_standard_descriptors(void) {
  for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
    if (fcntl(descriptor, F_GETFD) < 0)
      open("/dev/null", descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

int main(int argc, char **argv) {
  memory_init();
  hold_standard_descriptors();
  // A write that fails is an error to handle, not a reason to die.
  signal(SIGPIPE, SIG_IGN);
  signal(SIGXFSZ, SIG_IGN);

  if (argc < 2) return fail_with(EXIT_BAD_INPUT, "no command given (see 'rollmaze --help')");
  for (size_t i = 0; i < COUNT_OF(commands); i++)
    if (strcmp(argv[1], commands[i]->name) == 0)
      return run_command(commands[i], argc - 1, argv + 1);
  return answer_option(argv[1]);
}
