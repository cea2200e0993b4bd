#include "toolchain/litter.h"

#include <strings.h>

#include "os/file.h"
#include "os/folder.h"

const char *const litter_names[] = {"__MACOSX",      "__pycache__", "node_modules",
                                    "site-packages", "CMakeFiles",  "rollmaze-out",
                                    "Thumbs.db",     "desktop.ini", NULL};

static bool is_among(const char *name, const char *const *names) {
  for (; *names; names++)
    if (strcasecmp(name, *names) == 0) return true;
  return false;
}

// After `python -m venv .` a virtual environment shares its folder with the student's work, so only
// its own parts go. Cargo and others mark their output with CACHEDIR.TAG.
bool is_litter(const char *folder, const char *name) {
  static const char *const environment_parts[] = {"bin",   "Scripts", "lib",        "lib64",
                                                  "share", "include", "pyvenv.cfg", NULL};
  const struct path inner = path_in(folder, name);
  return *name == '.' || is_among(name, litter_names) ||
         (is_among(name, environment_parts) && folder_has(folder, "pyvenv.cfg")) ||
         folder_has(inner.text, "conda-meta") || folder_has(inner.text, "CACHEDIR.TAG");
}

void own_files_add(struct own_files *own, const char *path) {
  if (path && own->count < MAX_OWN_FILES && stat(path, &own->files[own->count]) == 0) own->count++;
}

bool own_files_have(const struct own_files *own, const struct stat *file) {
  for (size_t i = 0; i < own->count; i++)
    if (is_same_file(file, &own->files[i])) return true;
  return false;
}
