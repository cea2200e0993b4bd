#include "toolchain/tree.h"

#include "os/file.h"
#include "os/interrupt.h"
#include "toolchain/languages.h"

// A larger file that is neither a source nor an archive is a report, a video or a compiled program.
// The tree gets only its name.
enum { MAX_OTHER_BYTES = 1 << 20 };

// It copies to a tree, or else adds to a digest.
struct walk {
  struct tree *tree;
  uint64_t digest;
  struct rollmaze_error *error;
};

static enum status walk_folder(struct walk *walk, const char *path, const char *name, int depth);

static void add_refusal(struct tree *tree, const char *name, const char *reason, int limit) {
  strings_printf(&tree->refusals, "%s %s %d", name, reason, limit);
}

// Its files go in a folder of the archive's name. One that is refused leaves the rest of the tree.
// NOLINTNEXTLINE(misc-no-recursion): no deeper than MAX_ARCHIVE_NESTING
static enum status add_archive(struct walk *walk, const char *path, const char *name) {
  struct tree *tree = walk->tree;
  if (++tree->archives > MAX_ARCHIVES) {
    if (tree->archives == MAX_ARCHIVES + 1)
      add_refusal(tree, name, "is not unpacked: the most archives allowed is", MAX_ARCHIVES);
    return STATUS_OK;
  }
  if (tree->nesting == MAX_ARCHIVE_NESTING) {
    add_refusal(tree, name, "is not unpacked: archives may be nested only to a depth of",
                MAX_ARCHIVE_NESTING);
    return STATUS_OK;
  }
  struct path workspace = path_format("%s/archive-%d", tree->workspace, tree->archives), folder;
  struct archive archive = {
      .path = path, .name = name, .workspace = workspace.text, .sandbox = tree->sandbox};
  enum status status = archive_unpack(&archive, &tree->room, &folder, walk->error);
  if (status == STATUS_BAD_INPUT) {
    strings_add(&tree->refusals, walk->error->message);
    status = STATUS_OK;
  } else if (!status) {
    tree->nesting++;
    status = walk_folder(walk, folder.text, name, 0);
    tree->nesting--;
  }
  remove_tree(workspace.text);
  return status;
}

// A build prepares only the files beside its source, and these may be in any folder.
static int copy_code(const struct language *language, const char *from, const char *to) {
  SCOPED(text) code = {0};
  const int errnum = source_load(from, &code);
  if (errnum) return errnum == EFBIG ? file_copy(from, to) : errnum;
  if (code.size && language->rules.edit) language->rules.edit(&code);
  return file_create(to, &code);
}

static enum status add_file(struct walk *walk, const char *path, const char *name) {
  const struct path copy = path_in(walk->tree->folder.text, name);
  const struct language *language = language_of(is_header(name) ? "header.c" : name);
  int errnum = folder_make(path_beside(copy.text, "").text);
  if (!errnum)
    errnum = language ? copy_code(language, path, copy.text) : file_copy(path, copy.text);
  if (!errnum) strings_add(&walk->tree->files, copy.text);
  bool is_name_at_fault = errnum == EEXIST || errnum == ENAMETOOLONG;
  return is_name_at_fault ? STATUS_OK : status_from_errno(errnum, "copy", name, walk->error);
}

// Java's module-info would make javac ask for a module, where a judge has only classes.
// NOLINTNEXTLINE(misc-no-recursion): no deeper than MAX_TREE_DEPTH
static enum status walk_entry(struct walk *walk, const char *path, const char *name,
                              const struct stat *file, int depth) {
  if (interrupted()) return STATUS_CANCELLED;
  if (S_ISDIR(file->st_mode)) return walk_folder(walk, path, name, depth);
  bool is_wanted =
      is_archive(name) || language_of(name) || is_header(name) || file->st_size <= MAX_OTHER_BYTES;
  if (!S_ISREG(file->st_mode) || strcmp(path_name(name), "module-info.java") == 0) return STATUS_OK;
  if (!walk->tree) {
    digest_string(name, &walk->digest);
    if (is_wanted) digest_file(path, &walk->digest); // the marking reports one that cannot be read
    return STATUS_OK;
  }
  if (is_archive(name)) return add_archive(walk, path, name);
  if (!is_wanted) return add_file(walk, "/dev/null", name);
  // Hard links let a small archive hold one large file many times.
  uint64_t most = (uint64_t)MAX_TREE_MIB << 20;
  if (walk->tree->copied_bytes > most) return STATUS_OK;
  if ((walk->tree->copied_bytes += (uint64_t)file->st_size) <= most)
    return add_file(walk, path, name);
  add_refusal(walk->tree, name, "and the rest are left out: the most MiB allowed is", MAX_TREE_MIB);
  return STATUS_OK;
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than MAX_TREE_DEPTH
static enum status walk_folder(struct walk *walk, const char *path, const char *name, int depth) {
  if (depth > MAX_TREE_DEPTH) {
    if (walk->tree)
      add_refusal(walk->tree, path_name(name),
                  "is left out: folders may be nested only to a depth of", MAX_TREE_DEPTH);
    return STATUS_OK;
  }
  const struct own_files *own = walk->tree ? walk->tree->own : NULL;
  SCOPED(strings) names = {0};
  TRY(status_from_errno(strings_add_folder(&names, path), "read", *name ? name : path_name(path),
                        walk->error));
  FOR_EACH (entry, names) {
    const struct path inner = path_in(path, *entry),
                      inner_name = path_format("%s%s%s", name, *name ? "/" : "", *entry);
    struct stat file;
    if (!is_litter(path, *entry) && lstat(inner.text, &file) == 0 &&
        !(own && own_files_have(own, &file)))
      TRY(walk_entry(walk, inner.text, inner_name.text, &file, depth + 1));
  }
  return STATUS_OK;
}

// The teacher has named this path, or it is known to be no link.
static enum status walk_hand_in(struct walk *walk, const struct hand_in *hand_in) {
  struct stat file;
  if (stat(hand_in->path, &file) != 0)
    return status_from_errno(errno, "read", hand_in->name, walk->error);
  return walk_entry(walk, hand_in->path, hand_in->name, &file, 0);
}

enum status tree_start(struct tree *tree, const char *workspace, bool sandbox,
                       struct rollmaze_error *error) {
  *tree = (struct tree){.workspace = workspace,
                        .sandbox = sandbox,
                        .folder = path_in(workspace, "files"),
                        .room = {.bytes = (uint64_t)MAX_TREE_MIB << 20,
                                 .files = MAX_TREE_FILES,
                                 .depth = MAX_TREE_DEPTH}};
  return status_from_errno(folder_make(tree->folder.text), "write in", workspace, error);
}

enum status tree_add(struct tree *tree, const struct hand_in *hand_in,
                     struct rollmaze_error *error) {
  return walk_hand_in(&(struct walk){.tree = tree, .error = error}, hand_in);
}

enum status tree_share(const struct tree *tree, struct rollmaze_error *error) {
  return status_from_errno(folder_share(tree->folder.text), "write in", tree->workspace, error);
}

void tree_free(struct tree *tree) {
  strings_free(&tree->files);
  strings_free(&tree->refusals);
}

void hand_in_digest(const struct hand_in *hand_in, uint64_t *digest) {
  struct rollmaze_error error;
  struct walk walk = {.digest = *digest, .error = &error};
  walk_hand_in(&walk, hand_in);
  *digest = walk.digest;
}
