#include "os/folder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

int path_format(struct path *path, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  int length = vsnprintf(path->text, sizeof path->text, format, arguments);
  va_end(arguments);
  if (length >= 0 && length < PATH_MAX) return 0;
  path->text[0] = '\0'; // a part of the path could name some other file
  return ENAMETOOLONG;
}

const char *path_name(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? slash + 1 : path;
}

bool has_extension_in(const char *path, const char *list) {
  const char *extension = strrchr(path_name(path), '.');
  for (const char *at = list; extension && (at = strstr(at, extension)); at++)
    if (at[strlen(extension)] == ' ') return true;
  return false;
}

int folder_make(const char *path) {
  struct path above;
  if (path_format(&above, "%s", path)) return ENAMETOOLONG;
  for (char *slash = above.text; *slash && (slash = strchr(slash + 1, '/')); *slash = '/') {
    *slash = '\0';
    mkdir(above.text, 0777); // if this matters, the last step fails too
  }
  if (mkdir(path, 0777) == 0) return 0;
  struct stat found;
  if (errno != EEXIST || stat(path, &found) != 0) return errno;
  return S_ISDIR(found.st_mode) ? 0 : ENOTDIR;
}

int folder_make_temporary(struct path *path) {
  const char *named = getenv("TMPDIR");
  struct path parent;
  path->text[0] = '\0';
  if (!realpath(named && *named ? named : "/tmp", parent.text)) return errno;
  if (path_format(path, "%s/rollmaze-XXXXXX", parent.text)) return ENAMETOOLONG;
  if (mkdtemp(path->text)) return 0;
  path->text[0] = '\0';
  return errno;
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the tree
static void remove_at(int parent, const char *name) {
  if (unlinkat(parent, name, 0) == 0 || unlinkat(parent, name, AT_REMOVEDIR) == 0) return;
  int descriptor = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
  if (descriptor < 0) return;
  DIR *folder = fdopendir(descriptor);
  if (!folder) {
    close(descriptor);
    return;
  }
  for (const struct dirent *entry; (entry = readdir(folder));)
    if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
      remove_at(descriptor, entry->d_name);
  closedir(folder);
  unlinkat(parent, name, AT_REMOVEDIR);
}

void remove_tree(const char *path) { remove_at(AT_FDCWD, path); }
