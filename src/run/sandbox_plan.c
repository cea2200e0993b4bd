#include "run/sandbox_plan.h"

#include <glob.h>
#include <stdio.h>
#include <unistd.h>

#include "os/file.h"
#include "os/folder.h"
#include "os/string_list.h"
#include "run/environment.h"

enum { MAX_LINKS = 16, MAX_FIRST_LINE = 256 };

static const char *const system_paths[] = {"/usr",
                                           "/bin",
                                           "/sbin",
                                           "/lib",
                                           "/lib32",
                                           "/lib64",
                                           "/nix/store",
                                           "/etc/alternatives",
                                           "/etc/ld.so.*",
                                           "/etc/localtime",
                                           "/etc/java*",
                                           "/etc/fpc*",
                                           "/etc/python*",
                                           "/etc/pypy*",
                                           "/etc/perl",
                                           "/etc/ssl/openssl.cnf",
                                           "/etc/crypto-policies"};

// People keep their own work in these parts of /usr.
static const char *const hidden_paths[] = {"/usr/src", "/usr/local/src"};

// The parts of the folder above a tool's `bin` that compilers and runtimes use, those of conda,
// Java, venv and pyenv among them. The rest may be private, as ~/.cargo/credentials.toml is.
static const char *const installation_parts[] = {
    "bin",     "lib",        "lib64", "libexec", "include", "*-linux-gnu", "conf",
    "release", "pyvenv.cfg", "shims", "plugins", "version", "versions"};
static const char *const go_parts[] = {"pkg", "src", "go.env", "VERSION"};

struct planner {
  struct sandbox_plan *plan;
  struct strings shown;
  struct strings fixed; // the folders in the scratch folder that lead to what is shown
  struct path home, current;
};

static bool is_within(const struct strings *folders, const char *path) {
  FOR_EACH (folder, *folders)
    if (path_below(path, *folder)) return true;
  return false;
}

// Mounts an empty folder, which becomes read-only once all else is in place.
static void fix_folder(struct planner *planner, const char *path) {
  strings_add(&planner->fixed, path);
  strings_add_each(&planner->plan->bwrap, "--tmpfs", path, NULL);
}

// A program could rename or lock an ordinary folder in its scratch folder, and so hide what is
// below from the next run. It cannot do that to a read-only mount.
static void fix_folder_above(struct planner *planner, const char *path) {
  const char *below = path_below(path, SANDBOX_SCRATCH);
  if (!below) below = path_below(path, SANDBOX_SHARED_MEMORY);
  const char *end = below && *below ? strchr(below + 1, '/') : NULL;
  if (!end || is_within(&planner->fixed, path) || is_within(&planner->shown, path)) return;
  fix_folder(planner, path_format("%.*s", (int)(end - path), path).text);
}

static bool is_shown(const struct planner *planner, const char *path) {
  for (size_t i = 0; i < COUNT_OF(hidden_paths); i++)
    if (path_below(path, hidden_paths[i])) return false;
  return is_within(&planner->shown, path);
}

static void mount_at(struct planner *planner, const char *option, const char *from,
                     const char *path) {
  if (path_below(SANDBOX_SCRATCH, path) || path_below(SANDBOX_SHARED_MEMORY, path)) return;
  fix_folder_above(planner, path);
  // Bubblewrap would make the folder by itself, but closed to other users.
  strings_add_each(&planner->plan->bwrap, "--dir", path_beside(path, "").text, option, from, path,
                   NULL);
  strings_add(&planner->shown, path);
}

static void show(struct planner *planner, const char *path) {
  if (*path == '/' && access(path, F_OK) == 0 && !is_shown(planner, path))
    mount_at(planner, "--ro-bind", path, path);
}

static void show_matches(struct planner *planner, const char *folder, const char *const *patterns,
                         size_t count) {
  for (size_t i = 0; i < count; i++) {
    const struct path path = path_format("%s%s%s", folder, *folder ? "/" : "", patterns[i]);
    glob_t found = {0};
    if (!strchr(patterns[i], '*'))
      show(planner, path.text);
    else if (glob(path.text, 0, NULL, &found) == GLOB_NOSPACE)
      allocation_failed();
    for (size_t j = 0; j < found.gl_pathc; j++) show(planner, found.gl_pathv[j]);
    globfree(&found);
  }
}

