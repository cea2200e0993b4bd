// Part of a text, which may hold any bytes.
#pragma once

#include "base/text.h"

struct span {
  const char *at, *end;
};

static inline struct span span_of(const struct text *text) {
  return (struct span){text_string(text), text_string(text) + text->size};
}

static inline size_t span_size(struct span span) { return (size_t)(span.end - span.at); }

static inline bool same_span(struct span a, struct span b) {
  return span_size(a) == span_size(b) && (a.at == a.end || memcmp(a.at, b.at, span_size(a)) == 0);
}

// Takes the next line off the text, and gives it without its LF or CRLF.
static inline struct span take_line(struct span *text) {
  const char *line_break = memchr(text->at, '\n', span_size(*text));
  struct span line = {text->at, line_break ? line_break : text->end};
  text->at = line.end + (line_break != NULL);
  line.end -= line.at < line.end && line.end[-1] == '\r';
  return line;
}
