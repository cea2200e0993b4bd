#include "suite/roster.h"

#include <errno.h>
#include <stdio.h>
#include <strings.h>

#include "os/file.h"
#include "os/memory.h"

// Sources are built together only if they share a folder, since the next may be another person's.
struct subfolder {
  struct strings files;
  struct project project;
  struct path workspace;
};

struct copied_folder {
  struct copied_folder *next;
  struct path workspace;
  struct tree tree;
  struct subfolder *subfolders; // never moved, since the submissions point into them
  int count;
};

// ---- Names ----

// The name of a path, up to the last `end` in it.
static struct program_name stem_of(const char *path, char end) {
  const char *name = path_name(path), *found = strrchr(name, end);
  return allowed_name(name, found ? (size_t)(found - name) : strlen(name));
}

// Many people call their source main, so it takes the name of its folder.
static struct program_name preferred_stem(const char *source) {
  const struct path folder =
      path_format("%.*s", (int)MAX(path_name(source) - source - 1, 0), source);
  const char *parent = path_name(folder.text);
  struct program_name stem = stem_of(source, '.');
  bool is_main = strcasecmp(stem.text, "main") == 0 || strcmp(stem.text, "__main__") == 0;
  return is_main && *parent && *parent != '.' ? allowed_name(parent, strlen(parent)) : stem;
}

static bool is_taken(const struct roster *roster, const char *source, const char *stem) {
  FOR_EACH (other, roster->all)
    if (language_of(other->name) == language_of(source) && strcmp(other->stem.text, stem) == 0)
      return true;
  return false;
}

// ---- The programs in a folder ----

static enum status find_programs(const struct roster *roster, struct copied_folder *folder,
                                 const char *source, struct rollmaze_error *error) {
  const struct strings *files = &folder->tree.files;
  for (int i = 0; i < folder->count; i++)
    if (strings_have(&folder->subfolders[i].files, source)) return STATUS_OK;
  struct subfolder *subfolder = &folder->subfolders[folder->count++];
  for (size_t i = 0; i < files->count; i++)
    if (share_folder(files->items[i], source) || is_header(files->items[i]))
      strings_add(&subfolder->files, files->items[i]);
  subfolder->workspace = path_format("%s/%d", folder->workspace.text, folder->count);
  subfolder->project = (struct project){
      .folder = folder->tree.folder.text, .files = &subfolder->files, .options = roster->options};
  subfolder->project.options.workspace = subfolder->workspace.text;
  return project_find_programs(&subfolder->project, error);
}

// A tree holds the contents of a folder, but an archive under its own name.
static size_t length_above_tree(const char *path) {
  return is_archive(path) ? (size_t)(path_name(path) - path) : strlen(path);
}

// The copy becomes the first of the roster's folders.
static enum status copy_folder(struct roster *roster, char *path, struct rollmaze_error *error) {
  struct copied_folder *folder = allocate(1, sizeof *folder);
  struct tree *tree = &folder->tree;
  folder->next = roster->folders;
  roster->folders = folder;
  const char *workspace = roster->options.workspace;
  TRY(status_from_errno(folder_make_temporary(&folder->workspace, workspace, "folder"), "write in",
                        workspace, error));
  TRY(tree_start(tree, folder->workspace.text, roster->options.sandbox, error));
  tree->own = &roster->own;
  enum status status =
      tree_add(tree, &(struct hand_in){path, path + length_above_tree(path)}, error);
  strings_append(&roster->skipped, tree->refusals.items);
  TRY(status);
  TRY(tree_share(tree, error));

  folder->subfolders = allocate(tree->files.count, sizeof *folder->subfolders);
  FOR_EACH (file, tree->files)
    if (language_of(*file)) TRY(find_programs(roster, folder, *file, error));
  return STATUS_OK;
}

// `path` is that of the folder or archive which has been copied last.
static struct submission submission_in(const struct roster *roster, const char *path, int subfolder,
                                       int index) {
  const struct project *project = &roster->folders->subfolders[subfolder].project;
  const struct project_program *program = &project->programs.items[index];
  size_t length = length_above_tree(path);
  struct text name = {0};
  text_add(&name, path, length);
  bool has_slash = !length || path[length - 1] == '/';
  text_add_string(&name, program->source + strlen(project->folder) + has_slash);
  return (struct submission){.name = name.bytes, .project = project, .program = program};
}

