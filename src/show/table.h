// Tables of other people's text, in columns that line up on a terminal.
#pragma once

#include "base/text.h"
#include "os/string_list.h"

// Start from {0} and the first group of fields.
struct table {
  size_t columns;
  size_t first_number, last_number; // the columns that are set to the right
  int indent;
  int most_width; // a wider cell pushes the rest of its row along; 0 for no limit
  const char *(*colour_of)(size_t row, size_t column, const char *cell); // an escape, or NULL

  struct strings cells; // row by row
};

void table_write(const struct table *table, struct text *out);
static inline void table_free(struct table *table) { strings_free(&table->cells); }
