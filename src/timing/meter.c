#include "timing/meter.h"

#include <stdlib.h>

#include "run/tool.h"

enum { MAX_REPORT_BYTES = 1 << 16 };

// Each tool's report goes to descriptor 4. hyperfine 1.15 can give a program no input, so that
// comes as descriptor 3.
static const struct {
  const char *command, *version;
  double slowdown;
} tools[] = {
    [HYPERFINE] = {"hyperfine --shell none --style none --runs 1 --command-name timed "
                   "--export-csv /dev/fd/4",
                   "hyperfine --version", 1},
    [PERF] = {"perf stat --field-separator , --event instructions:u --log-fd 4 --",
              "perf --version", 1},
    [CACHEGRIND] = {"valgrind --tool=cachegrind --cache-sim=no --trace-children=yes --log-fd=4 "
                    "--cachegrind-out-file=/dev/null",
                    "valgrind --version", 100},
};

static void write_command(enum meter_tool tool, char *const *program, struct strings *command) {
  SCOPED(text) script = {0}, line = {0};
  text_add_string(&script, "exec <&3 3<&- >/dev/null");
  for (; *program; program++) quote_for_script(&script, " ", *program);
  strings_split(command, "/bin/sh -c 'exec \"$@\" 3<&0 4>&1' meter");
  strings_split(command, tools[tool].command);
  if (tool == HYPERFINE) {
    quote_for_script(&line, "/bin/sh -c ", script.bytes);
    strings_add(command, line.bytes);
  } else {
    strings_split(command, "/bin/sh -c");
    strings_add(command, script.bytes);
  }
}

// cachegrind has a line for each process, with commas in its number.
static double sum_instructions(const char *report) {
  double sum = 0;
  for (const char *at = report; (at = strstr(at, " refs:"));) {
    double count = 0;
    for (; *at && *at != '\n'; at++)
      if (*at >= '0' && *at <= '9') count = 10 * count + (*at - '0');
    sum += count;
  }
  return sum;
}

// 0 if the report has none, as where perf has no counters.
static double read_amount(enum meter_tool tool, const struct text *report) {
  const char *text = text_string(report), *row = strstr(text, "\ntimed,");
  if (tool == HYPERFINE) return row ? strtod(row + strlen("\ntimed,"), NULL) : 0;
  return tool == PERF ? strtod(text, NULL) : sum_instructions(text);
}

static bool works(enum meter_tool tool, struct rollmaze_error *error) {
  static char name[] = "true", *const program[] = {name, NULL};
  SCOPED(strings) command = {0};
  SCOPED(text) report = {0};
  write_command(tool, program, &command);
  return !run_tool(command.items, NULL, &report, error) && read_amount(tool, &report) > 0;
}

enum status choose_meter_tool(bool counts_instructions, enum meter_tool *tool, struct text *version,
                              struct rollmaze_error *error) {
  *tool = !counts_instructions ? HYPERFINE : works(PERF, error) ? PERF : CACHEGRIND;
  if (*tool != PERF && !works(*tool, error))
    return error_set(error, STATUS_SYSTEM_FAILED, "%s",
                     counts_instructions
                         ? "--instructions needs perf with the processor's counters, or valgrind; "
                           "Debian has the packages linux-perf and valgrind"
                         : "cannot run hyperfine; Debian has the package hyperfine");
  SCOPED(strings) command = words_of(tools[*tool].version);
  enum status status = run_tool(command.items, NULL, version, error);
  if (version->size) text_end(version, version->bytes + strcspn(version->bytes, "\n"));
  return status;
}

enum status meter_open(struct meter *meter, enum meter_tool tool, const struct solution *solution,
                       char *const *program, struct rollmaze_error *error) {
  meter->tool = tool;
  write_command(tool, program, &meter->command);
  return status_from_errno(solution_new_runner(solution, meter->command.items, &meter->runner),
                           "start", tools[tool].version, error);
}

enum status meter_measure(struct meter *meter, const struct text *input, double seconds,
                          double *amount, struct rollmaze_error *error) {
  struct run_limits limits = {.seconds = seconds * tools[meter->tool].slowdown,
                              .output_bytes = MAX_REPORT_BYTES};
  int errnum = runner_run(meter->runner, input, limits, &meter->run);
  const struct exit_info *exit_info = &meter->run.exit_info;
  *amount = read_amount(meter->tool, &meter->run.output);
  if (!is_clean_exit(exit_info) || *amount <= 0) *amount = RUN_FAILED;
  if (exit_info->over_time) *amount = RUN_TIMED_OUT;
  return status_from_errno(errnum, "run", tools[meter->tool].version, error);
}

void meter_close(struct meter *meter) {
  runner_free(meter->runner);
  run_free(&meter->run);
  strings_free(&meter->command);
}
