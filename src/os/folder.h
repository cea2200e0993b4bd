// Paths and folders. Each function that returns an int gives 0, or the errno of its failure.
#pragma once

#include <limits.h>

#include "core/base.h"

struct path {
  char text[PATH_MAX];
};

PRINTF_LIKE(2, 3) int path_format(struct path *path, const char *format, ...);

// What follows the last slash.
const char *path_name(const char *path);

// Each in the list is followed by a space, as in ".c .h ".
bool has_extension_in(const char *path, const char *list);

// Makes a folder and those above it. One that exists is no failure.
int folder_make(const char *path);

// Makes a private folder under TMPDIR. Its path is absolute.
int folder_make_temporary(struct path *path);

// Removes a file, or a folder and all in it, as far as it can. Follows no link.
void remove_tree(const char *path);
