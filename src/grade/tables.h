// The grades as tables: for a terminal, and for a spreadsheet. Every submission must have its
// grade.
#pragma once

#include "grade/gradebook.h"

void write_terminal_table(const struct gradebook *book, bool colour, struct text *out);
void write_spreadsheet(const struct gradebook *book, struct text *out);

// The cells that the terminal and the page have in common. One that does not apply is empty.
struct cells {
  char passed[48], time[32], memory[32], size[64];
};
struct cells cells_of(const struct grade *grade);

// Appends how many have each verdict, as in "3 AC, 1 WA".
void write_tally(const struct gradebook *book, struct text *out);
