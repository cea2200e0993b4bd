// The roll lists the students, from the names of files and folders alone.
//
// A folder or archive that is named alone is the class, and each of its entries is a student. Of
// several, each is a student. Entries that Moodle or Canvas has named for one person are joined.
#pragma once

#include <jansson.h>

#include "base/list.h"
#include "toolchain/tree.h"

// The headers beside sources that have no folder of their own. Each of those sources gets them all.
struct loose_headers {
  struct loose_headers *next;
  struct path folder;
  LIST_OF(struct hand_in) files;
  uint64_t digest;
};

// The first four are valid UTF-8.
struct student {
  char *id; // unique, and the same in a later download
  char *name;
  char *number; // the site's, or NULL
  char *prefix; // makes a name in the student's tree into one in the class
  bool is_late;
  bool is_one_source; // in no folder of their own
  LIST_OF(struct hand_in) hand_ins;
  const struct loose_headers *headers; // or NULL
  uint64_t digest;                     // of all their files
};

struct roll {
  // Set by the caller; the rest starts as 0.
  const char *workspace; // a temporary folder, for a class that comes as an archive
  bool sandbox;
  struct own_files own;
  const json_t *known; // the name of each student who has a mark already, by id

  LIST_OF(struct student) students; // in the order of their ids
  struct strings left_out;          // each is the name of an entry, and why it is no student
  struct loose_headers *headers;
  struct strings strings; // all that the students and the headers point to
};

// `operands` ends with NULL. One that cannot be read or unpacked is STATUS_BAD_INPUT. It forks, as
// runner_new does.
enum status roll_read(struct roll *roll, char *const *operands, struct rollmaze_error *error);
void roll_free(struct roll *roll);
