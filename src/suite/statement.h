// The statement of a problem package, in LaTeX.
#pragma once

#include "model/puzzle.h"

// The title on one line, in valid UTF-8.
void write_title(const struct puzzle *puzzle, struct text *out);

// Each of these appends a whole statement: from the puzzle's description, from plain text in which
// empty lines part the paragraphs, or from LaTeX that may lack only the problem's name.
void statement_from_puzzle(const struct puzzle *puzzle, struct text *out);
void statement_from_text(const struct puzzle *puzzle, const struct text *text, struct text *out);
void statement_from_latex(const struct puzzle *puzzle, const struct text *latex, struct text *out);
