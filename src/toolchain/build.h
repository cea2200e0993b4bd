// Builds a source file, and gives the command that runs the result.
#pragma once

#include "os/system_error.h"
#include "run/runner.h"
#include "toolchain/languages.h"

enum { BUILD_SECONDS = 60, BUILD_MEMORY_MIB = 2048 };

struct build_options {
  const char *source, *flags; // the second may be NULL
  bool sanitize;
  const char *workspace;
  uint64_t program_memory_mib;
  double program_seconds;
  double seconds;                     // for all attempts together
  uint64_t memory_mib;                // for the compiler
  void (*announce)(const char *line); // optional; gets each command before it starts
  // The build is sandboxed, and so is every program_subject that is given it. Of the files beside
  // the source it gets only the headers, since a module could be another person's solution.
  bool sandbox;
  bool shows_modules; // but with this it gets the modules too
  char *const *shown; // optional: folders, the source's among them, that a sandbox shows whole
  bool light_sandbox; // as `sandbox`, but with run/light_sandbox.h, which hides no file
};

// Start from {0}.
struct build {
  struct build_options options;
  const struct language *language;
  struct recipe recipe;          // its command's list runs the program
  const struct attempt *attempt; // the one that worked
  bool is_visual_c;              // it has the headers that stand in for that compiler's
  struct text messages;          // of the attempt that worked, or else of the first
  struct path folder;            // of all that it makes; the only one that a sandbox shows
  struct path copies, headers;   // folders in that one
  struct path hook_library;      // these two hold what build_fork_hook returns
  struct strings hook_command;
  struct runner *shell;
  double seconds_left;
};

// A source that cannot be read or built is STATUS_BAD_INPUT. Forks, and may set the environment,
// so call it before starting any thread.
enum status build_source(const struct build_options *options, struct build *build,
                         struct rollmaze_error *error);

struct variant_recipe {
  const char *flags, *product; // the first come after the user's

  // These are optional.
  const char *tool;      // another compiler
  const char *source;    // a changed copy, in the build's folder
  struct text *messages; // gets the compiler's
};

// Builds a C or C++ source once more, with a new allowance of time. It does not fork, so threads
// may be running.
enum status build_variant(struct build *build, struct variant_recipe variant,
                          struct rollmaze_error *error);

// Asks the compiler which files a C or C++ source that has been built is made of, and adds their
// absolute paths: the source, and then its headers. It does not fork.
enum status build_dependencies(struct build *build, bool with_system, struct strings *files,
                               struct rollmaze_error *error);

// Runs a shell's script where the compiler ran, and appends what it prints. `first` is its $0, and
// `second`, which may be NULL, its $1. It does not fork.
enum status build_run_script(struct build *build, const char *script, const char *first,
                             const char *second, struct text *output, struct rollmaze_error *error);

// Makes what turns the program into a fork server. Its command is NULL if there can be none.
struct fork_hook build_fork_hook(struct build *build);

// Makes a message name the user's files where it names their copies.
void build_restore_names(const struct build *build, struct text *text);
void build_free(struct build *build);
