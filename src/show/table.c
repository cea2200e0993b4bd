#include "show/table.h"

#include <locale.h>
#include <wchar.h>

#include "base/utf8.h"
#include "os/memory.h"

enum { GAP = 2 };

// Makes `shown` the cell as it is safe to print, and returns how many columns that takes.
static int show_cell(const char *cell, struct text *shown) {
  text_clear(shown);
  write_printable(shown, cell);
  int width = 0;
  for (size_t at = 0; at < shown->size;) {
    uint32_t character;
    at += utf8_decode(shown->bytes + at, shown->size - at, &character);
    const int columns = wcwidth((wchar_t)character);
    width += columns < 0 ? 1 : columns;
  }
  return width;
}

static void write_row(const struct table *table, size_t row, const int *widths, struct text *out) {
  SCOPED(text) shown = {0};
  int gap = table->indent; // it is written only when something follows it
  for (size_t column = 0; column < table->columns; column++) {
    const char *cell = table->cells.items[row * table->columns + column];
    const char *colour = table->colour_of ? table->colour_of(row, column, cell) : NULL;
    const int width = show_cell(cell, &shown), padding = MAX(widths[column] - width, 0);
    const int before = column >= table->first_number && column <= table->last_number ? padding : 0;
    if (shown.size) {
      text_printf(out, "%*s%s%s%s", gap + before, "", colour ? colour : "", shown.bytes,
                  colour ? "\033[0m" : "");
      gap = -before;
    }
    gap += padding + GAP;
  }
  text_add_string(out, "\n");
}

// Only in a locale of UTF-8 does wcwidth know which characters are wide.
void table_write(const struct table *table, struct text *out) {
  locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0), before = uselocale(utf8);
  int *widths = allocate(table->columns, sizeof *widths);
  SCOPED(text) shown = {0};
  for (size_t i = 0; i < table->cells.count; i++) {
    int width = show_cell(table->cells.items[i], &shown), *widest = &widths[i % table->columns];
    *widest = MAX(*widest, table->most_width ? MIN(width, table->most_width) : width);
  }
  for (size_t row = 0; row < table->cells.count / table->columns; row++)
    write_row(table, row, widths, out);
  free(widths);
  uselocale(before);
  if (utf8) freelocale(utf8);
}
