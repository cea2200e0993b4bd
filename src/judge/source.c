#include "judge/source.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "judge/source_text.h"
#include "os/file.h"

enum { MAX_SOURCE_BYTES = 1 << 26 };

struct copier {
  const struct source_rules *rules;
  const char *root;
  struct source *source;
  struct path folder; // the real one; empty for the root of the file system
};

// Reads a file of the folder, and saves it under the root if it has to change or `must_copy`.
static int adapt(struct copier *copier, const char *name, bool must_copy, struct text *text) {
  struct path path;
  struct text file = {0};
  int cause = path_format(&path, "%s/%s", copier->folder.text, name);
  if (!cause) cause = file_load(path.text, MAX_SOURCE_BYTES, &file);
  if (!cause) source_decode(&file, copier->rules->keeps_bytes, text);
  if (!cause && !text->failed && copier->rules->edit) copier->rules->edit(text);
  if (!cause && text->failed) cause = ENOMEM;
  bool is_same = cause || (file.size == text->size && !memcmp(file.bytes, text->bytes, file.size));
  text_free(&file);
  if (cause || (is_same && !must_copy)) return cause;

  copier->source->is_copy = true;
  cause = path_format(&path, "%s%s", copier->root, copier->folder.text);
  if (!cause) cause = folder_make(path.text);
  if (!cause) cause = path_format(&path, "%s%s/%s", copier->root, copier->folder.text, name);
  return cause ? cause : file_save(path.text, text);
}

// Whether the source mentions the name of a readable module, with or without its extension.
static bool is_module(const struct copier *copier, const char *name) {
  struct path path;
  struct stat file;
  if (!has_extension_in(name, copier->rules->modules)) return false;
  path_format(&path, "%.*s", (int)(strrchr(name, '.') - name), name);
  return strstr(copier->source->text.bytes, path.text) &&
         !path_format(&path, "%s/%s", copier->folder.text, name) && stat(path.text, &file) == 0 &&
         S_ISREG(file.st_mode) && file.st_size <= MAX_SOURCE_BYTES && access(path.text, R_OK) == 0;
}

static int adapt_modules(struct copier *copier, const char *source_name) {
  DIR *folder = opendir(*copier->folder.text ? copier->folder.text : "/");
  if (!folder) return errno == ENOMEM ? ENOMEM : 0;
  int cause = 0;
  for (const struct dirent *entry; !cause && (entry = readdir(folder));) {
    if (strcmp(entry->d_name, source_name) == 0 || !is_module(copier, entry->d_name)) continue;
    struct text text = {0};
    cause = adapt(copier, entry->d_name, false, &text);
    text_free(&text);
  }
  closedir(folder);
  return cause;
}

// What is under the root already stays. A folder that cannot be listed gets no links.
static int link_entries(const char *root, const char *real) {
  DIR *folder = opendir(*real ? real : "/");
  if (!folder) return errno == ENOMEM ? ENOMEM : 0;
  int cause = 0;
  for (const struct dirent *entry; !cause && (entry = readdir(folder));) {
    struct path link;
    if (path_format(&link, "%s%s/%s", root, real, entry->d_name)) continue;
    if (symlink(link.text + strlen(root), link.text) != 0 && errno != EEXIST) cause = errno;
  }
  closedir(folder);
  return cause;
}

static int link_folders(const struct copier *copier) {
  struct path real = copier->folder;
  for (;;) {
    int cause = link_entries(copier->root, real.text);
    char *slash = strrchr(real.text, '/');
    if (cause || !slash) return cause;
    *slash = '\0';
  }
}

int source_open(const char *name, const struct source_rules *rules, const char *root,
                struct source *source) {
  struct copier copier = {.rules = rules, .root = root, .source = source};
  const char *file = path_name(name);
  struct path named;
  int cause = path_format(&named, "%.*s.", (int)(file - name), name);
  if (cause || !realpath(named.text, copier.folder.text)) return cause ? cause : errno;
  if (!copier.folder.text[1]) copier.folder.text[0] = '\0';

  cause = adapt(&copier, file, false, &source->text);
  bool is_changed = source->is_copy;
  if (!cause) cause = adapt_modules(&copier, file);
  if (!cause && source->is_copy && !is_changed) { // some runtimes would follow a link to it
    text_clear(&source->text);
    cause = adapt(&copier, file, true, &source->text);
  }
  // Links come last, so that nothing is ever written through one.
  if (!cause && source->is_copy) cause = link_folders(&copier);
  if (!cause)
    cause = path_format(&source->folder, "%s%s/", source->is_copy ? root : "", copier.folder.text);
  return cause ? cause : path_format(&source->path, "%s%s", source->folder.text, file);
}
