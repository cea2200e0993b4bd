#include "run/environment.h"

#include <stdlib.h>

#include "os/folder.h"

extern char **environ;

// Each is the start of NAME=VALUE.
static const char *const search_paths[] = {"PATH=",       "LD_LIBRARY_PATH=", "LIBRARY_PATH=",
                                           "CPATH=",      "C_INCLUDE_PATH=",  "CPLUS_INCLUDE_PATH=",
                                           "PYTHONPATH=", "CLASSPATH=",       "NODE_PATH=",
                                           NULL};
static const char *const settings[] = {"JAVA_HOME=",
                                       "GOROOT=",
                                       "RUSTUP_TOOLCHAIN=",
                                       "PYENV_VERSION=",
                                       "ASAN_OPTIONS=",
                                       "UBSAN_OPTIONS=",
                                       "NIX_",
                                       NULL};
static const char *const home_settings[] = {
    "HOME=",       "PYTHONHOME=", "PYTHONUSERBASE=", "GOPATH=",     "GOMODCACHE=", "RUSTUP_HOME=",
    "PYENV_ROOT=", "ASDF_",       "MISE_",           "VOLTA_HOME=", NULL};

static bool is_among(const char *variable, const char *const *starts) {
  for (; *starts; starts++)
    if (starts_with(variable, *starts)) return true;
  return false;
}

void add_search_path(struct text *out, const char *paths) {
  for (struct path given, absolute; path_list_next(&paths, &given);) {
    path_absolute(&absolute, given.text);
    text_printf(out, "%s%s", absolute.text, *paths ? ":" : "");
  }
}

void environment_add(struct strings *environment, bool with_home) {
  strings_add(environment, "LANG=C.UTF-8");
  for (char **variable = environ; *variable; variable++) {
    if (is_among(*variable, search_paths)) {
      const char *value = strchr(*variable, '=') + 1;
      SCOPED(text) absolute = {0};
      text_add(&absolute, *variable, (size_t)(value - *variable));
      add_search_path(&absolute, value);
      strings_add(environment, absolute.bytes);
    } else if (is_among(*variable, settings) || (with_home && is_among(*variable, home_settings))) {
      strings_add(environment, *variable);
    }
  }
}

void environment_prepend(const char *name, const char *path) {
  const char *others = getenv(name);
  SCOPED(text) paths = {0};
  text_printf(&paths, "%s%s%s", path, others ? ":" : "", others ? others : "");
  if (setenv(name, paths.bytes, 1) != 0) allocation_failed();
}
