// The files of an exported suite, which are gathered in memory and then saved together.
//
// A manifest in the folder lists each saved file with its digest. A later bundle replaces those
// files if they are unchanged, and touches no others. It never deletes a user's solution: one that
// it does not have again is moved to a folder under left_out.
#pragma once

#include "base/text.h"
#include "os/argv.h"
#include "os/folder.h"
#include "os/system_error.h"

// The folder of the solution that a package gets if none of the user's is accepted.
#define OWN_SOLUTION "submissions/accepted/rollmaze"

struct bundle_file {
  struct bundle_file *next;
  struct path path; // relative to the folder
  struct text text;
};

// Start from {0}.
struct bundle {
  struct bundle_file *first;
};

// Adds an empty file, and returns its text, which stays where it is.
PRINTF_LIKE(2, 3) struct text *bundle_add(struct bundle *bundle, const char *path_format, ...);
bool bundle_has(const struct bundle *bundle, const char *path);

// STATUS_BAD_INPUT if saving would replace or remove a file that rollmaze did not write as it is.
enum status bundle_check(const struct bundle *bundle, const char *folder,
                         struct rollmaze_error *error);

// For a file of a user's solution, such as "submissions/accepted/a/b.c", the length of the part
// that names the solution. For any other file it is 0.
size_t program_length(const char *name);

// Adds the names of those files that an earlier bundle has saved in the folder.
enum status bundle_list_solutions(const char *folder, struct strings *names,
                                  struct rollmaze_error *error);

// Checks first, and changes nothing if that fails. If solutions were moved, `moved_to` is set to
// their folder. It may be NULL for a new folder.
enum status bundle_save(const struct bundle *bundle, const char *folder, struct path *moved_to,
                        struct rollmaze_error *error);
void bundle_free(struct bundle *bundle);
