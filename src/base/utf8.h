// UTF-8, for reading it and for keeping other people's text harmless.
#pragma once

#include "base/text.h"

#define REPLACEMENT_CHARACTER "\xef\xbf\xbd" // U+FFFD

// How many bytes a character that starts with `lead` claims.
static inline size_t utf8_length(uint8_t lead) {
  return lead < 0xc2 || lead > 0xf4 ? 1 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
}

// Decodes the first character of `size` > 0 bytes. Returns its length, or 0 if it is malformed.
size_t utf8_decode(const char *bytes, size_t size, uint32_t *character);

// Appends bytes so that they are valid UTF-8 and do nothing to a terminal: control characters,
// line breaks among them, and malformed bytes become \xNN.
void text_add_printable(struct text *text, const char *bytes, size_t size);
static inline void write_printable(struct text *text, const char *string) {
  text_add_printable(text, string, strlen(string));
}

// The same between two strings of rollmaze's own.
static inline void write_between(struct text *text, const char *before, const char *string,
                                 const char *after) {
  text_add_string(text, before);
  write_printable(text, string);
  text_add_string(text, after);
}

// Appends bytes as valid UTF-8, as JSON needs: each malformed byte becomes U+FFFD.
void text_add_utf8(struct text *text, const char *bytes, size_t size);

// Appends printable UTF-8 as text of XML or HTML.
void text_add_markup(struct text *text, const char *bytes, size_t size);
