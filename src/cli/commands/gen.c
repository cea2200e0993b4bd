// rollmaze gen: write generated cases, as one file or as a folder of tests.
#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

#include "cases/batch.h"
#include "cli/gen_options.h"
#include "cli/input.h"
#include "cli/output.h"
#include "format/writer.h"
#include "os/file.h"
#include "os/folder.h"
#include "os/interrupt.h"

enum { DEFAULT_COUNT = 10, BYTES_A_WRITE = 1 << 16, LEAST_DIGITS = 2 };

struct settings {
  struct gen_settings gen;
  const char *out;
};

static const struct cli_option options[] = {
    {.group = gen_option_group, SETTING(gen)},
    {.like = &out_option,
     SETTING(out),
     .help = "write each case and its answer there, as 01.in, 01.ans and so on"},
    {0},
};

// After a failure the closing line is left out, so that the file does not look whole.
static int print_cases(const struct puzzle *puzzle, struct generator *generator, uint64_t first,
                       uint64_t count) {
  struct rollmaze_case c = {0};
  struct rollmaze_error error = {0};
  SCOPED(text) out = {0};
  int status = EXIT_OK;
  for (uint64_t i = 0; i < count && !status; i++) {
    if (generator_make(generator, first + i, &c, &error) != STATUS_OK) break;
    if (i == 0) file_write_opening(puzzle, count, &out);
    case_write(&c, &out);
    if (out.size >= BYTES_A_WRITE) status = print_text(&out);
  }
  if (error.status == STATUS_OK) file_write_closing(puzzle, &out);
  if (!status) status = print_text(&out);
  if (!status && error.status != STATUS_OK) status = print_failure(&error, NULL);
  case_free(&c);
  return status;
}

// Makes the folder, and refuses one that has a file for any of these cases, however it is padded.
static int prepare_folder(const char *path, uint64_t first, uint64_t count) {
  int errnum = folder_make(path), status = EXIT_OK;
  SCOPED_DIR *folder = errnum ? NULL : opendir(path);
  if (!folder)
    return fail_with(EXIT_ENVIRONMENT, "cannot use the folder %s: %s", path,
                     strerror(errnum ? errnum : errno));
  for (const char *name; !status && (name = folder_next(folder));) {
    uint64_t number;
    const char *rest = scan_number(name, UINT64_MAX, &number);
    if (rest && number - first < count && (!strcmp(rest, ".in") || !strcmp(rest, ".ans")))
      status =
          fail_with(EXIT_BAD_INPUT, "%s already has %s; choose another folder, or another --first",
                    path, name);
  }
  return status;
}

// A test is a case and its answer, each in a file of its own. They are written to a hidden folder
// and moved out of it at the end, so a run that fails leaves nothing in the way of the next.
struct test_writer {
  const char *folder;
  struct path hidden;
  uint64_t first;
  int digits;
  struct test_case test;
  struct solver solver;
  struct text text;
};

// The files are counted from 0, each case before its answer. Their names have the numbers of their
// cases, padded so that they sort in order.
static struct path path_of(const struct test_writer *writer, const char *folder, uint64_t file) {
  return path_format("%s/%0*" PRIu64 "%s", folder, writer->digits, writer->first + file / 2,
                     file % 2 ? ".ans" : ".in");
}

static int print_write_error(const struct test_writer *writer, uint64_t file, int errnum) {
  return fail_with(EXIT_ENVIRONMENT, "cannot write %s: %s",
                   path_of(writer, writer->folder, file).text, strerror(errnum));
}

// Writes the text to a new file, and empties it.
static int save(struct test_writer *writer, uint64_t file) {
  int errnum = file_create(path_of(writer, writer->hidden.text, file).text, &writer->text);
  text_clear(&writer->text);
  return errnum ? print_write_error(writer, file, errnum) : EXIT_OK;
}

static int write_test(struct test_writer *writer, struct generator *generator, uint64_t index) {
  struct test_case *test = &writer->test;
  struct rollmaze_error error;
  if (generator_make(generator, writer->first + index, &test->c, &error) ||
      test_case_solve(test, &writer->solver, &error))
    return print_failure(&error, NULL);
  file_write(&test->c, &writer->text);
  TRY(save(writer, 2 * index));
  test_case_write_answer(test, 1, &writer->text);
  return save(writer, 2 * index + 1);
}

