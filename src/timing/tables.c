#include "timing/tables.h"

#include "base/utf8.h"
#include "os/string_list.h"
#include "show/table.h"
#include "timing/figures.h"
#include "timing/results.h"

struct page {
  struct text *out;
  bool is_markdown;
};

// ---- Text and tables, in either medium ----

static void add_text(struct page page, const char *text) {
  SCOPED(text) printable = {0};
  write_printable(&printable, text);
  for (size_t i = 0; i < printable.size; i++) {
    if (page.is_markdown && strchr("\\`*_<>|&~[]", printable.bytes[i]))
      text_add_string(page.out, "\\");
    text_add(page.out, &printable.bytes[i], 1);
  }
}

enum line_style { HEADING, NOTE };

PRINTF_LIKE(3, 4)
static void add_line(struct page page, enum line_style style, const char *format, ...) {
  char line[1200];
  FORMAT_INTO(line, sizeof line, format);
  text_add_string(page.out, style == HEADING ? (page.is_markdown ? "\n## " : "\n")
                                             : (page.is_markdown ? "\n" : "  "));
  add_text(page, line);
  text_add_string(page.out, "\n");
}

// The first column is set to the left, and the others to the right.
static void add_table(struct page page, const struct strings *cells, size_t columns) {
  if (!page.is_markdown) {
    table_write(&(struct table){columns, 1, columns, .indent = 2, .cells = *cells}, page.out);
    return;
  }
  for (size_t i = 0; i < cells->count; i++) {
    text_add_string(page.out, i ? "| " : "\n| ");
    add_text(page, cells->items[i]);
    text_add_string(page.out, (i + 1) % columns ? " " : " |\n");
    for (size_t column = 0; i + 1 == columns && column < columns; column++)
      text_printf(page.out, "%s%s", column ? "--:|" : "|---|", column + 1 == columns ? "\n" : "");
  }
}

// ---- One corpus ----

// A ratio tells nothing if its spread is huge, or is large and could as well make it 1.
static struct phrase ratio_figure(double ratio, double spread, const char *suffix) {
  if (ratio <= 0) return (struct phrase){"-"};
  if (spread > 0.5 || (spread > 0.2 && logarithm(MAX(ratio, 1 / ratio)) < 2 * spread))
    return (struct phrase){"too noisy to tell"};
  return phrase("%s%s", ratio == 1 && spread <= 0 ? "1" : measured_figure(ratio, spread).text,
                suffix);
}

static bool is_on_own_cases(const json_t *result) {
  return json_is_true(json_object_get(result, "ratio_on_own_cases"));
}

static void add_result(struct strings *cells, const json_t *result, bool is_counted) {
  const bool is_ok = has_string(result, "status", "ok");
  const double start_up = number_in(result, "start_up");
  struct phrase row[] = {figure_a_case(result),
                         number_in(result, "per_case") > 0
                             ? percent_figure(number_in(result, "spread"))
                             : (struct phrase){"-"},
                         ratio_figure(number_in(result, "ratio"), number_in(result, "ratio_spread"),
                                      is_on_own_cases(result) ? "x*" : "x"),
                         figure_to_place(number_in(result, "cases"), 0),
                         start_up > 0 ? start_up_figure(start_up) : (struct phrase){"-"},
                         phrase("%.1f MiB", number_in(result, "peak_kib") / 1024)};
  if (has_string(result, "status", "timeout")) row[0] = (struct phrase){"TIMEOUT"};
  strings_add(cells, string_in(result, "name"));
  for (size_t i = 0; i < COUNT_OF(row); i++)
    if (!is_counted || i == 0 || i == 3 || i == 5)
      strings_add(cells, is_ok || !i ? row[i].text : "");
}

static struct phrase change_figure(const json_t *comparison, const char *key) {
  const double ratio = 1 + number_in(comparison, key);
  return measured_figure(ratio, ratio < 1 ? 0.05 : 0.01);
}

static void add_comparison(struct page page, const json_t *result, bool is_counted) {
  const json_t *comparison = json_object_get(result, "comparison");
  const char *name = string_in(result, "name"), *rival = string_in(comparison, "against");
  const char *verdict = string_in(comparison, "verdict");
  if (!comparison) return;
  if (has_string(comparison, "verdict", "cannot tell"))
    add_line(page, NOTE,
             "%s: cannot tell, against %s: starting the process is most of the time, even on these "
             "cases. --instructions can compare them.",
             name, rival);
  else if (is_counted)
    add_line(page, NOTE, "%s: %s, against %s: it takes %.3f times as many instructions.", name,
             verdict, rival, 1 + number_in(comparison, "change"));
  else
    add_line(page, NOTE,
             "%s: %s, against %s: its runs take %s times as long (%s to %s, from %.0f rounds).",
             name, verdict, rival, change_figure(comparison, "change").text,
             change_figure(comparison, "least_change").text,
             change_figure(comparison, "most_change").text, number_in(comparison, "rounds"));
}

