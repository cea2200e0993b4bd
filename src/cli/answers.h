// The text that `solve` prints for its cases.
#pragma once

#include "cli/solve_stream.h"
#include "search/engine.h"

struct answer_style {
  const struct solve_settings *settings;
  char *file_as_json; // NULL for the judge's format
};

// False when memory runs out.
bool answer_style_init(struct answer_style *style, const struct solve_settings *settings,
                       const char *file);
void answer_style_free(struct answer_style *style);

// Solves cases of one puzzle, the first being the `number`th of its file, and appends the answers.
// At a case that it cannot solve, returns false with the cause in solver->error.
bool write_answers(const struct answer_style *style, struct solver *solver,
                   const struct rollmaze_case *cases, size_t count, uint64_t number,
                   struct text *out);
