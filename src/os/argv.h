// Command lines: as lists of words, and as a shell would write them.
#pragma once

#include "base/text.h"

// Start from {0}. As with a text, a lack of memory shows only at the end.
struct words {
  struct text bytes; // each word and its NUL
  char **list;
};

void words_add(struct words *words, const char *word);
PRINTF_LIKE(2, 3) void words_printf(struct words *words, const char *format, ...); // one word

// Adds the words of `line`, which may use quotes and backslashes; nothing is expanded. False if a
// quote is left open. NULL has no words.
bool words_split(struct words *words, const char *line);

// Ends with NULL, and lasts until the words change. NULL when memory has run out.
char **words_list(struct words *words);
void words_free(struct words *words);

// Append text that a shell reads as the word, or words, and that is safe to show on a terminal.
void quote_word(struct text *out, const char *word);
void quote_words(struct text *out, char *const *words);

// The same for any POSIX shell, with control characters left as they are.
void quote_for_script(struct text *out, const char *word);
