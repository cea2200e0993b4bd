#include "loader/puzzle_file.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <unistd.h>

#include "loader/cache.h"
#include "loader/crash.h"
#include "loader/examples.h"
#include "loader/watchdog.h"
#include "os/embedded.h"
#include "os/file.h"
#include "puzzles/list.h"
#include "toolchain/build.h"

#define KERNEL "search/kernel.h"
static const char *const headers[] = {"rollmaze_puzzle.h",       KERNEL,
                                      "search/kernel/buckets.h", "search/kernel/calls.h",
                                      "search/kernel/data.h",    "search/kernel/queue.h",
                                      "search/kernel/states.h"};

// Without -z defs, a misspelt function would show only when the puzzle is loaded, with no line.
// Lines are all that a crash needs, and -g would take half as long again.
#define FLAGS                                                                                      \
  "-std=gnu17 -g1 -shared -fPIC -fno-semantic-interposition -Wall "                                \
  "-Werror=implicit-function-declaration -Werror=return-type "                                     \
  "-Werror=incompatible-pointer-types -Werror=int-conversion -Wl,-z,defs"

enum { MAX_SOURCE_BYTES = 1 << 24, EXAMPLE_SECONDS = 5, KERNEL_SECONDS = 20 };

// A command has one puzzle.
static struct puzzle loaded;
static struct cache_entry entry;

struct loader {
  const char *path, *source;
  void *library;
  int object; // the shared object's file, which stays open for explaining a crash
  struct text *messages;
  struct rollmaze_error *error;
};

static bool open_library(struct loader *loader, const char *object) {
  if ((loader->object = open(object, O_RDONLY | O_CLOEXEC)) < 0) return false;
  if (!(loader->library = dlopen(object, RTLD_NOW | RTLD_LOCAL))) close(loader->object);
  return loader->library != NULL;
}

static int write_headers(const char *workspace) {
  TRY(folder_make(path_in(workspace, "search/kernel").text));
  for (size_t i = 0; i < COUNT_OF(headers); i++)
    TRY(file_create_in(workspace, headers[i], embedded_file(headers[i])));
  return 0;
}

// The file is built together with its search. If that fails, it is built alone: either its own
// error then shows by itself, or it is only too large to inline, and gets the kernel for any rules.
static enum status compile(struct loader *loader, const char *workspace, struct build *build) {
  TRY(status_from_errno(write_headers(workspace), "write to", workspace, loader->error));
  SCOPED(text) flags = {0};
  enum status status = STATUS_BAD_INPUT;
  for (int is_alone = 0; is_alone < 2 && status == STATUS_BAD_INPUT; is_alone++) {
    if (is_alone) remove_tree(build->folder.text);
    build_free(build);
    *build = (struct build){0};
    text_clear(&flags);
    quote_for_script(&flags, is_alone ? FLAGS " -I " : FLAGS " -O3 -include " KERNEL " -I ",
                     workspace);
    status =
        build_source(&(struct build_options){.source = loader->path,
                                             .flags = flags.bytes,
                                             .workspace = workspace,
                                             .seconds = is_alone ? BUILD_SECONDS : KERNEL_SECONDS,
                                             .memory_mib = BUILD_MEMORY_MIB},
                     build, loader->error);
  }
  if (build->messages.size) text_add(loader->messages, build->messages.bytes, build->messages.size);
  strings_free(&entry.own_files);
  strings_free(&entry.all_files);
  TRY(status);
  TRY(build_dependencies(build, false, &entry.own_files, loader->error));
  return build_dependencies(build, true, &entry.all_files, loader->error);
}

static bool open_cached(struct loader *loader) {
  struct path object;
  return cache_object(&entry, &object) && open_library(loader, object.text);
}

// The temporary folder may forbid running code, so the cache is tried again.
static enum status build_and_open(struct loader *loader) {
  SCOPED(workspace) workspace = {0};
  TRY(workspace_make(&workspace, loader->error));

  SCOPED(build) build = {0};
  struct timespec started;
  clock_gettime(CLOCK_REALTIME, &started);
  TRY(compile(loader, workspace.path, &build));
  cache_store(&entry, build.recipe.product.text, started);
  if (open_library(loader, build.recipe.product.text) || open_cached(loader)) return STATUS_OK;
  const char *reason = dlerror();
  return error_set(loader->error, STATUS_SYSTEM_FAILED, "cannot load %.80s once built: %.140s",
                   loader->path, reason ? reason : strerror(errno));
}

// Where the source sets the field that a message starts with, or else where the description is.
static struct place place_of_field(const struct loader *loader, const rm_puzzle *description,
                                   const char *message) {
  size_t length = *message == '.' ? strcspn(message, ": ") : 0;
  struct place place = {1, 1};
  const char *macro = strstr(loader->source, "ROLLMAZE_PUZZLE(");
  for (const char *at = loader->source; length && macro && *at; at++) {
    if (at > macro && strncmp(at, message, length) == 0 &&
        at[length + strspn(at + length, " \t")] == '=')
      return place;
    place = *at == '\n' ? (struct place){place.line + 1, 1}
                        : (struct place){place.line, place.column + 1};
  }
  return (struct place){(uint64_t)MAX(description->source_line, 1), 1};
}

static enum status check(struct loader *loader, struct puzzle *puzzle) {
  const rm_puzzle *description = dlsym(loader->library, "rollmaze_puzzle");
  if (!description)
    return error_set(loader->error, STATUS_BAD_INPUT,
                     "%.120s is not a puzzle file: it has no ROLLMAZE_PUZZLE(...)", loader->path);
  crashes_explain(description, loader->object, loader->path);
  struct rollmaze_error error;
  watchdog_limit_examples(EXAMPLE_SECONDS);
  enum status status = puzzle_from(puzzle, description, &error);
  puzzle->extras.kernel = dlsym(loader->library, "rollmaze_puzzle_kernel");
  puzzle->extras.survives = survives_crashes;
  if (!status) status = check_examples(puzzle, &error);
  watchdog_limit_examples(0);
  puzzle->watch = watchdog_watch;
  puzzle->file = loader->path;
  FOR_EACH (file, entry.own_files) digest_file(*file, &puzzle->digest);
  if (!status) return STATUS_OK;
  if (status != STATUS_NO_MEMORY) error.place = place_of_field(loader, description, error.message);
  return error_copy(loader->error, &error);
}

enum status puzzle_file_load(const char *path, const struct puzzle **puzzle, struct text *messages,
                             struct rollmaze_error *error) {
  *puzzle = &loaded;
  SCOPED(text) source = {0};
  int errnum = file_load(path, MAX_SOURCE_BYTES, &source);
  if (errnum)
    return error_set(error, STATUS_BAD_INPUT, "cannot read the puzzle %.170s: %s", path,
                     strerror(errnum));

  struct loader loader = {path, source.bytes, .messages = messages, .error = error};
  const char *settings[COUNT_OF(headers) + 2] = {FLAGS};
  for (size_t i = 0; i < COUNT_OF(headers); i++) settings[i + 1] = embedded_file(headers[i]);
  cache_open(&entry, path, settings);
  if (!open_cached(&loader)) TRY(build_and_open(&loader));
  return check(&loader, &loaded);
}

char *const *puzzle_file_dependencies(void) { return entry.own_files.items; }
