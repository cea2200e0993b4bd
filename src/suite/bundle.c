#include "suite/bundle.h"

#include <stdio.h>
#include <unistd.h>

#include "os/file.h"
#include "os/interrupt.h"
#include "os/memory.h"

// After its heading, each line of the manifest is a digest in hexadecimal, a space and a path.
#define MANIFEST "rollmaze-manifest.txt"
#define HEADING "The files that 'rollmaze suite' wrote here, and may replace:\n"

#define LEFT_OUT "left_out"

enum { MAX_MANIFEST_BYTES = 1 << 24 };

struct text *bundle_add(struct bundle *bundle, const char *format, ...) {
  struct bundle_file *file = allocate(1, sizeof *file);
  FORMAT_INTO(file->path.text, sizeof file->path.text, format);
  file->next = bundle->first;
  bundle->first = file;
  return &file->text;
}

bool bundle_has(const struct bundle *bundle, const char *path) {
  for (const struct bundle_file *file = bundle->first; file; file = file->next)
    if (strcmp(file->path.text, path) == 0) return true;
  return false;
}

void bundle_free(struct bundle *bundle) {
  for (struct bundle_file *file; (file = bundle->first); free(file)) {
    bundle->first = file->next;
    text_free(&file->text);
  }
}

size_t program_length(const char *name) {
  const char *verdict = path_below(name, "submissions");
  const char *program = verdict && *verdict ? strchr(verdict + 1, '/') : NULL;
  if (!program || path_below(name, OWN_SOLUTION)) return 0;
  return (size_t)(program + 1 - name) + strcspn(program + 1, "/");
}

// ---- The folder as it is ----

struct old_file {
  uint64_t digest;
  const char *name;
};

struct destination {
  const char *folder;
  struct text manifest;               // the earlier one, if any
  LIST_OF(struct old_file) old_files; // that it lists
  struct rollmaze_error *error;
};

static void destination_free(struct destination *to) {
  text_free(&to->manifest);
  LIST_FREE(to->old_files);
}

static enum status refuse(const struct destination *to, const char *name, const char *reason) {
  return error_set(to->error, STATUS_BAD_INPUT,
                   "%.80s/%.80s %s; move it, or give --out another folder", to->folder, name,
                   reason);
}

// Gives the path of a file in the folder, and its type, which is 0 if there is no such file. A link
// on the way could lead anywhere, so it is refused.
static enum status locate(const struct destination *to, const char *name, struct path *path,
                          mode_t *type) {
  *path = path_in(to->folder, name);
  if (!path_fits(path)) return status_from_errno(ENAMETOOLONG, "write in", to->folder, to->error);
  char *inside = path->text + strlen(to->folder) + 1;
  if (strstr(inside - 1, "/../")) return refuse(to, MANIFEST, "names a file outside the folder");
  struct stat file;
  for (char *slash = inside; (slash = strchr(slash, '/')); *slash++ = '/') {
    *slash = '\0';
    if (lstat(path->text, &file) == 0 && !S_ISDIR(file.st_mode))
      return refuse(to, inside, "is not a plain folder");
  }
  *type = lstat(path->text, &file) == 0 ? file.st_mode : 0;
  return STATUS_OK;
}

static enum status load_manifest(struct destination *to) {
  struct path path;
  struct stat folder;
  mode_t type = 0;
  if (stat(to->folder, &folder) == 0 && !S_ISDIR(folder.st_mode))
    return error_set(to->error, STATUS_BAD_INPUT, "%.200s is not a folder", to->folder);
  TRY(locate(to, MANIFEST, &path, &type));
  if (!type) return STATUS_OK;
  int errnum = S_ISREG(type) ? file_load(path.text, MAX_MANIFEST_BYTES, &to->manifest) : 0;
  TRY(status_from_errno(errnum, "read", path.text, to->error));
  if (!starts_with(text_string(&to->manifest), HEADING))
    return refuse(to, MANIFEST, "was not written by rollmaze");

  for (char *line = to->manifest.bytes + strlen(HEADING), *name, *end;; line = end + 1) {
    const uint64_t digest = strtoull(line, &name, 16);
    if (*name != ' ' || !(end = strchr(name, '\n'))) return STATUS_OK;
    *end = '\0';
    LIST_ADD(to->old_files, (struct old_file){digest, name + 1});
  }
}

static bool is_old_file(const struct destination *to, const char *name) {
  FOR_EACH (old, to->old_files)
    if (strcmp(old->name, name) == 0) return true;
  return false;
}

static bool has_digest(const char *path, mode_t type, uint64_t expected) {
  uint64_t digest = 0;
  return S_ISREG(type) && !digest_file(path, &digest) && digest == expected;
}

