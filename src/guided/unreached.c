#include "guided/unreached.h"

#include <stdlib.h>

#include "os/file.h"

// The tools must be of clang's own version, so it is asked where they are.
static const char SCRIPT[] =
    "set -e; cd \"${1%/*}\"; \"$1\" counts raw; "
    "\"$($0 -print-prog-name=llvm-profdata)\" merge raw -o profile; "
    "\"$($0 -print-prog-name=llvm-cov)\" export -format=lcov -instr-profile profile \"$1\"";

static void add_line(const struct build *build, long number, struct text *out) {
  const char *line = build->recipe.source.text.bytes;
  for (long i = 1; i < number && *line; i++) line += strcspn(line, "\n"), line += *line != '\0';
  line += strspn(line, " \t");
  const size_t length = strcspn(line, "\r\n");
  if (strspn(line, "{}; \t") < length && !starts_with(line, "//"))
    text_printf(out, "%s:%ld: %.*s\n", build->options.source, number, (int)length, line);
}

// In the lcov format, SF: opens a file, and DA:LINE,COUNT gives each line that has code.
static void read_lcov(const struct build *build, char *lcov, struct text *out) {
  bool is_source = false;
  for (char *rest, *line = strtok_r(lcov, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
    if (starts_with(line, "SF:"))
      is_source = name_same_file(line + 3, build->recipe.source.path.text);
    if (!is_source || !starts_with(line, "DA:")) continue;
    const long number = strtol(line + 3, &line, 10);
    if (strcmp(line, ",0") == 0) add_line(build, number, out);
  }
}

enum status list_unreached_lines(struct solution *solution, const struct guided_builds *builds,
                                 const struct counters *counters, struct text *out,
                                 struct rollmaze_error *error) {
  struct build *build = &solution->build;
  SCOPED(text) counts = {0}, lcov = {0};
  text_add(&counts, counters->block_runs.items,
           (size_t)counters->block_runs.count * sizeof(uint64_t));
  TRY(save_text(path_in(build->folder.text, "counts").text, &counts, error));
  TRY(build_run_script(build, SCRIPT, builds->clang, builds->program.text, &lcov, error));
  if (lcov.size) read_lcov(build, lcov.bytes, out);
  return STATUS_OK;
}
