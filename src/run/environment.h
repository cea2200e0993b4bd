// The environment of a build, and of a program that rollmaze has built or sandboxed. Variables such
// as PYTHONUNBUFFERED change how a program behaves, and a judge has none of the user's. So only
// those that find tools and libraries are passed on.
#pragma once

#include "os/argv.h"

// Adds NAME=VALUE for each variable but TMPDIR. Those that lead into the user's home folder, HOME
// among them, are added only `with_home`.
void environment_add(struct strings *environment, bool with_home);

// Appends the paths of a variable such as CLASSPATH, made absolute, since programs run elsewhere.
void add_search_path(struct text *out, const char *paths);

// Puts a path first in such a variable of this process. A colon follows if it had any value.
void environment_prepend(const char *name, const char *path);
