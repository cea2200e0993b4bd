#define _DEFAULT_SOURCE // d_type
#include "os/scratch.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_NAME_BYTES = 120 };

bool is_code(const char *path) {
  static const char code[] = ".awk .class .dll .exe .jar .java .js .lua .mjs .php .pl .pm .py .rb "
                             ".sh .so .tcl ";
  static const char data[] = ".ans .in .log .txt "; // some file systems call every file executable
  struct stat file;
  if (stat(path, &file) != 0 || !S_ISREG(file.st_mode)) return false;
  return has_extension_in(path, code) || (file.st_mode & S_IXUSR && !has_extension_in(path, data));
}

static bool is_named(char *const *command, const char *name) {
  static const char breaks[] = " \t\n/=:,;@'\"<>|&()"; // strchr finds the NUL too
  for (; *command; command++)
    for (const char *at = *command; (at = strstr(at, name)); at++)
      if ((at == *command || strchr(breaks, at[-1])) && strchr(breaks, at[strlen(name)]))
        return true;
  return false;
}

static bool is_folder(const char *path) {
  struct stat file;
  return stat(path, &file) == 0 && S_ISDIR(file.st_mode);
}

static int link_entries(const char *from, const char *to, char *const *command) {
  DIR *folder = opendir(from);
  if (!folder) return errno == EACCES ? 0 : errno;
  int cause = 0;
  for (const struct dirent *entry; !cause && (entry = readdir(folder));) {
    struct path target, link;
    if (path_format(&target, "%s/%s", from, entry->d_name) ||
        path_format(&link, "%s/%s", to, entry->d_name))
      continue;
    if (is_folder(target.text) || is_code(target.text) || is_named(command, entry->d_name))
      if (symlink(target.text, link.text) != 0 && errno != EEXIST) cause = errno;
  }
  closedir(folder);
  return cause;
}

// How far above the current folder the command's paths could reach.
static int levels_up(char *const *command) {
  enum { MAX_LEVELS = 16 };
  int most = 0;
  for (; *command; command++) {
    int levels = 0;
    for (const char *at = *command; (at = strstr(at, "..")); at += 2) levels++;
    most = MAX(most, levels);
  }
  return MIN(most, MAX_LEVELS);
}

int scratch_make(struct path *scratch, const char *parent, char *const *command) {
  struct path here, above, outer;
  if (command && !realpath(".", here.text)) return errno;
  int cause = path_format(scratch, "%s", parent);
  for (int level = command ? levels_up(command) : 0; level >= 0 && !cause; level--) {
    outer = *scratch;
    cause = path_format(scratch, "%s/.scratch", outer.text);
    if (!cause) cause = folder_make(scratch->text);
    if (!cause && command)
      cause = path_format(&above, "%s%.*s", here.text, 3 * level,
                          "/../../../../../../../../../../../../../../../..");
    if (!cause && command) cause = link_entries(above.text, scratch->text, command);
  }
  return cause;
}

static bool is_link(const struct dirent *entry, const char *path) {
  struct stat file;
  if (entry->d_type != DT_UNKNOWN) return entry->d_type == DT_LNK;
  return lstat(path, &file) == 0 && S_ISLNK(file.st_mode);
}

void scratch_clear(const char *scratch, struct text *names) {
  DIR *folder = opendir(scratch);
  if (!folder) return;
  for (const struct dirent *entry; (entry = readdir(folder));) {
    const char *name = entry->d_name;
    struct path path;
    if (strcmp(name, ".") == 0 || strcmp(name, "..") == 0) continue;
    if (path_format(&path, "%s/%s", scratch, name) || is_link(entry, path.text)) continue;
    if (names->size < MAX_NAME_BYTES) text_printf(names, "%s%s", names->size ? ", " : "", name);
    remove_tree(path.text);
  }
  closedir(folder);
}
