#define _GNU_SOURCE // memmem
#include "toolchain/source.h"

#include <errno.h>
#include <fcntl.h>
#include <iconv.h>
#include <unistd.h>

#include "base/span.h"
#include "base/utf8.h"
#include "os/file.h"
#include "run/sandbox_plan.h"

enum { MAX_SOURCE_BYTES = 1 << 26, DOS_END_OF_FILE = 0x1a };

bool is_utf8(const struct text *text) {
  uint32_t character;
  for (size_t at = 0, length; at < text->size; at += length)
    if (!(length = utf8_decode(text->bytes + at, text->size - at, &character))) return false;
  return true;
}

bool convert_to_utf8(const char *encoding, const struct text *from, struct text *out) {
  iconv_t converter = iconv_open("UTF-8", encoding);
  if ((intptr_t)converter == -1) return false;
  size_t size = from->size, room = 2 * size; // no encoding that is used here grows by more
  char *in = from->bytes, *start = text_room(out, room), *end = start;
  bool is_converted = iconv(converter, &in, &size, &end, &room) != (size_t)-1;
  text_end(out, is_converted ? end : start);
  iconv_close(converter);
  return is_converted;
}

static bool has_mark(const struct text *text, const char *mark, size_t size) {
  return text->size >= size && memcmp(text->bytes, mark, size) == 0;
}

// The encoding that a byte-order mark of UTF-16 or UTF-32 declares, or NULL.
static const char *wide_encoding(const struct text *file) {
  if (has_mark(file, "\xff\xfe\0\0", 4) || has_mark(file, "\0\0\xfe\xff", 4)) return "UTF-32";
  return has_mark(file, "\xff\xfe", 2) || has_mark(file, "\xfe\xff", 2) ? "UTF-16" : NULL;
}

void source_decode(const struct text *file, struct text *out) {
  const char *wide = wide_encoding(file);
  size_t mark = has_mark(file, "\xef\xbb\xbf", 3) ? 3 : 0;
  if (!wide || !convert_to_utf8(wide, file, out))
    text_add(out, file->size ? file->bytes + mark : "", file->size - mark);
  if (out->size && out->bytes[out->size - 1] == DOS_END_OF_FILE)
    text_end(out, out->bytes + out->size - 1);
}

int source_load(const char *path, struct text *out) {
  SCOPED(text) file = {0};
  TRY(file_load(path, MAX_SOURCE_BYTES, &file));
  source_decode(&file, out);
  return 0;
}

void replace_all(struct text *text, const char *old, const char *new) {
  if (!text->size) return;
  struct text result = {0};
  const char *at = text->bytes, *end = at + text->size;
  for (const char *found; (found = memmem(at, (size_t)(end - at), old, strlen(old)));) {
    text_add(&result, at, (size_t)(found - at));
    text_add_string(&result, new);
    at = found + strlen(old);
  }
  text_add(&result, at, (size_t)(end - at));
  text_free(text);
  *text = result;
}

bool is_header(const char *name) {
  return has_extension_in(name, ".h .hpp .hh .hxx .inc .inl .ipp .tpp ");
}

struct copier {
  const struct source_rules *rules;
  enum source_reach reach;
  const char *root;
  struct source *source;
  struct path folder; // the real one; empty for the root of the file system
};

// Reads a file of the folder as its compiler should get it, and says whether that is a change.
static int load(const struct copier *copier, const char *name, struct text *text,
                bool *is_changed) {
  SCOPED(text) file = {0};
  TRY(file_load(path_in(copier->folder.text, name).text, MAX_SOURCE_BYTES, &file));
  source_decode(&file, text);
  if (copier->rules->edit) copier->rules->edit(text);
  *is_changed = !same_span(span_of(&file), span_of(text));
  return 0;
}

static int save_copy(const struct copier *copier, const char *name, const struct text *text) {
  const struct path folder = path_format("%s%s", copier->root, copier->folder.text);
  copier->source->is_copy = true;
  TRY(folder_make(folder.text));
  return file_create(path_in(folder.text, name).text, text);
}

// A link could lead to any of the user's files, so a sandbox gets none.
static bool is_module(const struct copier *copier, DIR *folder, const char *name) {
  struct stat file;
  int flags = copier->reach == REACH_ALL ? 0 : AT_SYMLINK_NOFOLLOW;
  return has_extension_in(name, copier->rules->modules) &&
         (copier->reach != REACH_HEADERS || is_header(name)) &&
         fstatat(dirfd(folder), name, &file, flags) == 0 && S_ISREG(file.st_mode);
}

// One that cannot be read is left out, and the compiler complains if it is needed.
static int copy_modules(const struct copier *copier, const char *source_name) {
  SCOPED_DIR *folder = opendir(*copier->folder.text ? copier->folder.text : "/");
  for (const char *name; folder && (name = folder_next(folder));) {
    if (strcmp(name, source_name) == 0 || !is_module(copier, folder, name)) continue;
    SCOPED(text) text = {0};
    bool is_changed;
    if (!load(copier, name, &text, &is_changed) && (is_changed || copier->reach != REACH_ALL))
      TRY(save_copy(copier, name, &text));
  }
  return 0;
}

// What is under the root already stays. A folder that cannot be listed gets no links.
static int link_entries(const char *root, const char *real) {
  SCOPED_DIR *folder = opendir(*real ? real : "/");
  for (const char *name; folder && (name = folder_next(folder));) {
    const struct path link = path_format("%s%s/%s", root, real, name);
    if (path_fits(&link) && symlink(link.text + strlen(root), link.text) != 0 && errno != EEXIST)
      return errno;
  }
  return 0;
}

static int make_copies(const struct copier *copier, const char *name) {
  struct source *source = copier->source;
  bool is_changed, is_sandboxed = copier->reach != REACH_ALL;
  TRY(load(copier, name, &source->text, &is_changed));
  TRY(copy_modules(copier, name));
  // If only a module has changed, a link to the source would lead some runtimes past that copy.
  if (!is_changed && !is_sandboxed && !source->is_copy) return 0;
  TRY(save_copy(copier, name, &source->text));
  if (is_sandboxed) return 0;

  // Links come last, so that nothing is ever written through one.
  struct path real = copier->folder;
  do TRY(link_entries(copier->root, real.text));
  while (path_go_up(&real));
  return 0;
}

int source_open(const char *name, const struct source_rules *rules, enum source_reach reach,
                const char *root, struct source *source) {
  struct copier copier = {.rules = rules, .reach = reach, .root = root, .source = source};
  TRY(path_real_folder(&copier.folder, name));
  if (reach == REACH_HEADERS && sandbox_user_shows(copier.folder.text))
    copier.reach = REACH_MODULES;
  TRY(make_copies(&copier, path_name(name)));
  source->folder = path_format("%s%s/", source->is_copy ? root : "", copier.folder.text);
  source->path = path_format("%s%s", source->folder.text, path_name(name));
  return 0;
}