static void add_notes(struct page page, const json_t *corpus, bool is_counted) {
  bool has_bound = false, has_files = false, has_star = false;
  FOR_EACH_IN (result, corpus, "results") {
    if (!has_string(result, "status", "ok"))
      add_line(page, NOTE, "%s: %s", string_in(result, "name"), string_in(result, "detail"));
    add_comparison(page, result, is_counted);
    has_bound |= number_in(result, "at_most") > 0;
    has_files |= number_in(result, "files") > 1 && !is_counted;
    has_star |= is_on_own_cases(result);
  }
  if (has_bound)
    add_line(page, NOTE,
             "A time with < includes the start-up: the cases are too few to tell the two apart.");
  if (has_files)
    add_line(page, NOTE,
             "Each file of cases gets a process of its own, and the times include its start-up.");
  if (has_star) add_line(page, NOTE, "A ratio with * is to the first row on the same few cases.");
}

static void add_corpus(struct page page, const json_t *corpus) {
  const bool is_counted = json_object_get(item_in(corpus, "results", 0), "instructions");
  SCOPED(strings) cells = {0};
  add_line(page, HEADING, "%s, %s: %s case%s", string_in(corpus, "puzzle"),
           string_in(corpus, "corpus"), figure_to_place(number_in(corpus, "cases"), 0).text,
           plural((uint64_t)number_in(corpus, "cases")));
  if (is_counted)
    strings_add_each(&cells, "program", "instructions a case", "cases", "peak memory", NULL);
  else
    strings_add_each(&cells, "program", "time a case", "spread", "ratio", "cases", "start-up",
                     "peak memory", NULL);
  const size_t columns = cells.count;
  FOR_EACH_IN (result, corpus, "results") add_result(&cells, result, is_counted);
  add_table(page, &cells, columns);
  add_notes(page, corpus, is_counted);
}

// ---- All the corpora ----

static const json_t *result_with(const json_t *corpus, const char *key, const char *value) {
  FOR_EACH_IN (result, corpus, "results")
    if (has_string(result, key, value)) return result;
  return NULL;
}

// It has a row for each corpus that the baseline ran on, and a column for each program.
static void add_speed_ups(struct page page, const json_t *results) {
  SCOPED(strings) cells = {0};
  strings_add(&cells, "corpus");
  FOR_EACH_IN (corpus, results, "corpora")
    FOR_EACH_IN (result, corpus, "results")
      if (json_object_get(result, "speed_up") && !has_string(result, "kind", "baseline") &&
          !has_string(result, "kind", "floor") && !strings_have(&cells, string_in(result, "name")))
        strings_add(&cells, string_in(result, "name"));
  const size_t columns = cells.count;
  FOR_EACH_IN (corpus, results, "corpora") {
    if (!result_with(corpus, "kind", "baseline")) continue;
    strings_printf(&cells, "%s, %s", string_in(corpus, "puzzle"), string_in(corpus, "corpus"));
    for (size_t i = 1; i < columns; i++) {
      const json_t *result = result_with(corpus, "name", cells.items[i]);
      strings_add(&cells, ratio_figure(number_in(result, "speed_up"),
                                       number_in(result, "speed_up_spread"), "")
                              .text);
    }
  }
  if (cells.count == columns) return;
  add_line(page, HEADING, "Times faster than the baseline");
  add_table(page, &cells, columns);
}

static void add_growth(struct page page, const json_t *results) {
  if (json_object_get(results, "growth")) add_line(page, HEADING, "Growth");
  FOR_EACH_IN (growth, results, "growth")
    if (json_is_null(json_object_get(growth, "exponent")))
      add_line(page, NOTE, "%s: cannot tell, since too few sizes gave it more to do than to start.",
               string_in(growth, "name"));
    else
      add_line(page, NOTE, "%s grows as squares^%.2f, from %s to %s squares.",
               string_in(growth, "name"), number_in(growth, "exponent"),
               figure_to_place(number_in(growth, "least_squares"), 0).text,
               figure_to_place(number_in(growth, "most_squares"), 0).text);
}

static void add_machine(struct page page, const json_t *results) {
  SCOPED(text) line = {0};
  text_printf(&line, "%s on %s, %.0f processors, %s; %s%s", string_in(results, "version"),
              string_in(results, "processor"), number_in(results, "processors"),
              string_in(results, "system"), string_in(results, "hyperfine"),
              string_in(results, "counter"));
  add_text(page, line.bytes);
}

void write_machine(const json_t *results, struct text *out) {
  add_machine((struct page){out, false}, results);
  text_add_string(out, "\n");
}

void write_corpus(const json_t *corpus, struct text *out) {
  add_corpus((struct page){out, false}, corpus);
}

void write_conclusions(const json_t *results, struct text *out) {
  add_speed_ups((struct page){out, false}, results);
  add_growth((struct page){out, false}, results);
}

void write_markdown(const json_t *results, struct text *out) {
  const struct page page = {out, true};
  text_add_string(out, "# Benchmark\n\n");
  add_machine(page, results);
  text_printf(out, "; %s.\n", string_in(results, "date"));
  if (!json_is_true(json_object_get(results, "complete")))
    text_add_string(out, "\n**This run is unfinished.**\n");
  add_speed_ups(page, results);
  add_growth(page, results);
  FOR_EACH_IN (corpus, results, "corpora") add_corpus(page, corpus);
}
