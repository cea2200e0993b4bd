// Results, on standard output.
#pragma once

#include "base/text.h"

// Writes the text and empties it. Returns an exit status, having reported any failure, whether to
// write or to make the text. A closed pipe gets no message: its reader has all that it wanted.
int print_text(struct text *text);
