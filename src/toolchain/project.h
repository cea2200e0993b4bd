// A project is a folder of sources that belong to one person. This finds the programs in it, by
// asking the toolchain which objects and classes have a `main`. Any script may be a program.
#pragma once

#include "base/list.h"
#include "os/string_list.h"
#include "toolchain/build.h"

// The likeliest come first.
enum likelihood {
  NAMED_AS_MAIN, // as main.py or Solution.java is
  HAS_MAIN,
  MAY_BE_PROGRAM,
  NAMED_AS_TEST // or as a script that installs or initialises a package
};

struct project_program {
  const char *source; // one of the project's files
  enum likelihood likelihood;
  struct text flags;        // that build it, the user's among them
  struct strings parts;     // the other sources that those flags name
  struct strings libraries; // for C and C++: the one that each part has become
  // The compiler's, on a file that may be a part and does not build. They may show why this does
  // not.
  struct text messages;
};

struct project {
  // Set by the caller; the rest starts as 0.
  const char *folder;          // absolute
  const struct strings *files; // each starts with the folder
  // For its builds, but for the source. The flags and --sanitize apply to C and C++ alone, since no
  // flag suits every compiler. The workspace is a path for a new folder, which the programs need.
  struct build_options options;

  LIST_OF(struct project_program) programs; // likeliest first; none if it has no source
  struct strings shown;                     // for the options of their builds
};

// It forks, as build_source does. Free the project after any status.
enum status project_find_programs(struct project *project, struct rollmaze_error *error);

// Adds the parts that a program which has been built cannot do without. The linker says which, for
// C and C++. In other languages they are all but the other programs, unless `takes_programs`.
enum status project_list_used_parts(const struct project *project,
                                    const struct project_program *program, struct build *build,
                                    bool takes_programs, struct strings *used,
                                    struct rollmaze_error *error);
void project_free(struct project *project);
