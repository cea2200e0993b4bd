#include "os/folder.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "base/memory.h"
#include "os/system_error.h"

enum { MAX_OPEN_FOLDERS = 32 };

// The list only grows, so another thread can follow it at any time.
static struct temporary_folder {
  struct temporary_folder *next;
  struct path path;
  pid_t maker; // a forked process must leave its parent's folders alone
} * _Atomic temporary_folders;

struct path path_format(const char *format, ...) {
  struct path path;
  FORMAT_INTO(path.text, sizeof path.text, format);
  return path;
}

struct path path_beside(const char *path, const char *name) {
  return path_format("%.*s%s", (int)(path_name(path) - path), path, name);
}

int path_absolute(struct path *absolute, const char *path) {
  struct path current;
  if (*path != '/' && !getcwd(current.text, sizeof current.text)) return errno;
  *absolute =
      *path == '/' ? path_format("%s", path) : path_in(current.text[1] ? current.text : "", path);
  return path_fits(absolute) ? 0 : ENAMETOOLONG;
}

int path_real_folder(struct path *folder, const char *path) {
  const struct path named = path_beside(path, ".");
  if (!path_fits(&named)) return ENAMETOOLONG;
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
  *path = path_format("%.*s", (int)size, *list);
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
  struct path above = path_format("%s", path);
  if (!path_fits(&above)) return ENAMETOOLONG;
  for (char *slash = above.text; *slash && (slash = strchr(slash + 1, '/')); *slash = '/') {
    *slash = '\0';
    mkdir(above.text, 0777); // if this matters, the last step fails too
  }
  if (mkdir(path, 0777) == 0) return 0;
  struct stat found;
  if (errno != EEXIST || stat(path, &found) != 0) return errno;
  return S_ISDIR(found.st_mode) ? 0 : ENOTDIR;
}

int folder_make_numbered(struct path *path, const char *before, long number, const char *after) {
  for (;; number++) {
    *path = path_format("%s%ld%s", before, number, after);
    if (mkdir(path->text, 0777) == 0) return 0;
    if (errno != EEXIST) return errno;
  }
}

int folder_make_temporary(struct path *path, const char *folder, const char *prefix) {
  struct path parent;
  if (!realpath(folder, parent.text)) return errno;
  *path = path_format("%s/%s-XXXXXX", parent.text, prefix);
  if (!path_fits(path)) return ENAMETOOLONG;
  struct temporary_folder *made = malloc(sizeof *made);
  if (!is_allocated(made) || !mkdtemp(path->text)) {
    const int errnum = errno;
    free(made);
    return errnum;
  }
  *made = (struct temporary_folder){temporary_folders, *path, getpid()};
  temporary_folders = made;
  return 0;
}

void remove_temporary_folders(void) {
  for (const struct temporary_folder *made = temporary_folders; made; made = made->next)
    if (made->maker == getpid()) remove_tree(made->path.text);
}

enum status workspace_make(struct workspace *workspace, struct rollmaze_error *error) {
  const char *named = getenv("TMPDIR");
  struct path path;
  int errnum = folder_make_temporary(&path, named && *named ? named : "/tmp", "rollmaze");
  if (!errnum) memcpy(workspace->path, path.text, sizeof workspace->path);
  return status_from_errno(errnum, "make", "a temporary folder", error);
}

void workspace_free(struct workspace *workspace) {
  if (*workspace->path) remove_tree(workspace->path);
}

void folder_close(DIR **folder) {
  if (*folder) closedir(*folder);
}

const char *folder_next(DIR *folder) {
  for (const struct dirent *entry; (entry = readdir(folder));)
    if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) return entry->d_name;
  return NULL;
}

bool folder_has(const char *folder, const char *name) {
  return access(path_in(folder, name).text, F_OK) == 0;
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
    SCOPED_DIR *inner = open_to_empty(dirfd(folder), name);
    if (inner && depth < MAX_OPEN_FOLDERS) {
      empty_folder(inner, depth + 1, removal);
    } else if (inner) {
      char new_name[48];
      snprintf(new_name, sizeof new_name, ".deep-%d-%lu", getpid(), removal->moved);
      removal->moved += renameat(dirfd(folder), name, removal->top, new_name) == 0;
    }
    unlinkat(dirfd(folder), name, AT_REMOVEDIR);
  }
}

void remove_tree_at(int parent, const char *name) {
  if (unlinkat(parent, name, 0) == 0) return;
  SCOPED_DIR *folder = open_to_empty(parent, name);
  if (!folder) return;
  struct removal removal = {.top = dirfd(folder)};
  for (unsigned long before = ULONG_MAX; before != removal.moved; rewinddir(folder)) {
    before = removal.moved;
    empty_folder(folder, 1, &removal);
  }
  unlinkat(parent, name, AT_REMOVEDIR);
}

void remove_tree(const char *path) { remove_tree_at(AT_FDCWD, path); }