// Moves all the files into the user's folder, or none.
static int move_out(const struct test_writer *writer, uint64_t file_count) {
  for (uint64_t file = 0; file < file_count; file++) {
    const struct path from = path_of(writer, writer->hidden.text, file);
    if (rename(from.text, path_of(writer, writer->folder, file).text) == 0) continue;
    int status = print_write_error(writer, file, errno);
    while (file--) unlink(path_of(writer, writer->folder, file).text);
    return status;
  }
  return EXIT_OK;
}

static int write_tests(const char *folder, struct generator *generator, uint64_t first,
                       uint64_t count) {
  int digits = snprintf(NULL, 0, "%" PRIu64, first + count - 1);
  struct test_writer writer = {
      .folder = folder, .first = first, .digits = MAX(digits, LEAST_DIGITS)};
  int status = prepare_folder(folder, first, count);
  if (status) return status;
  interrupts_catch();
  int errnum = folder_make_temporary(&writer.hidden, folder, ".rollmaze");
  if (errnum) return print_write_error(&writer, 0, errnum);
  for (uint64_t i = 0; i < count && !status && !interrupted(); i++)
    status = write_test(&writer, generator, i);

  interrupts_hold();
  if (!status) status = prepare_folder(folder, first, count); // others may write there
  if (!status && !interrupted()) status = move_out(&writer, 2 * count);
  remove_tree(writer.hidden.text);
  interrupts_release();
  case_free(&writer.test.c);
  solver_free(&writer.solver);
  text_free(&writer.text);
  return status;
}

static void list_families(struct text *out) {
  text_add_string(out, "\nFamilies:\n");
  for (size_t i = 0; gen_family_name(i); i++)
    text_printf(out, "  %-12s %s\n", gen_family_name(i), gen_family_summary(i));
}

static int run(int argc, char **argv) {
  struct settings settings = {.gen = GEN_SETTINGS_DEFAULT};
  struct operands operands = parse_options(argc, argv, &settings);
  const struct puzzle *puzzle = choose_puzzle(operands.words[0]);
  uint64_t most = puzzle->most_cases ? (uint64_t)puzzle->most_cases : UINT64_MAX;
  uint64_t count = settings.gen.count ? settings.gen.count : MIN(DEFAULT_COUNT, most);
  if (count > most && !settings.out)
    refuse_usage("a file of the puzzle '%s' holds at most %" PRIu64
                 " case%s; --out DIR writes a file for each",
                 puzzle->name, most, plural(most));
  const char *map = settings.gen.options.map;
  struct stat file;
  if (map && !settings.out && stat(map, &file) == 0 && output_is_input(NULL, &file))
    return print_overwrite_error(map);

  struct rollmaze_error error;
  struct generator *generator = generator_new(puzzle, &settings.gen.options, &error);
  if (!generator) return print_failure(&error, error.place.line ? map : NULL);
  int status = settings.out ? write_tests(settings.out, generator, settings.gen.first, count)
                            : print_cases(puzzle, generator, settings.gen.first, count);
  generator_free(generator);
  return status;
}

const struct command gen_command = {
    .name = "gen",
    .summary = "Write a file of generated cases",
    .usage = "PUZZLE [OPTION...]",
    .details = "Case number I depends only on the options, the seed, I and the release. Without\n"
               "--count, ten cases are made, or as many as a file of the puzzle can hold. The\n"
               "default family is mix, but map with --map, and scatter with --density.\n",
    .more_details = list_families,
    .examples = "  rollmaze gen cube --count 100 >tests.in\n"
                "  rollmaze gen monocycle --family long --size 25x25 --seed random\n"
                "  rollmaze gen keys --count 30 --out tests\n"
                "  rollmaze gen cube --first 4711 --count 1\n"
                "  rollmaze gen cube --map Berlin_0_256.map --size 30x30 --solvable\n",
    .options = options,
    .takes_one_operand = true,
    .run = run,
};
