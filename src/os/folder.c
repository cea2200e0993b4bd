#include "os/folder.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

enum { MAX_TEMPORARY_FOLDERS = 8, MAX_OPEN_FOLDERS = 32 };

static struct {
  struct path path;
  pid_t maker; // a forked process must leave its parent's folders alone
} temporary_folders[MAX_TEMPORARY_FOLDERS];
static atomic_int temporary_count;

int path_format(struct path *path, const char *format, ...) {
  int length = FORMAT_INTO(path->text, sizeof path->text, format);
  if (length >= 0 && length < PATH_MAX) return 0;
  path->text[0] = '\0'; // a part of the path could name some other file
  return ENAMETOOLONG;
}

int path_absolute(struct path *absolute, const char *path) {
  struct path current;
  if (*path == '/') return path_format(absolute, "%s", path);
  if (!getcwd(current.text, sizeof current.text)) return errno;
  return path_format(absolute, "%s/%s", current.text[1] ? current.text : "", path);
}

int path_real_folder(struct path *folder, const char *path) {
  struct path named;
  if (path_format(&named, "%.*s.", (int)(path_name(path) - path), path)) return ENAMETOOLONG;
  if (!realpath(named.text, folder->text)) return errno;
  if (!folder->text[1]) folder->text[0] = '\0';
  return 0;
}

const char *path_name(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? slash + 1 : path;
}

bool path_go_up(struct path *path) {
  char *slash = strrchr(path->text, '/');
  if (slash) *slash = '\0';
  return slash != NULL;
}

bool path_list_next(const char **list, struct path *path) {
  if (!*list || !**list) return false;
  size_t size = strcspn(*list, ":");
  path_format(path, "%.*s", (int)size, *list);
  *list += size + ((*list)[size] == ':');
  return true;
}

const char *path_below(const char *path, const char *folder) {
  size_t length = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
  if (strncmp(path, folder, length) != 0) return NULL;
  return !path[length] || path[length] == '/' ? path + length : NULL;
}

bool share_folder(const char *a, const char *b) {
  return path_name(a) - a == path_name(b) - b && strncmp(a, b, (size_t)(path_name(a) - a)) == 0;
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
  return folder_make_temporary_in(path, named && *named ? named : "/tmp", "rollmaze");
}

int folder_make_temporary_in(struct path *path, const char *folder, const char *prefix) {
  struct path parent;
  path->text[0] = '\0';
  if (!realpath(folder, parent.text)) return errno;
  if (path_format(path, "%s/%s-XXXXXX", parent.text, prefix)) return ENAMETOOLONG;
  if (!mkdtemp(path->text)) {
    path->text[0] = '\0';
    return errno;
  }
  if (temporary_count < MAX_TEMPORARY_FOLDERS) {
    temporary_folders[temporary_count].path = *path;
    temporary_folders[temporary_count].maker = getpid();
    temporary_count++;
  }
  return 0;
}

void remove_temporary_folders(void) {
  for (int i = 0; i < temporary_count; i++)
    if (temporary_folders[i].maker == getpid()) remove_tree(temporary_folders[i].path.text);
}

const char *folder_next(DIR *folder) {
  for (const struct dirent *entry; (entry = readdir(folder));)
    if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) return entry->d_name;
  return NULL;
}

bool folder_has(const char *folder, const char *name) {
  struct path path;
  return !path_format(&path, "%s/%s", folder, name) && access(path.text, F_OK) == 0;
}

bool folder_lacks_room(const char *path, uint64_t bytes) {
  struct statvfs system;
  if (statvfs(path, &system) != 0 || !system.f_blocks) return false;
  uint64_t blocks = geteuid() == 0 ? system.f_bfree : system.f_bavail;
  return blocks * system.f_frsize < bytes || (system.f_files && !system.f_favail);
}

static int share(const char *path, const struct stat *file, int kind, struct FTW *place) {
  (void)place;
  if (kind != FTW_D && kind != FTW_F) return 0;
  return chmod(path, kind == FTW_D || file->st_mode & S_IXUSR ? 0777 : 0666);
}

int folder_share(const char *path) {
  return nftw(path, share, MAX_OPEN_FOLDERS, FTW_PHYS) == 0 ? 0 : errno;
}

// A program may have taken away its own rights to a folder that it made.
static DIR *open_to_empty(int parent, const char *name) {
  struct stat file;
  if (fstatat(parent, name, &file, AT_SYMLINK_NOFOLLOW) != 0 || !S_ISDIR(file.st_mode)) return NULL;
  if ((file.st_mode & S_IRWXU) != S_IRWXU) fchmodat(parent, name, S_IRWXU, 0);
  int descriptor = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
  DIR *folder = descriptor < 0 ? NULL : fdopendir(descriptor);
  if (!folder && descriptor >= 0) close(descriptor);
  return folder;
}

struct removal {
  int top;
  unsigned long moved;
};

// Descriptors would run out in a very deep tree, so what lies too deep is moved up to the top.
// NOLINTNEXTLINE(misc-no-recursion): no deeper than MAX_OPEN_FOLDERS
static void empty_folder(DIR *folder, int depth, struct removal *removal) {
  for (const char *name; (name = folder_next(folder));) {
    if (unlinkat(dirfd(folder), name, 0) == 0) continue;
    DIR *inner = open_to_empty(dirfd(folder), name);
    if (inner && depth < MAX_OPEN_FOLDERS) {
      empty_folder(inner, depth + 1, removal);
    } else if (inner) {
      char new_name[48];
      snprintf(new_name, sizeof new_name, ".deep-%d-%lu", getpid(), removal->moved);
      removal->moved += renameat(dirfd(folder), name, removal->top, new_name) == 0;
    }
    if (inner) closedir(inner);
    unlinkat(dirfd(folder), name, AT_REMOVEDIR);
  }
}

void remove_tree_at(int parent, const char *name) {
  if (unlinkat(parent, name, 0) == 0) return;
  DIR *folder = open_to_empty(parent, name);
  if (!folder) return;
  struct removal removal = {.top = dirfd(folder)};
  for (unsigned long before = ULONG_MAX; before != removal.moved; rewinddir(folder)) {
    before = removal.moved;
    empty_folder(folder, 1, &removal);
  }
  closedir(folder);
  unlinkat(parent, name, AT_REMOVEDIR);
}

void remove_tree(const char *path) { remove_tree_at(AT_FDCWD, path); }
