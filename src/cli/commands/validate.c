// rollmaze validate: lists each violation of the judge's exact format and limits.
#include <inttypes.h>

#include "base/utf8.h"
#include "cli/input.h"
#include "cli/options.h"
#include "cli/output.h"

// What the ICPC problem package format asks of an input validator.
enum { ICPC_VALID = 42, ICPC_INVALID = 43 };

// After this many cases that cannot be read at all, the rest would say nothing new.
enum { MAX_REFUSALS = 100, PRINT_AT_BYTES = 1 << 14 };

struct settings {
  const struct puzzle *puzzle;
  bool icpc;
};

struct listing {
  struct text text;
  uint64_t violations;
  int status; // of printing
};

static void flush(struct listing *listing) {
  if (listing->status == EXIT_OK) listing->status = print_text(&listing->text);
  text_clear(&listing->text);
}

static void list(struct input *input, struct place place, const char *message) {
  struct listing *listing = input->context;
  listing->violations++;
  write_printable(&listing->text, input->name);
  text_printf(&listing->text, ":%" PRIu64 ":%" PRIu64 ": %s\n", place.line, place.column, message);
  if (listing->text.size >= PRINT_AT_BYTES) flush(listing);
}

static int list_violations(struct input *input, struct listing *listing) {
  const struct rollmaze_error *error = reader_error(input->reader);
  uint64_t cases = 0;
  for (int refusals = 0; refusals < MAX_REFUSALS && listing->status == EXIT_OK;) {
    if (reader_next(input->reader, reader_own_case(input->reader)) == STATUS_OK) {
      cases++;
      continue;
    }
    if (error->status != STATUS_BAD_INPUT) break;
    list(input, error->place, error->message);
    refusals++;
    if (!reader_recover(input->reader)) break;
  }
  flush(listing);
  if (listing->status != EXIT_OK) return listing->status;
  if (error->status > STATUS_BAD_INPUT) return input_print_error(input);

  if (!listing->violations) {
    print_message("%s: valid, %" PRIu64 " case%s", input->name, cases, plural(cases));
    return EXIT_OK;
  }
  return fail_with(EXIT_FINDING, "%s: invalid, %" PRIu64 " violation%s%s", input->name,
                   listing->violations, plural(listing->violations),
                   error->status == STATUS_END ? "" : "; the rest of the file was not checked");
}

static int validate_file(const struct settings *settings, const char *path) {
  struct listing listing = {0};
  SCOPED(input) input = {.puzzle = settings->puzzle, .on_violation = list, .context = &listing};
  TRY(input_open(&input, path));
  int status = list_violations(&input, &listing);
  text_free(&listing.text);
  return status;
}

static int run(int argc, char **argv) {
  struct settings settings = {0};
  struct operands files = parse_options(argc, argv, &settings);

  int status = EXIT_OK;
  for (int i = 0; i < MAX(files.count, 1) && status != EXIT_ENVIRONMENT; i++) {
    int outcome = validate_file(&settings, files.words[i]);
    status = MAX(status, outcome);
  }
  if (!settings.icpc || status == EXIT_ENVIRONMENT) return status;
  return status == EXIT_OK ? ICPC_VALID : ICPC_INVALID;
}

static const struct cli_option options[] = {
    {.like = &puzzle_option, SETTING(puzzle)},
    {"icpc", SETTING(icpc), .help = "exit 42 if valid and 43 if not, as an ICPC input validator"},
    {0},
};

const struct command validate_command = {
    .name = "validate",
    .summary = "Check that a file keeps to the judge's exact format and limits",
    .usage = "[FILE...] [OPTION...]",
    .details = "Lists each violation with its line and column, and exits 1 if there is any.\n"
               "With no FILE, or with -, it reads standard input.\n",
    .examples = "  rollmaze validate tests/*.in\n"
                "  rollmaze validate --icpc --puzzle cube < secret.in\n",
    .options = options,
    .run = run,
};