// rustup's rustc only finds the real one, in a folder of rustup's own.
static void show_rustup_home(struct planner *planner) {
  const char *named = getenv("RUSTUP_HOME");
  struct path usual = path_in(planner->home.text, ".rustup"), home;
  if (!realpath(named && *named ? named : usual.text, home.text)) return;
  show(planner, home.text);
  strings_printf(&planner->plan->environment, "RUSTUP_HOME=%s", home.text);
}

// A `bin` in a home folder, in ~/.local or in the project at hand has the user's files beside it.
static bool is_users_own(const struct planner *planner, const char *folder) {
  return path_below(planner->home.text, folder) || path_below(planner->current.text, folder) ||
         path_below(SANDBOX_SCRATCH, folder) || strcmp(path_name(folder), ".local") == 0;
}

// `top` starts as the path of a program.
static void show_installation(struct planner *planner, struct path top) {
  struct path real;
  path_go_up(&top);
  const char *name = path_name(top.text);
  if (strcmp(name, "bin") != 0 && strcmp(name, "shims") != 0) return;
  path_go_up(&top);
  if (!realpath(top.text, real.text) || is_users_own(planner, real.text)) return;
  show_matches(planner, top.text, installation_parts, COUNT_OF(installation_parts));
  if (folder_has(top.text, "pkg/tool"))
    show_matches(planner, top.text, go_parts, COUNT_OF(go_parts));
}

// Makes a path absolute, and resolves the links in all of it but its last name.
static bool resolve_folder(const char *path, struct path *result) {
  if (path_real_folder(result, path)) return false;
  *result = path_in(result->text, path_name(path));
  return true;
}

// A program finds its libraries from where its links lead, so they must stay links.
static void show_file(struct planner *planner, const char *path) {
  struct path at = path_format("%s", path), real;
  if (!realpath(path, real.text)) return;
  for (int links = 0; links < MAX_LINKS; links++) {
    struct path resolved, target = {""};
    if (!resolve_folder(at.text, &resolved)) break;
    if (!strstr(at.text, "/../")) show_installation(planner, at);
    show_installation(planner, resolved);
    if (!is_shown(planner, at.text) && !strstr(at.text, "/../") && strcmp(at.text, real.text) != 0)
      mount_at(planner, "--symlink", real.text, at.text);
    if (readlink(resolved.text, target.text, sizeof target.text - 1) < 0) break;
    at = *target.text == '/' ? target : path_beside(resolved.text, target.text);
  }
  show(planner, real.text);
}

static bool is_program(const char *path) { return is_code(path) && access(path, X_OK) == 0; }

static bool find_program(const char *name, struct path *path) {
  if (strchr(name, '/')) {
    *path = path_format("%s", name);
    return *name == '/' && is_program(path->text);
  }
  struct path folder;
  for (const char *list = getenv("PATH"); path_list_next(&list, &folder);) {
    *path = path_in(folder.text, name);
    if (*folder.text == '/' && is_program(path->text)) return true;
  }
  return false;
}

static void show_tool(struct planner *planner, const char *name) {
  struct path path;
  if (!find_program(name, &path)) return;
  show_file(planner, path.text);
  if (strcmp(path_name(name), "rustc") == 0) show_rustup_home(planner);
}

static void show_tools(struct planner *planner, const char *line) {
  SCOPED(strings) words = words_of(line);
  FOR_EACH (word, words) show_tool(planner, *word);
}

static void show_interpreter(struct planner *planner, const char *script) {
  char line[MAX_FIRST_LINE];
  FILE *file = fopen(script, "re");
  if (!file) return;
  if (fgets(line, sizeof line, file) && starts_with(line, "#!")) {
    line[strcspn(line, "\r\n")] = '\0';
    show_tools(planner, line + 2);
  }
  fclose(file);
}

