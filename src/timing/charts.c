// gnuplot reads its table from a file, so that no user's text enters its script. A puzzle's name
// has only letters, digits and dashes.
#include "timing/charts.h"

#include <unistd.h>

#include "base/utf8.h"
#include "os/embedded.h"
#include "os/file.h"
#include "os/string_list.h"
#include "run/tool.h"
#include "timing/figures.h"
#include "timing/results.h"

// In microseconds, or instructions; 0 if there is nothing to plot.
static double plotted(const json_t *result) {
  return number_in(result, "instructions") +
         1e6 * (number_in(result, "per_case") + number_in(result, "at_most") +
                number_in(result, "at_least"));
}

static void add_point(const json_t *result, struct text *table) {
  const double value = plotted(result);
  text_printf(table, value > 0 ? "%g " : "NaN ", value);
  text_printf(table, "%g %c", value * MIN(number_in(result, "spread"), 0.9),
              number_in(result, "at_most") > 0                  ? '<'
              : number_in(result, "at_least") > 0 || value <= 0 ? '>'
                                                                : '=');
}

static void add_quoted(const char *label, struct text *table) {
  enum { MOST_BYTES = 32 };
  const bool is_cut = strlen(label) > MOST_BYTES;
  text_add_string(table, is_cut ? " \"..." : " \"");
  if (is_cut) label += strlen(label) - MOST_BYTES;
  while ((*label & 0xc0) == 0x80) label++;
  const size_t start = table->size;
  write_printable(table, label);
  for (char *at = table->bytes + start; (at = strpbrk(at, "\"\\"));) *at = '\'';
  text_add_string(table, "\"");
}

// Only a ladder of sizes can be joined by lines, since other corpora differ in more than size.
static bool is_rung(const json_t *corpus) {
  return starts_with(string_in(corpus, "corpus"), LADDER_PREFIX);
}

static bool is_charted(const json_t *corpus, const char *puzzle) {
  double sum = 0;
  FOR_EACH_IN (result, corpus, "results") sum += plotted(result);
  return sum > 0 && has_string(corpus, "puzzle", puzzle);
}

static json_t *corpora_to_chart(const json_t *results, const char *puzzle, bool as_lines) {
  json_t *chosen = json_array();
  size_t rungs = 0;
  FOR_EACH_IN (corpus, results, "corpora") rungs += is_charted(corpus, puzzle) && is_rung(corpus);
  FOR_EACH_IN (corpus, results, "corpora") {
    if (!is_charted(corpus, puzzle) || (rungs > 1 && is_rung(corpus)) != as_lines) continue;
    size_t place = json_array_size(chosen);
    while (as_lines && place &&
           number_in(json_array_get(chosen, place - 1), "side") > number_in(corpus, "side"))
      place--;
    json_array_insert(chosen, place, corpus);
  }
  return json_pack("{so}", "corpora", chosen);
}

// It has a block for each program, with lines of side, time, error bar and sign.
static void write_lines_table(const json_t *chart, struct text *table) {
  FOR_EACH_IN (program, item_in(chart, "corpora", 0), "results") {
    const size_t start = table->size;
    FOR_EACH_IN (corpus, chart, "corpora") {
      const json_t *result = item_in(corpus, "results", program_index);
      if (plotted(result) <= 0) continue;
      if (table->size == start) add_quoted(string_in(program, "name"), table);
      text_printf(table, "\n%g ", number_in(corpus, "side"));
      add_point(result, table);
    }
    if (table->size > start) text_add_string(table, "\n\n\n");
  }
}

// It has a line for each program, with its time, error bar, sign, name and figure. A line with the
// sign : names the corpus of those below it.
static void write_bars_table(const json_t *chart, struct text *table) {
  FOR_EACH_IN (corpus, chart, "corpora") {
    text_add_string(table, "NaN 0 : \"\"");
    add_quoted(string_in(corpus, "corpus"), table);
    FOR_EACH_IN (result, corpus, "results") {
      text_add_string(table, "\n");
      add_point(result, table);
      add_quoted(string_in(result, "name"), table);
      add_quoted(figure_a_case(result).text, table);
    }
    text_add_string(table, "\n");
  }
}

static enum status run_gnuplot(const struct text *script, const struct text *table,
                               const char *file, struct rollmaze_error *error) {
  SCOPED(workspace) folder = {0};
  SCOPED(text) svg = {0};
  TRY(workspace_make(&folder, error));
  TRY(status_from_errno(file_create_in(folder.path, "chart.tsv", table->bytes), "write in",
                        folder.path, error));
  SCOPED(strings) command = words_of("/bin/sh -c 'cd \"$0\" && exec gnuplot'");
  strings_add(&command, folder.path);
  TRY(run_tool(command.items, script, &svg, error));
  return save_text(file, &svg, error);
}

static enum status draw_puzzle(const json_t *results, const char *puzzle, const char *folder,
                               struct text *markdown, struct rollmaze_error *error) {
  const bool is_counted = json_object_get(results, "counter");
  const char *suffix = "";
  for (int as_lines = 1; as_lines >= is_counted; as_lines--) {
    json_auto_t *chart = corpora_to_chart(results, puzzle, as_lines);
    SCOPED(text) table = {0}, script = {0};
    (as_lines ? write_lines_table : write_bars_table)(chart, &table);
    if (!table.size) continue;
    text_printf(&script, "puzzle = '%s'\nis_counted = %d\n%s", puzzle, is_counted,
                embedded_file(as_lines ? "timing/charts/lines.gp" : "timing/charts/bars.gp"));
    const struct path file = path_format("%s/%s%s.svg", folder, puzzle, suffix);
    TRY(run_gnuplot(&script, &table, file.text, error));
    text_printf(markdown, "\n![%s: %s](%s)\n",
                as_lines ? "Time against grid size" : "Time for one case", puzzle,
                path_name(file.text));
    suffix = "-bars";
  }
  return STATUS_OK;
}

static bool is_puzzle_name(const char *name) {
  return *name && !name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789-")];
}

enum status draw_charts(const json_t *results, const char *folder, struct text *markdown,
                        struct rollmaze_error *error) {
  SCOPED(strings) drawn = {0};
  FOR_EACH_IN (corpus, results, "corpora") {
    const char *puzzle = string_in(corpus, "puzzle");
    if (!is_puzzle_name(puzzle) || strings_have(&drawn, puzzle)) continue;
    strings_add(&drawn, puzzle);
    TRY(draw_puzzle(results, puzzle, folder, markdown, error));
  }
  return STATUS_OK;
}

void remove_charts(const json_t *earlier, const char *folder) {
  FOR_EACH_IN (corpus, earlier, "corpora")
    for (int is_bars = 0; is_bars < 2 && is_puzzle_name(string_in(corpus, "puzzle")); is_bars++)
      unlink(path_format("%s/%s%s.svg", folder, string_in(corpus, "puzzle"), is_bars ? "-bars" : "")
                 .text);
}
