// rollmaze cases: counts the cases of a file, copies the first few, or checks an output for them.
// Scripts such as bench/run ask these questions, so that they need to know no puzzle's format.
#include <inttypes.h>

#include "cli/input.h"
#include "cli/options.h"
#include "cli/output.h"
#include "format/writer.h"
#include "judge/compare.h"
#include "loader/catalogue.h"
#include "model/rules.h"
#include "os/file.h"

enum { BYTES_A_WRITE = 1 << 16, MAX_OUTPUT_BYTES = 1 << 30 };

static const uint64_t NO_COUNT = UINT64_MAX;

struct settings {
  const struct puzzle *puzzle;
  uint64_t count;
  const char *output;
  bool path;
};

static int print_summary(struct input *input) {
  struct rollmaze_case *c = reader_own_case(input->reader);
  uint64_t count = 0, squares = 0;
  for (; reader_next(input->reader, c) == STATUS_OK; count++) squares += (uint64_t)case_area(c);
  if (reader_error(input->reader)->status != STATUS_END) return input_print_error(input);

  SCOPED(text) out = {0};
  const struct puzzle *puzzle = count ? c->puzzle : input->puzzle;
  text_printf(&out, "puzzle %s\ncases %" PRIu64 "\nsquares %" PRIu64 "\n",
              puzzle ? puzzle->name : "unknown", count, squares);
  return print_text(&out);
}

// The puzzles that need not be named open and close their files alike, so the first stands for all.
// After a failure the closing line is left out, so that the file does not look whole.
static int print_first_cases(struct input *input, uint64_t count) {
  const struct puzzle *puzzle = input->puzzle ? input->puzzle : recognised_puzzles()[0];
  struct rollmaze_case *c = reader_own_case(input->reader);
  SCOPED(text) out = {0};
  file_write_opening(puzzle, count, &out);
  for (uint64_t i = 0; i < count; i++) {
    TRY(input_read_case(input, i + 1, i + 1, c));
    case_write(c, &out);
    if (out.size >= BYTES_A_WRITE) TRY(print_text(&out));
  }
  file_write_closing(puzzle, &out);
  return print_text(&out);
}

// Returns the end of the line that starts at `at`, just past its line break if it has one.
static char *after_line(char *at, char *end) {
  char *line_break = memchr(at, '\n', (size_t)(end - at));
  return line_break ? line_break + 1 : end;
}

// Replays the route that follows each answer, and takes it out, so that only the answers are left.
static int check_and_remove_routes(struct slice slice, struct text *output) {
  if (!output->size) return EXIT_OK;
  char *at = output->bytes, *end = at + output->size, *kept = at;
  for (size_t i = 0; i < slice.count; i++) {
    const struct test_case *test = &slice.cases[i];
    SCOPED(text) answer = {0};
    char *route = at;
    test_case_write_answer(test, i + 1, &answer);
    for (size_t byte = 0; byte < answer.size; byte++)
      if (answer.bytes[byte] == '\n') route = after_line(route, end);
    memmove(kept, at, (size_t)(route - at));
    kept += route - at;
    at = route;
    if (test->cost < 0) continue;

    at = after_line(route, end);
    route[strcspn(route, "\r\n")] = '\0';
    if (!path_bears_out(&test->c, route, test->cost))
      return fail_with(EXIT_FINDING, "the answer to case %zu is not followed by a cheapest route",
                       i + 1);
  }
  memmove(kept, at, (size_t)(end - at));
  text_end(output, kept + (end - at));
  return EXIT_OK;
}

static int judge_output(struct slice slice, struct outcome *outcome) {
  size_t index = 0;
  compare_output(slice, ANY_SPACING, outcome);
  if (!(outcome->verdicts & WRONG_ANSWER)) return EXIT_OK;
  outcome_blames(outcome, &index);
  return fail_with(EXIT_FINDING, "wrong answer to case %zu%s%s", index + 1,
                   *outcome->detail ? "; " : "", outcome->detail);
}

static int check_output(struct input *input, const char *path, bool has_routes) {
  SCOPED(batch) batch = {0};
  SCOPED(outcome) outcome = {0};
  int errnum = file_load(path, MAX_OUTPUT_BYTES, &outcome.output);
  if (errnum) return print_unreadable(path, errnum);
  TRY(input_solve_all(input, &batch));
  if (has_routes) TRY(check_and_remove_routes(slice_of(&batch), &outcome.output));
  return judge_output(slice_of(&batch), &outcome);
}

static int run(int argc, char **argv) {
  struct settings settings = {.count = NO_COUNT};
  struct operands files = parse_options(argc, argv, &settings);
  if (settings.output && settings.count != NO_COUNT)
    refuse_usage("give --count or --check, not both");
  if (settings.path && !settings.output) refuse_usage("--path needs --check");

  SCOPED(input) input = {.puzzle = settings.puzzle};
  TRY(input_open(&input, files.words[0]));
  return settings.output              ? check_output(&input, settings.output, settings.path)
         : settings.count != NO_COUNT ? print_first_cases(&input, settings.count)
                                      : print_summary(&input);
}

static const char *parse_count_or_zero(const char *text, void *field) {
  return read_whole_number(text, 0, INT64_MAX, field) ? NULL : "a whole number";
}

static const struct cli_option options[] = {
    {.like = &puzzle_option, SETTING(puzzle)},
    {"count", "N", parse_count_or_zero, SETTING(count),
     .help = "print a file of the first N cases, in the judge's exact format"},
    {"check", "OUTPUT", parse_string, SETTING(output),
     .help = "exit 1 unless this file has the right answers, in any spacing"},
    {"path", SETTING(path),
     .help = "also replay a route after each answer, laid out as by 'solve --path'"},
    {0},
};

const struct command cases_command = {
    .name = "cases",
    .summary = "Count the cases of a file, copy the first few, or check an output",
    .usage = "[FILE] [OPTION...]",
    .details = "Without --count or --check, it prints the file's puzzle, its number of cases, and\n"
               "the number of squares in them all. With no FILE, it reads standard input.\n",
    .examples = "  rollmaze cases tests.in\n"
                "  rollmaze cases tests.in --count 10 >ten.in\n"
                "  rollmaze cases tests.in --check mine.out\n",
    .options = options,
    .takes_one_operand = true,
    .run = run,
};
