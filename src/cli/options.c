#include "cli/options.h"

#include <getopt.h>
#include <stdlib.h>

#include "cli/output.h"
#include "os/interrupt.h"

enum { MAX_OPTIONS = 48, FIRST_LONG_CODE = 256, OPERAND_CODE = 1, HELP_COLUMN = 26 };

// A subcommand's options with their groups spread out, and the same as getopt_long wants them.
struct table {
  struct cli_option options[MAX_OPTIONS];
  struct option long_forms[MAX_OPTIONS + 1];
  char short_forms[2 * MAX_OPTIONS + 3];
  int count;
};

static const struct command *command; // the one that is running

int run_command(const struct command *chosen, int argc, char **argv) {
  command = chosen;
  const int status = command->run(argc, argv);
  interrupts_deliver();
  return status;
}

static const struct cli_option help_option = {
    .name = "help", .help = "show this help", .letter = 'h'};

const struct cli_option puzzle_option = {
    "puzzle", "PUZZLE", parse_puzzle,
    .help = "a name or a .c file (default: cube or monocycle, by the input)"};
const struct cli_option jobs_option = {
    "jobs", "N", parse_jobs, .help = "how many runs at once (default: one for each processor)",
    .letter = 'j'};
const struct cli_option out_option = {
    "out", "DIR", parse_folder,
    .help = "where to put the report (default: a new folder in rollmaze-out)"};
const struct cli_option duration_option = {
    .name = "duration", .value = "SECONDS", .parse = parse_seconds};

static void add_option(struct table *table, const struct cli_option *entry, size_t base) {
  struct cli_option option = entry->like ? *entry->like : *entry;
  if (entry->help) option.help = entry->help;
  option.offset = base + entry->offset;
  table->options[table->count] = option;
  table->long_forms[table->count] =
      (struct option){option.name, option.value ? required_argument : no_argument, NULL,
                      option.letter ? option.letter : FIRST_LONG_CODE + table->count};
  table->count++;
  if (!option.letter) return;
  char *end = table->short_forms + strlen(table->short_forms);
  *end++ = option.letter;
  if (option.value) *end = ':';
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as groups are nested
static void add_options(struct table *table, const struct cli_option *option, size_t base) {
  for (; option && (option->name || option->like || option->group); option++)
    if (option->group)
      add_options(table, option->group, base + option->offset);
    else
      add_option(table, option, base);
}

static const struct cli_option *option_with_code(const struct table *table, int code) {
  for (int i = 0; i < table->count; i++)
    if (table->long_forms[i].val == code) return &table->options[i];
  return NULL;
}

static int print_help(const struct table *table) {
  SCOPED(text) help = {0};
  text_printf(&help, "Usage: rollmaze %s %s\n\n%s.\n", command->name, command->usage,
              command->summary);
  if (command->details) text_printf(&help, "\n%s", command->details);
  if (command->more_details) command->more_details(&help);
  text_add_string(&help, "\nOptions:\n");
  for (const struct cli_option *option = table->options; option < table->options + table->count;
       option++) {
    size_t start = help.size;
    text_add_string(&help, "  ");
    if (option->letter) text_printf(&help, "-%c, ", option->letter);
    text_printf(&help, "--%s %s", option->name, option->value ? option->value : "");
    text_printf(&help, "%*s %s\n", MAX(HELP_COLUMN - (int)(help.size - start), 0), "",
                option->help);
  }
  text_printf(&help, "\nExamples:\n%s", command->examples);
  return print_text(&help);
}

void refuse_usage(const char *format, ...) {
  char message[512];
  FORMAT_INTO(message, sizeof message, format);
  exit(fail_with(EXIT_BAD_INPUT, "%s (see 'rollmaze %s --help')", message, command->name));
}

static _Noreturn void refuse_option(const struct table *table, const char *word) {
  const struct cli_option *option = option_with_code(table, optopt);
  if (option) refuse_usage("--%s %s value", option->name, option->value ? "needs a" : "takes no");
  if (optopt) refuse_usage("unknown option '-%c'", optopt);
  refuse_usage("unknown option '%s'", word);
}

static void set_option(const struct cli_option *option, void *settings) {
  void *field = (char *)settings + option->offset;
  if (!option->value) {
    *(bool *)field = true;
    return;
  }
  const char *expected = option->parse(optarg, field);
  if (expected) refuse_usage("--%s takes %s, not '%s'", option->name, expected, optarg);
}

struct operands parse_options(int argc, char **argv, void *settings) {
  // With "-", getopt_long hands over operands as it meets them, and leaves argv in order.
  struct table table = {.short_forms = "-:"};
  add_options(&table, command->options, 0);
  add_option(&table, &help_option, 0);

  struct operands operands = {.words = argv + 1};
  int parsed = 1;
  for (int code; (code = getopt_long(argc, argv, table.short_forms, table.long_forms, NULL)) != -1;
       parsed = optind) {
    const struct cli_option *option = option_with_code(&table, code);
    if (code == OPERAND_CODE)
      operands.words[operands.count++] = optarg;
    else if (code == help_option.letter)
      exit(print_help(&table));
    else if (option)
      set_option(option, settings);
    else
      refuse_option(&table, argv[optind - 1]);
  }
  operands.has_dashes = optind > parsed;
  operands.before_dashes = operands.count;
  while (optind < argc) operands.words[operands.count++] = argv[optind++];
  operands.words[operands.count] = NULL;
  if (command->takes_one_operand && operands.count > 1)
    refuse_usage("unexpected word '%s'", operands.words[1]);
  return operands;
}

const struct puzzle *choose_puzzle(const char *word) {
  if (!word) refuse_usage("no puzzle given");
  const struct puzzle *puzzle;
  const char *expected = parse_puzzle(word, &puzzle);
  if (expected) refuse_usage("the puzzle is %s, not '%s'", expected, word);
  return puzzle;
}
