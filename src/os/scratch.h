// A folder for a program to run in, so that the files it writes land nowhere that matters.
//
// Relative paths in its command still work, because the folder holds links to whatever in the
// current one could be part of a program: folders, code, and files that the command names. Other
// files get no link, or a solution that opens "output.txt" would overwrite the user's own.
#pragma once

#include "core/text.h"
#include "os/folder.h"

// Makes the folder somewhere under `parent`. With no `command` it gets no links. Returns an errno.
int scratch_make(struct path *scratch, const char *parent, char *const *command);

// Removes what a program has made there, and appends the first few names to `names`.
void scratch_clear(const char *scratch, struct text *names);

// Whether a regular file is executable, or is named as sources and libraries are.
bool is_code(const char *path);
