// The solutions that a suite is fitted to: those that the user gives, and those that the package in
// its folder holds from an earlier run, which must be judged again on the new tests.
#pragma once

#include "suite/portable.h"
#include "toolchain/project.h"
#include "toolchain/tree.h"

struct submission {
  char *name;               // the path of the user's own file
  struct program_name stem; // what it is called in a package
  bool is_held;
  // Both are NULL for a source that was named by itself.
  const struct project *project;
  const struct project_program *program;
};

struct roster {
  // Set by the caller; the rest starts as 0.
  struct build_options options; // for each project; the workspace is a temporary folder
  struct own_files own;
  const char *package; // its folder, or NULL for a suite of plain files

  LIST_OF(struct submission) all;
  struct strings skipped;    // each names a file, and says why it is no solution
  struct strings held_files; // from the package's folder
  struct copied_folder *folders;
};

// `operands` are sources, folders and archives, and end with NULL. A given solution takes the place
// of a held one that has its name. It forks, as build_source does.
enum status roster_read(struct roster *roster, char *const *operands, struct rollmaze_error *error);
void roster_free(struct roster *roster);
