// Reads the part of a case that follows its header: the rows, and the order if there is one.
#pragma once

#include "format/alphabet.h"
#include "format/scanner.h"

// Both functions fill in a case whose grid already has its size.

// The fast path takes the judge's exact format, and returns false for anything else. `text`
// starts at the first row, and holds fast_rows_size bytes and then SOURCE_SLACK more.
typedef bool fast_rows_fn(const char *text, const struct alphabet *alphabet,
                          struct rollmaze_case *c);
fast_rows_fn EVERY_ISA(read_rows_fast);

static inline size_t fast_rows_size(const struct rollmaze_case *c) {
  return grid_bits(&c->grid) + (c->puzzle->has_order ? (size_t)c->puzzle->mark_count : 0);
}

// The slow path takes every form that can be read without a guess, and says what is wrong with any
// other. The caller keeps `has_warned`, so that a file gets only one warning about unknown squares.
bool read_rows(struct scanner *s, const struct alphabet *alphabet, bool *has_warned,
               struct rollmaze_case *c);
