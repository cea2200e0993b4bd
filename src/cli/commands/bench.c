// rollmaze bench: checks some programs, and compares their speed.
#include <stdlib.h>

#include "cli/bench_session.h"
#include "cli/diff_options.h"
#include "cli/output.h"
#include "os/memory.h"

enum { RUNS_TO_COMPARE = 30, RUNS_OF_A_RUNG = 5, MOST_RUNS = 9999, MEMORY_MIB = 4096 };
static const double TIME_LIMIT_SECONDS = 10, RUN_SECONDS = 0.1;

struct settings {
  struct bench_plan plan;
  struct bench bench;
  struct strings rows;
  uint64_t runs;
};

static const char *parse_another(const char *text, void *field) {
  strings_add(field, text);
  return NULL;
}

static const char *parse_slowdown(const char *text, void *field) {
  char *end;
  const double percent = strtod(text, &end);
  if (!strspn(text, "0123456789.") || end == text || (*end && strcmp(end, "%") != 0))
    return "a percentage, such as 5";
  *(double *)field = 1 + percent / 100;
  return NULL;
}

static const struct cli_option options[] = {
    {"max-slowdown", "PERCENT", parse_slowdown, SETTING(plan.most_ratio),
     .help = "exit 1 if a program is surely slower than the first by more"},
    {"instructions", SETTING(bench.counts_instructions),
     .help = "count instructions in place of time, for a noisy machine"},
    {"growth", SETTING(plan.measures_growth),
     .help = "time a ladder of sizes, draw it, and fit the exponent"},
    {.like = &out_option,
     SETTING(plan.out),
     .help = "where to put the results (default: a new folder in rollmaze-out)"},
    {"input", "FILE", parse_another, SETTING(plan.inputs),
     .help = "take the cases from this file, and from any others given so"},
    {.group = gen_option_group, SETTING(plan.gen)},
    {"runs", "N", parse_count, SETTING(runs),
     .help = "timed runs of each program (default 30, or 5 with --growth)"},
    {"run-time", "SECONDS", parse_seconds, SETTING(bench.run_seconds),
     .help = "how much work a timed run should hold (default 0.1)"},
    {.like = &time_limit_option,
     SETTING(bench.options.limits.seconds),
     .help = "give up on a run that takes longer (default 10)"},
    {.like = &memory_limit_option,
     SETTING(bench.options.limits.memory_mib),
     .help = "the most memory that a run may use (default 4096)"},
    {.like = &spacing_option,
     SETTING(bench.options.limits.spacing),
     .help = "whether blanks and line breaks count (default: any)"},
    {"no-sandbox", SETTING(bench.options.program.no_sandbox),
     .help = "let a SOURCE change your files and reach the network"},
    {.like = &flags_option,
     SETTING(bench.options.program.flags),
     .help = "more flags for the compiler of each SOURCE"},
    {"row", "ROW", parse_another, SETTING(rows),
     .help = "for rollmaze-bench: a program, as '[+]KIND SECONDS NAME=COMMAND'"},
    {"corpus", "NAME", parse_string, SETTING(plan.corpus),
     .help = "for rollmaze-bench: what the results call the cases"},
    {"part", "K/N", parse_shard, SETTING(plan.part),
     .help = "for rollmaze-bench: this is the Kth of N runs that share --out"},
    {0},
};

// A word is a source if it has no =, or is a file.
static void name_row(struct row *row, char *word) {
  struct stat file;
  char *sign = strchr(word, '=');
  row->name = word;
  if (!sign && !language_of(word))
    refuse_usage("expected a source or NAME=COMMAND, not '%s'", word);
  if (!sign || (language_of(word) && stat(word, &file) == 0)) {
    row->source = word;
    return;
  }
  if (sign == word || !sign[1]) refuse_usage("expected NAME=COMMAND, not '%s'", word);
  *sign = '\0';
  row->command = sign + 1;
}

