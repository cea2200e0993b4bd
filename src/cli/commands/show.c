// rollmaze show: one case and its best route, or the user's own, in the terminal or as SVG.
#include <ctype.h>
#include <unistd.h>

#include "base/utf8.h"
#include "cli/input.h"
#include "cli/options.h"
#include "cli/output.h"
#include "os/file.h"
#include "os/interrupt.h"
#include "search/engine.h"
#include "show/show.h"

struct settings {
  const struct puzzle *puzzle;
  uint64_t number;
  const char *svg, *moves;
};

static const struct cli_option options[] = {
    {.like = &puzzle_option, SETTING(puzzle)},
    {"case", "N", parse_count, SETTING(number),
     .help = "show the Nth case of the file (default 1)"},
    {"svg", "FILE", parse_string, SETTING(svg),
     .help = "write an animated picture instead; - is standard output"},
    {"moves", "TEXT", parse_string, SETTING(moves),
     .help = "replay this route instead, a letter for each move"},
    {0},
};

static bool is_file(const char *svg) { return svg && strcmp(svg, "-") != 0; }

static int read_case(const struct settings *settings, const char *path, struct rollmaze_case *c) {
  SCOPED(input) input = {.puzzle = settings->puzzle};
  TRY(input_open(&input, path));
  if (is_file(settings->svg) && output_is_input(settings->svg, &input.file))
    return print_overwrite_error(input.name);
  for (uint64_t number = 1; number <= settings->number; number++)
    TRY(input_read_case(&input, number, settings->number, c));
  return EXIT_OK;
}

static int write_picture(struct text *picture, const char *file) {
  if (!is_file(file)) return print_text(picture);
  interrupts_catch(); // so that no file is left half written
  int errnum = file_save(file, picture);
  interrupts_deliver();
  if (errnum) return fail_with(EXIT_ENVIRONMENT, "cannot write %s: %s", file, strerror(errnum));
  return EXIT_OK;
}

static int draw(struct picture picture, const char *svg) {
  picture.medium = svg ? ANIMATED_SVG : wants_colour(STDOUT_FILENO) ? COLOURED_TEXT : PLAIN_TEXT;
  SCOPED(text) text = {0};
  struct rollmaze_error error;
  bool finishes;
  int status = show_picture(&picture, &text, &finishes, &error) == STATUS_OK
                   ? write_picture(&text, svg)
                   : print_failure(&error, NULL);
  return !status && picture.is_checked && !finishes ? EXIT_FINDING : status;
}

static int solve_and_draw(const struct rollmaze_case *c, const char *svg) {
  SCOPED(solver) solver = {0};
  int64_t cost;
  const char *path;
  return solver_run(&solver, auto_method(c->puzzle), c, &cost, &path) == STATUS_OK
             ? draw((struct picture){.c = c, .path = path}, svg)
             : print_failure(&solver.error, NULL);
}

// `letter` is the rest of the user's text, from the character that is no move.
static _Noreturn void refuse_move(const struct puzzle *puzzle, const char *letter, size_t step) {
  struct text list = {0};
  for (const struct move *move = puzzle->moves; move < puzzle->moves + puzzle->move_count; move++)
    text_printf(&list, *move->name ? "%s%c (%s)" : "%s%c", move == puzzle->moves ? "" : ", ",
                move->letter, move->name);
  refuse_usage("--moves: step %zu is '%.*s', but the moves of %s are %s", step,
               (int)utf8_length((uint8_t)*letter), letter, puzzle->name, list.bytes);
}

// Blanks are dropped, so that a row of moves can be pasted from a picture.
static void read_moves(const struct puzzle *puzzle, const char *text, struct text *path) {
  text_add_string(path, "");
  for (; *text; text++) {
    // NOLINTNEXTLINE(clang-analyzer-core.NonNullParamChecker): a case that was read has a puzzle
    if (strchr(puzzle->move_letters, *text))
      text_add(path, text, 1);
    else if (!isspace((unsigned char)*text))
      refuse_move(puzzle, text, path->size + 1);
  }
}

static int replay_and_draw(const struct rollmaze_case *c, const struct settings *settings) {
  SCOPED(text) path = {0};
  read_moves(c->puzzle, settings->moves, &path);
  return draw((struct picture){.c = c, .path = path.bytes, .is_checked = true}, settings->svg);
}

static int run(int argc, char **argv) {
  struct settings settings = {.number = 1};
  struct operands operands = parse_options(argc, argv, &settings);

  struct rollmaze_case c = {0};
  int status = read_case(&settings, operands.words[0], &c);
  if (!status)
    status = settings.moves ? replay_and_draw(&c, &settings) : solve_and_draw(&c, settings.svg);
  case_free(&c);
  return status;
}

const struct command show_command = {
    .name = "show",
    .summary = "Draw a case with its best route",
    .usage = "[FILE] [OPTION...]",
    .details = "Draws the board, one shortest route, and the state after each step.\n"
               "If there is no route, it shows how far a legal one gets.\n"
               "With --moves it exits 1 if a move is illegal or the route does not finish.\n"
               "With no FILE, or with -, it reads standard input.\n",
    .examples = "  rollmaze show tests.in --case 3\n"
                "  rollmaze gen cube --size 6x5 --solvable --count 1 | rollmaze show\n"
                "  rollmaze show min.in --svg route.svg\n"
                "  rollmaze show min.in --moves RFFLF\n",
    .options = options,
    .takes_one_operand = true,
    .run = run,
};
