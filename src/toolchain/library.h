// The libraries that the user points compilers and runtimes to: by variables such as PYTHONPATH,
// or by flags such as -I. A sandbox finds one only if ROLLMAZE_SANDBOX_PATHS shows it.
#pragma once

#include "os/argv.h"
#include "os/string_list.h"

// Adds the words of a C compiler's flags with their paths made absolute, since a sandbox has
// another current folder. Those paths are added to `paths` too, unless that is NULL.
void library_add_flags(struct strings *argv, const char *flags, struct strings *paths);

// Lists the libraries that a sandbox would not show. `flags` may be NULL.
void library_list_hidden(const char *flags, struct strings *hidden);

// The hidden library that has what a compiler or a runtime says that it cannot find, or NULL.
const char *library_missed(const struct strings *hidden, const struct text *messages);

// Appends a clause that tells how to show one.
void library_write_advice(const char *hidden, struct text *out);

// Adds to a digest the variables that decide which libraries are found.
void library_digest(uint64_t *digest);
