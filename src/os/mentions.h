// What a command's words say about the files that it will use. A word may be a line for a shell.
#pragma once

#include <stdbool.h>

// Whether a file of this name is mentioned, alone or as a part of a path.
bool mentions_name(char *const *command, const char *name);

// How many folders above the current one its paths could reach. That counts the ".." in its words,
// in the scripts that they name, and in the search path for libraries of the programs that they
// name.
int mentioned_levels_up(char *const *command);
