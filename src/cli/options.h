// Subcommands and their options. One table gives both the parsing and the help.
#pragma once

#include "cli/option_values.h"
#include "model/puzzle.h"

// A table ends with {0}.
struct cli_option {
  const char *name;  // without the dashes
  const char *value; // what the help calls its value; NULL for a switch, which sets a bool
  value_parser *parse;
  size_t offset; // of its field in the subcommand's settings
  const char *help;
  char letter; // optional short form
  // In place of `name`, `value`, `parse` and `letter`: an option that several subcommands take. Its
  // help serves unless there is one here.
  const struct cli_option *like;
  // In place of all the above but `offset`: a table that several subcommands share.
  const struct cli_option *group;
};

// The offset of a field of the subcommand's `struct settings`.
#define SETTING(field) .offset = offsetof(struct settings, field)

// The first is for a subcommand that reads a file. Their parsers give the types of their fields.
extern const struct cli_option puzzle_option, jobs_option, out_option, duration_option;

struct command {
  const char *name, *summary;
  const char *usage;                      // what follows the name
  const char *details;                    // optional lines of prose
  void (*more_details)(struct text *out); // optional
  const char *examples;                   // indented lines
  const struct cli_option *options;
  bool takes_one_operand;            // at most
  int (*run)(int argc, char **argv); // argv[0] is the name; returns the exit status
};

// Returns its exit status, or dies of an interrupt that it has caught. All below are for its use.
int run_command(const struct command *chosen, int argc, char **argv);

// The words that are not options, in order. They end with NULL.
struct operands {
  char **words;
  int count;
  int before_dashes; // how many stood before `--`; all of them if there was none
  bool has_dashes;
};

// Bad usage is found before a subcommand has begun any work, so it simply ends the process. This
// prints a message and where to find help, and exits with the status for bad usage.
PRINTF_LIKE(1, 2) _Noreturn void refuse_usage(const char *format, ...);

// Fills in `settings`. It exits after bad usage or --help.
struct operands parse_options(int argc, char **argv, void *settings);

// The puzzle that an operand names; NULL is a missing operand. It exits if there is none.
const struct puzzle *choose_puzzle(const char *word);
