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

// `options` needs no source and no callbacks. No read gives more than `piece` bytes, unless that
// is 0. A strict reading goes on after a refusal, as `validate` does.
struct reading read_bytes(struct reader_options options, const void *bytes, size_t size,
                          size_t piece);
void reading_free(struct reading *reading);

bool same_text(const struct text *a, const struct text *b);