// ---- Those that the user gives ----

// Whether the package holds this source already, as a user's or in rollmaze's own solution.
static bool is_held(struct roster *roster, const char *source) {
  struct path real, folder;
  if (!roster->package || !realpath(source, real.text) || !realpath(roster->package, folder.text))
    return false;
  const char *inside = path_below(real.text, folder.text);
  return inside && *inside &&
         (strings_have(&roster->held_files, inside + 1) || path_below(inside + 1, OWN_SOLUTION));
}

static bool is_listed(const struct roster *roster, const char *source) {
  FOR_EACH (other, roster->all)
    if (name_same_file(source, other->name)) return true;
  return false;
}

static void add_given(struct roster *roster, struct submission submission) {
  if (is_held(roster, submission.name) || is_listed(roster, submission.name)) {
    free(submission.name);
    return;
  }
  struct program_name first = submission.stem = preferred_stem(submission.name);
  for (int number = 2; is_taken(roster, submission.name, submission.stem.text); number++)
    snprintf(submission.stem.text, sizeof submission.stem.text, "%.100s_%d", first.text, number);
  LIST_ADD(roster->all, submission);
}

// One of rollmaze's own files is passed over among several, as when a shell has expanded *.
static enum status add_operand(struct roster *roster, char *path, bool is_alone, bool *has_source,
                               struct rollmaze_error *error) {
  struct stat file;
  if (stat(path, &file) != 0) return refuse_unreadable(errno, path, error);
  if (!is_alone && own_files_have(&roster->own, &file)) return STATUS_OK;
  if (S_ISDIR(file.st_mode) || is_archive(path)) {
    enum status status = copy_folder(roster, path, error);
    for (int i = 0; i < roster->folders->count && !status; i++)
      for (int j = 0; j < roster->folders->subfolders[i].project.programs.count; j++)
        add_given(roster, submission_in(roster, path, i, j));
    *has_source |= roster->folders->count > 0;
    return status;
  }
  if (language_of(path)) {
    add_given(roster, (struct submission){.name = copy_string(path)});
    *has_source = true;
  } else {
    strings_printf(&roster->skipped, "%s is not a source", path);
  }
  return STATUS_OK;
}

// ---- Those that the package holds ----

// A program in a package is one file, or a flat folder whose entry is called main if it matters.
static enum status add_held(struct roster *roster, const char *file, struct rollmaze_error *error) {
  bool is_folder = file[program_length(file)];
  struct path path = path_format("%s/%.*s", roster->package, (int)program_length(file), file);
  struct program_name stem = stem_of(path.text, is_folder ? '-' : '.');
  if (!language_of(file) || is_taken(roster, file, stem.text)) return STATUS_OK;
  if (is_folder) TRY(copy_folder(roster, path.text, error));
  if (is_folder && !roster->folders->count) return STATUS_OK;
  struct submission submission = is_folder ? submission_in(roster, path.text, 0, 0)
                                           : (struct submission){.name = copy_string(path.text)};
  submission.stem = stem;
  submission.is_held = true;
  LIST_ADD(roster->all, submission);
  return STATUS_OK;
}

enum status roster_read(struct roster *roster, char *const *operands,
                        struct rollmaze_error *error) {
  if (roster->package) TRY(bundle_list_solutions(roster->package, &roster->held_files, error));
  bool has_source = !*operands;
  for (char *const *operand = operands; *operand; operand++)
    TRY(add_operand(roster, *operand, !operands[1], &has_source, error));
  if (!has_source)
    return error_set(error, STATUS_BAD_INPUT, "found no solution in %.150s%s", *operands,
                     operands[1] ? " or the others" : "");
  FOR_EACH (file, roster->held_files) TRY(add_held(roster, *file, error));
  return STATUS_OK;
}

void roster_free(struct roster *roster) {
  for (struct copied_folder *folder = roster->folders, *next; folder; folder = next) {
    next = folder->next;
    for (int i = 0; i < folder->count; i++) {
      project_free(&folder->subfolders[i].project);
      strings_free(&folder->subfolders[i].files);
    }
    free(folder->subfolders);
    tree_free(&folder->tree);
    free(folder);
  }
  for (int i = 0; i < roster->all.count; i++) free(roster->all.items[i].name);
  LIST_FREE(roster->all);
  strings_free(&roster->skipped);
  strings_free(&roster->held_files);
}
