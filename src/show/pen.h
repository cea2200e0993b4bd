// Writes coloured symbols, lines and keys for a terminal.
#pragma once

#include "base/text.h"

enum { TERMINAL_COLUMNS = 80, INDENT = 2 };

struct pen {
  struct text *out;
  bool has_colour;
  int key_column; // how much of the key's current line is filled
};

// `colour` is a CSS colour name, or NULL.
void put_symbol(struct pen *pen, const char *symbol, const char *colour);
void put_glyph(struct pen *pen, char glyph, const char *colour);
void put_blanks(struct pen *pen, int count);

// Drops the blanks at the end of the line, and ends it.
void end_line(struct pen *pen);

// A key is a list of symbols with their meanings, which runs over as many lines as it needs.
// `separator` goes before an entry that does not start a line. The meaning may hold any bytes.
void begin_key(struct pen *pen);
void put_key_entry(struct pen *pen, const char *separator, const char *symbol, const char *colour,
                   const char *meaning);
void end_key_line(struct pen *pen);
void put_key_line(struct pen *pen, const char *line);
