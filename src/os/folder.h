// Paths and folders. Each function that returns an int gives 0, or the errno of its failure.
#pragma once

#include <dirent.h>
#include <limits.h>
#include <string.h>

#include "base/base.h"
#include "base/error.h"

// One that is too long is cut to PATH_MAX bytes, which is still one too many. So it names no other
// file, and whatever is done with it fails with ENAMETOOLONG.
struct path {
  char text[PATH_MAX + 1];
};

PRINTF_LIKE(1, 2) struct path path_format(const char *format, ...);
static inline struct path path_in(const char *folder, const char *name) {
  return path_format("%s/%s", folder, name);
}
static inline bool path_fits(const struct path *path) { return strlen(path->text) < PATH_MAX; }

// The path with another last name.
struct path path_beside(const char *path, const char *name);

// Puts the current folder before a relative path. No link is resolved.
int path_absolute(struct path *absolute, const char *path);

// The folder that a path's last name lies in, made absolute and with its links resolved. The root
// is "", so that a slash and a name can follow any result.
int path_real_folder(struct path *folder, const char *path);

// What follows the last slash.
const char *path_name(const char *path);

// Cuts off the last slash and what follows it. False if there is none.
bool path_go_up(struct path *path);

// Takes the next path off a list with colons between them. NULL is an empty list.
bool path_list_next(const char **list, struct path *path);

// What `path` adds to `folder`: "" if they are the same, a path with a leading slash if it lies
// inside, and otherwise NULL. Only their text is compared.
const char *path_below(const char *path, const char *folder);

// Whether two paths are the same up to their last slashes.
bool share_folder(const char *a, const char *b);

// Each in the list is followed by a space, as in ".c .h ".
bool has_extension_in(const char *path, const char *list);

// Makes a folder and those above it. One that exists is no failure.
int folder_make(const char *path);

// Makes a new folder, whose path has the first free number from `number` on between the two parts.
int folder_make_numbered(struct path *path, const char *before, long number, const char *after);

// Makes a private folder in the given one. Its path is absolute.
int folder_make_temporary(struct path *path, const char *folder, const char *prefix);

// Removes every such folder, for a process that must end at once.
void remove_temporary_folders(void);

// Such a folder under TMPDIR. Start from {0}. To free it removes it.
struct workspace {
  char path[PATH_MAX + 1];
};
enum status workspace_make(struct workspace *workspace, struct rollmaze_error *error);
void workspace_free(struct workspace *workspace);

// For a local that holds an open folder or NULL, and closes it on every way out of its block.
#define SCOPED_DIR __attribute__((cleanup(folder_close))) DIR
void folder_close(DIR **folder);

// The next name in a folder other than "." and "..", or NULL.
const char *folder_next(DIR *folder);

bool folder_has(const char *folder, const char *name);

// Whether the folder's file system has less than `bytes` free, or no room for another file.
bool folder_lacks_room(const char *path, uint64_t bytes);

// Lets every user read and write all that is in a folder, which should lie in a private one.
int folder_share(const char *path);

// These remove a file, or a folder and all in it, as far as they can. They follow no link.
void remove_tree(const char *path);
void remove_tree_at(int parent, const char *name);