// With a +, it is compared with the row before it.
static void read_row(struct row *row, char *text, bool is_first) {
  if (*text == '+' && !is_first) row->rival = row - 1;
  text += *text == '+';
  const size_t length = strcspn(text, " ");
  while (row->kind < ROW_KINDS && (strlen(row_kind_name(row->kind)) != length ||
                                   strncmp(text, row_kind_name(row->kind), length) != 0))
    row->kind++;
  char *rest;
  row->time_limit = strtod(text + length, &rest);
  if (row->kind == ROW_KINDS || !(row->time_limit > 0) || *rest != ' ')
    refuse_usage("expected KIND SECONDS NAME=COMMAND, not '%s'", text);
  name_row(row, rest + 1);
}

static void choose_rows(struct settings *settings, char **words, size_t count) {
  struct bench *bench = &settings->bench;
  bench->rows = allocate(settings->rows.count + count + 1, sizeof *bench->rows);
  for (size_t i = 0; i < settings->rows.count; i++)
    read_row(&bench->rows[bench->row_count++], settings->rows.items[i], !i);
  for (size_t i = 0; i < count; i++) {
    struct row *row = &bench->rows[bench->row_count++];
    row->time_limit = bench->options.limits.seconds;
    if (row > bench->rows && !settings->plan.measures_growth) row->rival = bench->rows;
    name_row(row, words[i]);
  }
  if (!bench->row_count) refuse_usage("no program given");
}

static void check_options(const struct settings *settings, const struct operands *operands) {
  const struct bench_plan *plan = &settings->plan;
  if (operands->has_dashes) refuse_usage("give a command as NAME=COMMAND, in one word");
  if (plan->inputs.count && (plan->measures_growth || !gen_settings_are_default(&plan->gen)))
    refuse_usage("--input takes the place of --growth and the generator's options");
  if (settings->runs == 1 || settings->runs > MOST_RUNS)
    refuse_usage("--runs takes a number from 2 to 9999");
  if (plan->most_ratio > 0 && (plan->measures_growth || operands->count < 3))
    refuse_usage("--max-slowdown needs two programs, and goes without --growth");
  if (plan->most_ratio > 0 && settings->runs && settings->runs < LEAST_ROUNDS_TO_COMPARE)
    refuse_usage("--max-slowdown needs at least 13 runs to tell a difference");
}

static int run(int argc, char **argv) {
  struct settings settings = {.plan.gen = GEN_SETTINGS_DEFAULT,
                              .bench = {.run_seconds = RUN_SECONDS,
                                        .options = {.limits = {.seconds = TIME_LIMIT_SECONDS,
                                                               .memory_mib = MEMORY_MIB,
                                                               .spacing = ANY_SPACING},
                                                    .warn = print_warning}}};
  struct bench *bench = &settings.bench;
  struct operands operands = parse_options(argc, argv, &settings);
  bench->puzzle = choose_puzzle(operands.before_dashes ? operands.words[0] : NULL);
  check_options(&settings, &operands);
  choose_rows(&settings, operands.words + 1, (size_t)operands.count - 1);
  setenv("PUZZLE", operands.words[0], 1);
  bench->options.limits = limits_with_defaults(bench->options.limits, bench->puzzle);
  bench->runs = settings.runs                   ? (int)settings.runs
                : settings.plan.measures_growth ? RUNS_OF_A_RUNG
                                                : RUNS_TO_COMPARE;
  int status = run_bench_session(bench, &settings.plan);
  free(bench->rows);
  strings_free(&settings.rows);
  strings_free(&settings.plan.inputs);
  return status;
}

const struct command bench_command = {
    .name = "bench",
    .summary = "Check some programs, and compare their speed",
    .usage = "PUZZLE [OPTION...] (SOURCE | NAME=COMMAND)...",
    .details =
        "The programs run by turns under hyperfine, on the same cases: by default, several kinds\n"
        "of the judge's largest boards. Each is compared with the first. The exit status is 1 if\n"
        "one is wrong or crashes. A shell runs COMMAND, as you, with the puzzle in $PUZZLE.\n",
    .examples = "  rollmaze bench monocycle old.cpp new.cpp\n"
                "  rollmaze bench keys main.c branch.c --max-slowdown 5 --instructions\n"
                "  rollmaze bench wall-breaker mine.py 'pypy=pypy3 mine.py' --growth\n",
    .options = options,
    .run = run,
};
