// The languages that a source may be in: how each is built, and how it is run.
#pragma once

#include "os/argv.h"
#include "toolchain/source.h"

enum { MAX_ATTEMPTS = 7 };

#define SANITIZER_FLAGS                                                                            \
  "-g -fno-omit-frame-pointer -fsanitize=address,undefined -fno-sanitize-recover=all "             \
  "-D_GLIBCXX_ASSERTIONS"

// A build's command is: the tool, an attempt's flags, `before`, a C or C++ source, the
// user's flags, `after`.
struct recipe {
  const char *name, *flags; // of the source, as the user gave them
  const char *tool, *workspace;
  uint64_t memory_mib; // the limits on the program
  double seconds;
  struct source source;
  struct path product;

  // Filled in by the language.
  struct strings before, after;
  struct strings command; // runs the program, from any folder
  struct path renamed;    // a copy of the source under another name, or empty
  const char *setup;      // shell commands that precede the build, or NULL
  bool builds_in_folder;  // that of the source, not the current one
};

// What a tool is given, so that its messages name the file as the user did.
const char *source_path(const struct recipe *recipe);

struct attempt {
  const char *flags;
  const char *older[2]; // standards to compare with after a finding: the first that builds
};

struct language {
  const char *name, *extensions;
  const char *variable, *tool; // the environment may name another tool
  const char *package;         // Debian's, for the tool
  bool is_c_family;            // the product is then named by a last `-o`, which the build adds
  struct source_rules rules;
  const char *hook; // the embedded file that makes a fork server of a program, or NULL
  // Tried in turn: a judge's old compiler takes code that a new standard refuses.
  struct attempt attempts[MAX_ATTEMPTS];
  const char *greeter;                   // a trivial program, which prints the line "ok"
  int (*prepare)(struct recipe *recipe); // returns an errno
};

// By the extension. NULL if there is none.
const struct language *language_of(const char *source);

// Appends their names, as in "C, C++ or Python".
void languages_list(struct text *out);