// A solution that the user has put just where it belongs is in nobody's way.
static enum status check(const struct bundle *bundle, struct destination *to) {
  struct path path;
  mode_t type = 0;
  TRY(load_manifest(to));
  TRY(locate(to, LEFT_OUT "/1", &path, &type));
  FOR_EACH (old, to->old_files) {
    TRY(locate(to, old->name, &path, &type));
    if (type && !has_digest(path.text, type, old->digest))
      return refuse(to, old->name, "has been changed since rollmaze wrote it");
  }
  for (const struct bundle_file *file = bundle->first; file; file = file->next) {
    TRY(locate(to, file->path.text, &path, &type));
    if (type && !is_old_file(to, file->path.text) &&
        !(program_length(file->path.text) && has_digest(path.text, type, digest_of(&file->text))))
      return refuse(to, file->path.text, "is not from an earlier suite");
  }
  return STATUS_OK;
}

enum status bundle_check(const struct bundle *bundle, const char *folder,
                         struct rollmaze_error *error) {
  SCOPED(destination) to = {.folder = folder, .error = error};
  return check(bundle, &to);
}

enum status bundle_list_solutions(const char *folder, struct strings *names,
                                  struct rollmaze_error *error) {
  SCOPED(destination) to = {.folder = folder, .error = error};
  TRY(load_manifest(&to));
  FOR_EACH (old, to.old_files) {
    struct path path;
    mode_t type = 0;
    TRY(locate(&to, old->name, &path, &type));
    if (S_ISREG(type) && program_length(old->name)) strings_add(names, old->name);
  }
  return STATUS_OK;
}

// ---- Saving ----

// Gives the path of a file in a folder, and makes the folders that lead to it.
static int make_way(const char *folder, const char *name, struct path *path) {
  *path = path_in(folder, name);
  return folder_make(path_beside(path->text, "").text);
}

// A subfolder that becomes empty goes too, since a checker would take it for a submission.
static void remove_empty_folders(const struct destination *to, struct path path) {
  for (char *slash; (slash = strrchr(path.text + strlen(to->folder) + 1, '/'));) {
    *slash = '\0';
    rmdir(path.text);
  }
}

// The solutions are only moved, so that they outlast a failure to write the new files.
static int clear_old_files(const struct destination *to, const char *aside, struct path *path) {
  FOR_EACH (old, to->old_files) {
    const struct path from = path_in(to->folder, old->name);
    if (access(from.text, F_OK)) continue;
    if (program_length(old->name)) {
      TRY(make_way(aside, old->name, path));
      if (rename(from.text, path->text)) return errno;
    } else {
      unlink(from.text);
    }
    remove_empty_folders(to, from);
  }
  return 0;
}

// Whether the bundle has every file of the old solution that this file belongs to.
static bool has_again(const struct bundle *bundle, const struct destination *to, const char *name) {
  size_t length = program_length(name);
  if (!length) return false;
  FOR_EACH (old, to->old_files) {
    if (program_length(old->name) != length || strncmp(old->name, name, length) != 0) continue;
    const struct bundle_file *file = bundle->first;
    while (file && !(program_length(file->path.text) && digest_of(&file->text) == old->digest))
      file = file->next;
    if (!file) return false;
  }
  return true;
}

static void remove_duplicates(const struct bundle *bundle, const struct destination *to,
                              const char *aside) {
  FOR_EACH (old, to->old_files) {
    const struct path path = path_in(aside, old->name);
    if (has_again(bundle, to, old->name) && unlink(path.text) == 0) remove_empty_folders(to, path);
  }
}

// A file that cannot be written whole is removed, since the next run would take it for the user's.
// One that exists has been found to be the same.
static int save_file(const char *folder, const struct bundle_file *file, struct path *path) {
  int errnum = make_way(folder, file->path.text, path);
  if (!errnum && (errnum = file_create(path->text, &file->text)) && errnum != EEXIST)
    unlink(path->text);
  return errnum == EEXIST ? 0 : errnum;
}

static enum status replace_files(const struct bundle *bundle, const struct destination *to,
                                 const char *aside) {
  SCOPED(text) manifest = {0};
  text_add_string(&manifest, HEADING);
  for (const struct bundle_file *file = bundle->first; file; file = file->next)
    text_printf(&manifest, "%s %s\n", digest_as_text(digest_of(&file->text)).text, file->path.text);
  struct path path;
  int errnum = clear_old_files(to, aside, &path);
  if (!errnum) errnum = make_way(to->folder, MANIFEST, &path);
  if (!errnum) errnum = file_save(path.text, &manifest);
  for (const struct bundle_file *file = bundle->first; file && !errnum; file = file->next)
    errnum = save_file(to->folder, file, &path);
  if (!errnum) remove_duplicates(bundle, to, aside);
  return status_from_errno(errnum, "write", path.text, to->error);
}

enum status bundle_save(const struct bundle *bundle, const char *folder, struct path *moved_to,
                        struct rollmaze_error *error) {
  SCOPED(destination) to = {.folder = folder, .error = error};
  TRY(check(bundle, &to));
  struct path aside;
  struct stat file;
  int number = 0;
  do aside = path_format("%s/" LEFT_OUT "/%d", folder, ++number);
  while (lstat(aside.text, &file) == 0);

  interrupts_hold();
  enum status status = replace_files(bundle, &to, aside.text);
  interrupts_release();
  if (moved_to && !status && !lstat(aside.text, &file)) *moved_to = aside;
  return status;
}
