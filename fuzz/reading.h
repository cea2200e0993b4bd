// Reads bytes to the end, and keeps everything that the reader said.
#pragma once

#include "format/reader.h"
#include "fuzz/fuzz.h"

struct reading {
  struct text cases; // written out again
  struct text notes; // warnings or violations, and refusals, with their places
  int case_count, note_count;
  bool fits_judge;
  struct rollmaze_error final_error;
};

// Takes a first line such as "@keys" off the input, and returns that puzzle. Without one it returns
// NULL, which leaves the reader to recognise the puzzle.
const struct puzzle *consume_puzzle_line(struct data_provider *provider);

// NULL for a puzzle that the reader should recognise by itself.
static inline const struct puzzle *puzzle_to_name(const struct puzzle *puzzle) {
  return puzzle->extras.signature ? NULL : puzzle;
}

// `options` needs no source and no callbacks. No read gives more than `piece` bytes, unless that
// is 0. A strict reading goes on after a refusal, as `validate` does.
struct reading read_bytes(struct reader_options options, const void *bytes, size_t size,
                          size_t piece);
void reading_free(struct reading *reading);

// A strict reader finds nothing to say exactly when the bytes are what rollmaze itself would write
// for the cases in them, and those are within the judge's limits. `puzzle` may be NULL.
void require_strict_means_exact(const struct puzzle *puzzle, const uint8_t *data, size_t size);

bool same_text(const struct text *a, const struct text *b);
