// rollmaze show: one case and its best route, in the terminal or as an SVG picture.
#include <inttypes.h>
#include <unistd.h>

#include "cli/input.h"
#include "cli/options.h"
#include "cli/output.h"
#include "os/file.h"
#include "os/interrupt.h"
#include "search/engine.h"
#include "show/show.h"

extern const struct command show_command;

struct settings {
  const struct puzzle *puzzle;
  uint64_t number;
  const char *svg;
};

static const struct cli_option options[] = {
    {.name = "puzzle",
     .value = "PUZZLE",
     .help = "cube or monocycle (default: detect it from the input)",
     .parse = parse_puzzle,
     .offset = offsetof(struct settings, puzzle)},
    {.name = "case",
     .value = "N",
     .help = "show the Nth case of the file (default 1)",
     .parse = parse_count,
     .offset = offsetof(struct settings, number)},
    {.name = "svg",
     .value = "FILE",
     .help = "write an animated picture instead; - is standard output",
     .parse = parse_string,
     .offset = offsetof(struct settings, svg)},
    {0},
};

static int read_up_to(struct input *input, uint64_t number, struct rollmaze_case *c) {
  for (uint64_t count = 0; count < number; count++) {
    rollmaze_status status = reader_next(input->reader, c);
    if (status == ROLLMAZE_END)
      return print_error(EXIT_BAD_INPUT, "there is no case %" PRIu64 ": %s holds %" PRIu64, number,
                         input->name, count);
    if (status != ROLLMAZE_OK) return input_print_error(input);
  }
  return EXIT_OK;
}

static bool is_file(const char *svg) { return svg && strcmp(svg, "-") != 0; }

static int read_case(const struct settings *settings, const char *path, struct rollmaze_case *c) {
  struct input input = {.puzzle = settings->puzzle};
  int status = input_open(&input, path);
  if (status != EXIT_OK) return status;
  status = is_file(settings->svg) && output_is_input(settings->svg, &input.file)
               ? print_overwrite_error(input.name)
               : read_up_to(&input, settings->number, c);
  input_close(&input);
  return status;
}

static int write_picture(struct text *picture, const char *file) {
  if (!is_file(file) || picture->failed) return print_text(picture);
  interrupts_catch(); // so that no file is left half written
  int errnum = file_save(file, picture);
  interrupts_deliver();
  if (errnum) return print_error(EXIT_ENVIRONMENT, "cannot write %s: %s", file, strerror(errnum));
  return EXIT_OK;
}

static int draw(const struct rollmaze_case *c, const char *path, const char *svg) {
  struct text picture = {0};
  if (svg)
    show_svg(c, path, &picture);
  else
    show_text(c, path, wants_colour(STDOUT_FILENO), &picture);
  int status = write_picture(&picture, svg);
  text_free(&picture);
  return status;
}

static int solve_and_draw(const struct rollmaze_case *c, const char *svg) {
  struct solver solver = {0};
  int64_t steps;
  const char *path;
  int status = solver_run(&solver, auto_method(c->puzzle), c, &steps, &path) == ROLLMAZE_OK
                   ? draw(c, path, svg)
                   : print_library_error(&solver.error, NULL);
  solver_free(&solver);
  return status;
}

static int run(int argc, char **argv) {
  struct settings settings = {.number = 1};
  struct operands operands;
  int status;
  if (!parse_options(&show_command, argc, argv, &settings, &operands, &status)) return status;
  if (operands.count > 1)
    return print_usage_error(&show_command, "unexpected word '%s'", operands.words[1]);

  struct rollmaze_case c = {0};
  status = read_case(&settings, operands.words[0], &c);
  if (status == EXIT_OK) status = solve_and_draw(&c, settings.svg);
  case_free(&c);
  return status;
}

const struct command show_command = {
    .name = "show",
    .summary = "Draw a case with its best route",
    .usage = "[FILE] [OPTION...]",
    .details = "Draws the board, one shortest route, and the state after each step.\n"
               "With no FILE, or with -, it reads standard input.\n",
    .examples = "  rollmaze show tests.in --case 3\n"
                "  rollmaze gen cube --size 6x5 --solvable --count 1 | rollmaze show\n"
                "  rollmaze show min.in --svg route.svg\n",
    .options = options,
    .run = run,
};
