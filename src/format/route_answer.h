// Writes answers that hold a route.
#pragma once

#include "base/text.h"
#include "model/rules.h"

enum { PLACEHOLDERS = COLUMN_NUMBER + 1 };

static inline bool lists_squares(const struct puzzle *puzzle) {
  return !count_placeholders(&puzzle->route_item, MOVE_LETTER);
}

static inline const char *separator_of(const struct puzzle *puzzle) {
  return puzzle->description->between_items ? puzzle->description->between_items : "";
}

// As case_write_answer, for rules that are open on the case and a route whose start is known.
void write_answer_from(struct rules *rules, uint64_t number, int64_t cost, struct point start,
                       const char *path, struct text *out);
