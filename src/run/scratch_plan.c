#include "run/scratch_plan.h"

#include <errno.h>
#include <unistd.h>

#include "os/file.h"
#include "os/memory.h"

// A word of the command may be a whole line for a shell, or an option with a list of paths.
#define SEPARATORS " \t\n=:,;@'\"<>|&()"

// A folder, and those that it was reached through.
struct trail {
  struct stat folder;
  const struct trail *above;
};

struct planner {
  struct scratch_plan *plan;
  struct trail workspace; // it starts every trail, and so is never entered
  uint64_t bytes;         // of the items so far
};

static void add_item(struct scratch_plan *plan, const char *path, bool is_folder) {
  LIST_ADD(plan->list, (struct scratch_item){.path = copy_string(path), .is_folder = is_folder});
}

static void drop_items_from(struct scratch_plan *plan, int first) {
  while (plan->list.count > first) free(plan->list.items[--plan->list.count].path);
}

static void add_folders_above(struct scratch_plan *plan, struct path path) {
  while (path_go_up(&path)) add_item(plan, path.text, true);
}

// A solution that opens such a file should find none, and be told to read standard input.
static bool is_usual_input_name(const char *name) {
  return has_extension_in(name, ".in ") || strcmp(name, "in.txt") == 0 ||
         strcmp(name, "input.txt") == 0;
}

// Adds a file, or a folder and all that can be read in it. False once a limit is passed.
// NOLINTNEXTLINE(misc-no-recursion): no deeper than a path is long
static bool add_tree(struct planner *planner, const char *path, const struct trail *above) {
  struct scratch_plan *plan = planner->plan;
  const char *real = *path ? path : "/";
  struct stat file;
  if (stat(real, &file) != 0 || access(real, R_OK) != 0) return true;
  if (!S_ISREG(file.st_mode) && !S_ISDIR(file.st_mode)) return true;
  for (const struct trail *step = above; step; step = step->above)
    if (is_same_file(&step->folder, &file)) return true;
  add_item(plan, path, S_ISDIR(file.st_mode));
  if (S_ISREG(file.st_mode)) planner->bytes += (uint64_t)file.st_size;
  bool fits = plan->list.count <= MAX_COPIED_FILES && planner->bytes <= MAX_COPIED_MIB << 20;

  SCOPED_DIR *folder = opendir(real);
  if (!folder) return fits;
  bool is_current = strcmp(path, plan->current.text) == 0;
  for (const char *name; fits && (name = folder_next(folder));)
    if (!(is_current && is_usual_input_name(name)))
      fits = add_tree(planner, path_in(path, name).text, &(struct trail){file, above});
  return fits;
}

// A folder is added whole or not at all.
static bool add_folder(struct planner *planner, const char *path) {
  int count = planner->plan->list.count;
  uint64_t bytes = planner->bytes;
  if (add_tree(planner, path, &planner->workspace)) return true;
  drop_items_from(planner->plan, count);
  planner->bytes = bytes;
  return false;
}

// Follows a relative path by its text alone, which is how it goes in a tree with no links.
static int follow(struct path *path, const char *relative) {
  for (size_t size; *relative; relative += size + (relative[size] == '/')) {
    size = strcspn(relative, "/");
    bool is_dots = size <= strlen("..") && strspn(relative, ".") == size;
    if (!is_dots) *path = path_format("%s/%.*s", path->text, (int)size, relative);
    if (!path_fits(path)) return ENAMETOOLONG;
    if (is_dots && size == strlen("..")) path_go_up(path);
  }
  return 0;
}

// A file that is named is copied whatever its size.
static void add_named(struct planner *planner, const char *name, size_t size) {
  struct path relative = path_format("%.*s", (int)size, name), path = planner->plan->current;
  struct stat file;
  if (*name == '/' || access(relative.text, R_OK) != 0 || stat(relative.text, &file) != 0 ||
      follow(&path, relative.text))
    return;
  add_folders_above(planner->plan, path);
  if (S_ISREG(file.st_mode)) add_item(planner->plan, path.text, false);
  if (S_ISDIR(file.st_mode)) add_folder(planner, path.text);
}

static int by_path(const void *a, const void *b) {
  return strcmp(((const struct scratch_item *)a)->path, ((const struct scratch_item *)b)->path);
}

// Sorts the items, drops those that repeat, and finds their parents.
static void put_in_order(struct scratch_plan *plan) {
  struct scratch_item *items = plan->list.items;
  int count = plan->list.count;
  qsort(items, (size_t)count, sizeof *items, by_path);
  plan->list.count = 1;
  for (int i = 1; i < count; i++) {
    if (by_path(&items[i], &items[plan->list.count - 1]) == 0) {
      free(items[i].path);
      continue;
    }
    struct path above = path_format("%s", items[i].path);
    path_go_up(&above);
    items[i].parent = scratch_plan_find(plan, above.text);
    items[plan->list.count++] = items[i];
  }
}

int scratch_plan_make(struct scratch_plan *plan, char *const *command, const char *workspace) {
  add_item(plan, "", true);
  if (!command) return 0;
  struct planner planner = {.plan = plan};
  if (stat(workspace, &planner.workspace.folder) != 0) return errno;
  TRY(path_real_folder(&plan->current, "."));
  plan->is_partial = !add_folder(&planner, plan->current.text);
  add_item(plan, plan->current.text, true);
  add_folders_above(plan, plan->current);
  for (; *command; command++) {
    if (strpbrk(*command, SEPARATORS)) add_named(&planner, *command, strlen(*command));
    for (const char *at = *command; *(at += strspn(at, SEPARATORS)); at += strcspn(at, SEPARATORS))
      add_named(&planner, at, strcspn(at, SEPARATORS));
  }
  put_in_order(plan);
  return 0;
}

void scratch_plan_free(struct scratch_plan *plan) {
  drop_items_from(plan, 0);
  LIST_FREE(plan->list);
}

int scratch_plan_find(const struct scratch_plan *plan, const char *path) {
  const struct scratch_item key = {.path = (char *)path}, *items = plan->list.items;
  const struct scratch_item *found =
      bsearch(&key, items, (size_t)plan->list.count, sizeof key, by_path);
  return found ? (int)(found - items) : -1;
}
