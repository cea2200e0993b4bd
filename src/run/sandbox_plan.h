// Decides what a program in the full sandbox sees: which files, and which variables of the
// environment.
//
// It sees the system's programs and libraries, the installations of its own tools wherever they
// are, and the code that it is to run. Each is read-only, and at its usual path.
#pragma once

#include "os/argv.h"

// The only folders that a program can write in. Both are its own, and it runs in the first.
#define SANDBOX_SCRATCH "/tmp"
#define SANDBOX_SHARED_MEMORY "/dev/shm"

// Lists the other paths that the user lets programs see.
#define SHOWN_VARIABLE "ROLLMAZE_SANDBOX_PATHS"

// What a build, or a program that was built, needs. A user's own command has none of this, and gets
// the code that its words name.
struct sandbox_needs {
  const char *tools;  // a command line, such as "ccache gcc"
  const char *folder; // holds the source and what is built from it
  char *const *shown; // optional: more folders to show
  bool is_build;      // it may write in that folder, and gets more room
};

// Start from {0}.
struct sandbox_plan {
  struct strings bwrap; // its options
  struct strings command, environment;
};

// The input of each run will be in `input_folder`.
void sandbox_plan_make(struct sandbox_plan *plan, char *const *command, struct sandbox_needs needs,
                       const char *input_folder);

// Whether $ROLLMAZE_SANDBOX_PATHS lets programs see this path, which is absolute and has no links.
bool sandbox_user_shows(const char *path);
