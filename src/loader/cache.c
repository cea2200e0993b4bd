#include "loader/cache.h"

#include <stdlib.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "os/file.h"
#include "run/environment.h"

enum { MAX_FILE_BYTES = 1 << 26 };

// Code is loaded from the cache, so it must be a folder that only this user can write to.
static bool find_folder(struct path *folder) {
  const char *named = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
  if (named && *named == '/')
    *folder = path_in(named, "rollmaze/puzzles");
  else if (home && *home == '/')
    *folder = path_in(home, ".cache/rollmaze/puzzles");
  else
    return false;
  mode_t mask = umask(077);
  int errnum = folder_make(folder->text);
  umask(mask);
  struct stat found;
  return !errnum && stat(folder->text, &found) == 0 && found.st_uid == geteuid() &&
         !(found.st_mode & 022);
}

static struct path cached(const struct cache_entry *entry, uint64_t key, const char *extension) {
  return path_format("%s/%s.%s", entry->folder.text, digest_as_text(key).text, extension);
}

// In the file, a NUL follows each path.
static void load_list(const struct cache_entry *entry, const char *extension,
                      struct strings *paths) {
  SCOPED(text) text = {0};
  file_load(cached(entry, entry->key, extension).text, MAX_FILE_BYTES, &text);
  for (size_t at = 0; at < text.size; at += strlen(text.bytes + at) + 1)
    strings_add(paths, text.bytes + at);
}

static void save_list(const struct cache_entry *entry, const char *extension,
                      const struct strings *paths) {
  SCOPED(text) text = {0};
  FOR_EACH (path, *paths) text_add(&text, *path, strlen(*path) + 1);
  file_save(cached(entry, entry->key, extension).text, &text);
}

void cache_open(struct cache_entry *entry, const char *path, const char *const *settings) {
  struct path absolute;
  struct utsname system;
  if (!find_folder(&entry->folder) || path_absolute(&absolute, path) || uname(&system) != 0) {
    entry->folder.text[0] = '\0';
    return;
  }
  digest_string(absolute.text, &entry->key);
  digest_string(system.machine, &entry->key);
  digest_string(getenv("CC"), &entry->key);
  SCOPED(strings) environment = {0};
  environment_add(&environment, true);
  FOR_EACH (variable, environment) digest_string(*variable, &entry->key);
  for (; *settings; settings++) digest_string(*settings, &entry->key);
  load_list(entry, "own", &entry->own_files);
  load_list(entry, "all", &entry->all_files);
}

// The lists count too, so that no object is ever found by those of another build.
bool cache_object(struct cache_entry *entry, struct path *object) {
  if (!*entry->folder.text) return false;
  uint64_t digest = entry->key;
  FOR_EACH (file, entry->own_files) digest_string(*file, &digest);
  FOR_EACH (file, entry->all_files) {
    digest_string(*file, &digest);
    if (digest_file(*file, &digest)) return false;
  }
  *object = cached(entry, digest, "so");
  return true;
}

// The compiler may have read such a file as it was before.
static bool has_changed_since(const char *path, struct timespec then) {
  struct stat file;
  return stat(path, &file) != 0 || file.st_ctim.tv_sec > then.tv_sec ||
         (file.st_ctim.tv_sec == then.tv_sec && file.st_ctim.tv_nsec > then.tv_nsec);
}

void cache_store(struct cache_entry *entry, const char *object, struct timespec started) {
  struct path stored;
  if (!cache_object(entry, &stored)) return;
  FOR_EACH (file, entry->all_files)
    if (has_changed_since(*file, started)) return;
  SCOPED(text) bytes = {0};
  if (!file_load(object, MAX_FILE_BYTES, &bytes) && !file_save(stored.text, &bytes)) {
    save_list(entry, "own", &entry->own_files);
    save_list(entry, "all", &entry->all_files);
  }
}
