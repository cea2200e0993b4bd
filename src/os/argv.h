// Command lines: as lists of words, and as a shell would write them.
#pragma once

#include "base/text.h"
#include "os/string_list.h"

// Adds the words of `line`, which may use quotes and backslashes; nothing is expanded. False if a
// quote is left open. NULL has no words.
bool strings_split(struct strings *words, const char *line);
struct strings words_of(const char *line);

// Append text that a shell reads as the word, or words, and that is safe to show on a terminal.
void quote_word(struct text *out, const char *word);
void quote_argv(struct text *out, char *const *argv);

// Appends `before`, and the word for any POSIX shell, with control characters left as they are.
void quote_for_script(struct text *out, const char *before, const char *word);
