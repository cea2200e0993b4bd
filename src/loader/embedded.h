// Files that the command carries within it, so that it needs no installed data: the header for
// puzzle files, the source of each built-in puzzle, and the sources of a problem package's
// programs. scripts/embed writes the definition.
#pragma once

// `name` has no folder, as in "keys.c". Returns the text, or NULL if there is no such file.
const char *embedded_file(const char *name);
