// rollmaze gen: write a file of generated cases.
#include "cli/gen_options.h"
#include "cli/input.h"
#include "cli/output.h"
#include "format/writer.h"

extern const struct command gen_command;

enum { DEFAULT_COUNT = 10, BYTES_A_WRITE = 1 << 16 };

// After a failure the closing line is left out, so that the file does not look whole.
static int print_cases(struct generator *generator, uint64_t first, uint64_t count) {
  struct rollmaze_case c = {0};
  struct rollmaze_error error = {0};
  struct text out = {0};
  int status = EXIT_OK;
  for (uint64_t i = 0; i < count && status == EXIT_OK; i++) {
    if (generator_make(generator, first + i, &c, &error) != ROLLMAZE_OK) break;
    case_write(&c, &out);
    if (out.size >= BYTES_A_WRITE || out.failed) status = print_text(&out);
  }
  if (error.status == ROLLMAZE_OK) file_write_closing(c.puzzle, &out);
  if (status == EXIT_OK) status = print_text(&out);
  if (status == EXIT_OK && error.status != ROLLMAZE_OK) status = print_library_error(&error, NULL);
  text_free(&out);
  case_free(&c);
  return status;
}

// The help lists the families from their own table.
static bool parse(int argc, char **argv, struct gen_settings *settings, struct operands *operands,
                  int *status) {
  struct text details = {0};
  text_printf(&details, "%s\nFamilies:\n", gen_command.details);
  for (size_t i = 0; gen_family_name(i); i++)
    text_printf(&details, "  %-12s %s\n", gen_family_name(i), gen_family_summary(i));
  struct command command = gen_command;
  command.details = details.bytes;
  bool should_continue =
      !details.failed && parse_options(&command, argc, argv, settings, operands, status);
  if (details.failed) *status = print_no_memory();
  text_free(&details);
  return should_continue;
}

static int run(int argc, char **argv) {
  struct gen_settings settings = GEN_SETTINGS_DEFAULT;
  struct operands operands;
  int status;
  if (!parse(argc, argv, &settings, &operands, &status)) return status;
  if (operands.count > 1)
    return print_usage_error(&gen_command, "unexpected word '%s'", operands.words[1]);
  const struct puzzle *puzzle;
  const char *expected = parse_puzzle(operands.count ? operands.words[0] : "", &puzzle);
  if (expected) return print_usage_error(&gen_command, "name the puzzle: %s", expected);
  const char *map = settings.options.map;
  struct stat file;
  if (map && stat(map, &file) == 0 && output_is_input(NULL, &file))
    return print_overwrite_error(map);

  struct rollmaze_error error;
  struct generator *generator = generator_new(puzzle, &settings.options, &error);
  if (!generator) return print_library_error(&error, error.place.line ? map : NULL);
  status = print_cases(generator, settings.first, settings.count ? settings.count : DEFAULT_COUNT);
  generator_free(generator);
  return status;
}

const struct command gen_command = {
    .name = "gen",
    .summary = "Write a file of generated cases",
    .usage = "PUZZLE [OPTION...]",
    .details = "Case number I depends only on the options, the seed and I. Without --count, ten\n"
               "cases are made. If no --family is given, --map selects the family named map, and\n"
               "--density selects the family named scatter.\n",
    .examples = "  rollmaze gen cube --count 100 >tests.in\n"
                "  rollmaze gen monocycle --family long --size 25x25 --seed random\n"
                "  rollmaze gen cube --first 4711 --count 1\n"
                "  rollmaze gen cube --map Berlin_0_256.map --size 30x30 --solvable\n",
    .options = gen_option_group,
    .run = run,
};
