// Keeps the shared objects that are built from puzzle files, in the user's cache folder.
//
// An entry has the compiler's list of the files that it read. The object's name is a digest of all
// their contents, so once any of them changes the old object is no longer found.
#pragma once

#include <time.h>

#include "os/argv.h"
#include "os/folder.h"

// Start from {0}.
struct cache_entry {
  struct path folder; // empty if there is no cache
  uint64_t key;
  struct strings own_files, all_files; // without and with the system's headers
};

// Finds the entry for a puzzle file, and reads its lists if it has any. `settings` is all else that
// decides what the compiler makes, and ends with NULL.
void cache_open(struct cache_entry *entry, const char *path, const char *const *settings);

// Where the object for the files as they now are would be. False if there is no such place.
bool cache_object(struct cache_entry *entry, struct path *object);

// Stores the lists, and an object whose build began at `started`. A failure only costs the next run
// a build.
void cache_store(struct cache_entry *entry, const char *object, struct timespec started);
