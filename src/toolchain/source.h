// Prepares a source file for its compiler: honours a byte-order mark, and applies the edits of its
// language. The same is done for the headers and modules beside it.
//
// A source that has to be changed is copied to the same absolute path under another root. Each
// folder above the copy holds links to everything else in the real folder, so that every relative
// include or module is still found. For a sandbox the source is always copied, with only the files
// beside it that it may use, and there are no links.
#pragma once

#include "base/text.h"
#include "os/folder.h"

// Appends a file that has a byte-order mark as UTF-8 without one, and any other file as it is.
void source_decode(const struct text *file, struct text *out);

// The same for the file at a path. Returns an errno.
int source_load(const char *path, struct text *out);

// Appends nothing, and returns false, if the text is not in that encoding.
bool convert_to_utf8(const char *encoding, const struct text *from, struct text *out);
bool is_utf8(const struct text *text);

// Replaces each occurrence of `old`, which is not empty.
void replace_all(struct text *text, const char *old, const char *new);

// Whether a file is named as one that sources include, and so is no program by itself.
bool is_header(const char *name);

struct source_rules {
  const char *modules;             // extensions of files beside the source that it may include
  void (*edit)(struct text *text); // optional; applied once a file is decoded
};

// Start from {0}, and free the text.
struct source {
  struct text text;         // decoded and edited
  struct path folder, path; // absolute; of the copy if there is one
  bool is_copy;
};

// Which other files the source may use.
enum source_reach {
  REACH_ALL,
  REACH_MODULES, // those in its folder
  REACH_HEADERS  // the same, but none that could be a solution in its own right
};

// Any copy goes under `root`, which does not exist yet. Returns an errno.
int source_open(const char *name, const struct source_rules *rules, enum source_reach reach,
                const char *root, struct source *source);
