// A list of strings, which it owns. Start from {0}.
#pragma once

#include "base/list.h"

// Unless the list is empty, a NULL follows the last item. So it can be a command line.
struct strings {
  char **items;
  size_t count;
};

char *strings_add(struct strings *list, const char *string); // returns the copy, which never moves
__attribute__((sentinel)) void strings_add_each(struct strings *list, ...); // up to a NULL
PRINTF_LIKE(2, 3) void strings_printf(struct strings *list, const char *format, ...); // adds one
void strings_append(struct strings *list, char *const *more); // up to a NULL; it may be NULL itself
bool strings_have(const struct strings *list, const char *string);
void strings_free(struct strings *list);

// Adds the names in a folder, in the order that a person expects: "2" comes before "10". Returns an
// errno.
int strings_add_folder(struct strings *list, const char *folder);
