// Writes cases and their answers in the judge's exact format.
#pragma once

#include "base/text.h"
#include "model/case.h"

// Appends the case in the judge's exact format.
void case_write(const struct rollmaze_case *c, struct text *out);

// Appends what the judge expects for the `number`th case of a file.
void case_write_answer(const struct rollmaze_case *c, uint64_t number, int64_t steps,
                       struct text *out);