// Shows each path of a list. They are also appended to `absolute`, unless that is NULL.
static void show_list(struct planner *planner, const char *list, struct text *absolute) {
  for (struct path named, real; path_list_next(&list, &named);) {
    if (!realpath(named.text, real.text)) continue;
    show(planner, real.text);
    if (absolute)
      text_printf(absolute, "%s%s", absolute->size ? ":" : "", real.text);
    else
      show(planner, named.text);
  }
}

static void add_class_path(struct planner *planner, const char *list) {
  SCOPED(text) absolute = {0};
  show_list(planner, list, &absolute);
  strings_add(&planner->plan->command, absolute.size ? absolute.bytes : list);
}

// The command runs in another folder, so the code that it names is given by an absolute path.
static void add_users_command(struct planner *planner, char *const *command) {
  for (char *const *word = command; *word; word++) {
    const char *option = word == command ? "" : word[-1];
    bool is_path = word > command || strchr(*word, '/');
    struct path path;
    if (!strcmp(option, "-cp") || !strcmp(option, "-classpath") ||
        !strcmp(option, "--class-path")) {
      add_class_path(planner, *word);
    } else if (is_path && is_code(*word) && resolve_folder(*word, &path)) {
      show_file(planner, path.text);
      show_interpreter(planner, path.text);
      strings_add(&planner->plan->command, path.text);
    } else {
      show_tool(planner, *word);
      strings_add(&planner->plan->command, *word);
    }
  }
}

static void add_system(struct planner *planner) {
  struct strings *bwrap = &planner->plan->bwrap;
  strings_split(bwrap, "--unshare-net --unshare-ipc --unshare-uts "
                       "--hostname sandbox --proc /proc --dir /dev --tmpfs " SANDBOX_SCRATCH);
  // Bubblewrap's --dev would add terminals, and a folder of no fixed size.
  static const char *const devices[] = {"/dev/null", "/dev/zero", "/dev/random", "/dev/urandom"};
  for (size_t i = 0; i < COUNT_OF(devices); i++)
    strings_add_each(bwrap, "--dev-bind", devices[i], devices[i], NULL);
  strings_split(bwrap, "--symlink /proc/self/fd /dev/fd --symlink fd/0 /dev/stdin "
                       "--symlink fd/1 /dev/stdout --symlink fd/2 /dev/stderr "
                       "--tmpfs " SANDBOX_SHARED_MEMORY);
  show_matches(planner, "", system_paths, COUNT_OF(system_paths));
  for (size_t i = 0; i < COUNT_OF(hidden_paths); i++)
    if (access(hidden_paths[i], F_OK) == 0) fix_folder(planner, hidden_paths[i]);
}

void sandbox_plan_make(struct sandbox_plan *plan, char *const *command, struct sandbox_needs needs,
                       const char *input_folder) {
  struct planner planner = {.plan = plan};
  const char *home = getenv("HOME");
  if (!home || !realpath(home, planner.home.text)) planner.home.text[0] = '\0';
  if (!realpath(".", planner.current.text)) planner.current.text[0] = '\0';
  strings_split(&plan->environment, "HOME=" SANDBOX_SCRATCH " TMPDIR=" SANDBOX_SCRATCH);
  environment_add(&plan->environment, false);
  add_system(&planner);
  show_list(&planner, getenv(SHOWN_VARIABLE), NULL);
  if (needs.folder) {
    show_tools(&planner, needs.tools);
    for (char *const *shown = needs.shown; shown && *shown; shown++) show(&planner, *shown);
    show_tool(&planner, command[0]);
    strings_append(&plan->command, command);
    mount_at(&planner, needs.is_build ? "--bind" : "--ro-bind", needs.folder, needs.folder);
  } else {
    add_users_command(&planner, command);
  }
  show(&planner, input_folder);
  FOR_EACH (folder, planner.fixed) strings_add_each(&plan->bwrap, "--remount-ro", *folder, NULL);
  strings_split(&plan->bwrap, "--remount-ro /");

  strings_free(&planner.shown);
  strings_free(&planner.fixed);
}

bool sandbox_user_shows(const char *path) {
  struct path named, real;
  for (const char *list = getenv(SHOWN_VARIABLE); path_list_next(&list, &named);)
    if (realpath(named.text, real.text) && path_below(path, real.text)) return true;
  return false;
}
