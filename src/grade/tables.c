#include "grade/tables.h"

#include <stdio.h>

#include "base/utf8.h"
#include "show/table.h"

static bool has_run(const struct grade *grade) { return grade->memory_mib > 0; }

struct cells cells_of(const struct grade *grade) {
  struct cells cells = {0};
  if (grade->verdict) {
    snprintf(cells.score, sizeof cells.score, "%g", grade->score);
    snprintf(cells.passed, sizeof cells.passed, "%zu/%zu", grade_count_tests(grade, ACCEPTED),
             json_array_size(grade->results));
  }
  if (has_run(grade)) {
    snprintf(cells.time, sizeof cells.time, "%.2f s", grade->seconds);
    snprintf(cells.memory, sizeof cells.memory, "%.0f MiB", grade->memory_mib);
  }
  if (grade->cases == 1)
    snprintf(cells.size, sizeof cells.size, "%d x %d", grade->width, grade->height);
  else if (grade->cases && !grade->focus)
    snprintf(cells.size, sizeof cells.size, "%d cases", grade->cases);
  else if (grade->cases)
    snprintf(cells.size, sizeof cells.size, "%d x %d, case %d of %d", grade->width, grade->height,
             grade->focus, grade->cases);
  return cells;
}

// ---- For a terminal ----

enum { NAME, VERDICT, SCORE, PASSED, TIME, MEMORY, SIZE, REMARK, COLUMNS_IN_TABLE };

// One very long name should not push every other row off the screen.
enum { MAX_COLUMN_WIDTH = 40 };

static const char *colour_of(size_t row, size_t column, const char *cell) {
  return !row || column != VERDICT ? NULL : strcmp(cell, ACCEPTED) == 0 ? "\033[32m" : "\033[1;31m";
}

void write_terminal_table(const struct marks *marks, bool colour, struct text *out) {
  SCOPED(table)
  table = {COLUMNS_IN_TABLE, SCORE, MEMORY, .most_width = MAX_COLUMN_WIDTH,
           .colour_of = colour ? colour_of : NULL};
  strings_add_each(&table.cells, "Student", "Verdict", "Score", "Passed", "Time", "Memory",
                   "Fails on", "Remark", NULL);
  for (const struct grade *grade = marks->grades; grade < marks->grades + marks->count; grade++) {
    const struct cells cells = cells_of(grade);
    SCOPED(text) remark = {0};
    write_remark(grade, grade->mistake ? grade->mistake : grade->detail, &remark);
    strings_printf(&table.cells, "%s%s", grade_label(grade), grade->is_late ? " (late)" : "");
    strings_add_each(&table.cells, grade->verdict ? grade->verdict : "-", cells.score, cells.passed,
                     cells.time, cells.memory, cells.size, remark.bytes, NULL);
  }
  table_write(&table, out);
}

// ---- For a spreadsheet ----

static bool starts_formula(const char *text) {
  text += strspn(text, " \"");
  return *text && strchr("=+-@", *text);
}

// Writes a cell and the comma or line end after it. Where a spreadsheet would see a formula, an
// apostrophe comes first. That includes the text after a semicolon, which in some countries starts
// a new cell.
static void add_cell(struct text *out, const char *text, const char *after) {
  SCOPED(text) safe = {0};
  if (text) write_printable(&safe, text);
  bool is_quoted = safe.size && strpbrk(safe.bytes, ",;\"");
  if (is_quoted) text_add_string(out, "\"");
  for (size_t i = 0; i < safe.size; i++) {
    if ((!i || safe.bytes[i - 1] == ';') && starts_formula(safe.bytes + i))
      text_add_string(out, "'");
    if (safe.bytes[i] == '"') text_add_string(out, "\"");
    text_add(out, safe.bytes + i, 1);
  }
  text_printf(out, "%s%s", is_quoted ? "\"" : "", after);
}

// Each student keeps to one line, so the lines of its input are joined.
static void add_input_cell(struct text *out, const char *input) {
  enum { MAX_INPUT_BYTES = 2000 };
  SCOPED(text) joined = {0};
  size_t size = input ? strlen(input) : 0;
  if (size && size <= MAX_INPUT_BYTES) text_add(&joined, input, size - 1);
  replace_all(&joined, "\n", " | ");
  add_cell(out, joined.bytes, ",");
}

static void add_record(struct text *out, const struct grade *grade) {
  add_cell(out, grade->submission, ",");
  add_cell(out, grade->verdict, ",");
  if (grade->verdict)
    text_printf(out, "%zu,%zu,", grade_count_tests(grade, ACCEPTED),
                json_array_size(grade->results));
  else
    text_add_string(out, ",,");
  if (has_run(grade))
    text_printf(out, "%.3f,%.1f,", grade->seconds, grade->memory_mib);
  else
    text_add_string(out, ",,");
  add_cell(out, grade->language, ",");
  add_cell(out, grade->mistake, ",");
  SCOPED(text) detail = {0};
  write_remark(grade, grade->detail, &detail);
  add_cell(out, detail.bytes, ",");
  add_cell(out, grade->failed_test, ",");
  add_input_cell(out, grade->input);
  add_cell(out, grade->student, ",");
  add_cell(out, grade->number, ",");
  add_cell(out, grade->is_late ? "yes" : "", ",");
  add_cell(out, cells_of(grade).score, ",");
  add_cell(out, grade->feedback, "\n");
}

// Excel reads a file as UTF-8 only after a byte-order mark. That gets in the way of scripts, so a
// file that is all ASCII has none.
void write_spreadsheet(const struct marks *marks, struct text *out) {
  SCOPED(text) rows = {0};
  text_add_string(&rows, "submission,verdict,passed,tests,seconds,memory_mib,language,mistake,"
                         "detail,failed_test,smallest_case,student,number,late,score,feedback\n");
  for (size_t i = 0; i < marks->count; i++) add_record(&rows, &marks->grades[i]);
  bool is_ascii = true;
  for (size_t i = 0; i < rows.size; i++) is_ascii &= (uint8_t)rows.bytes[i] < 0x80;
  if (!is_ascii) text_add_string(out, "\xef\xbb\xbf");
  text_add(out, rows.bytes, rows.size);
}
