// An archive's headers may lie. So it is read twice before anything is written: once to count the
// bytes that really come out, and once for the names. Each reading stops just past its limit.
#include "toolchain/archive.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/phrase.h"
#include "base/span.h"
#include "os/file.h"
#include "run/runner.h"
#include "toolchain/litter.h"
#include "toolchain/symptoms.h"

enum { MIB = 1 << 20, MEMORY_MIB = 1024, LISTED_BYTES_PER_FILE = 1024 };

// The time allowed for each reading. Slow formats such as bzip2 give more than this in a second.
enum { LEAST_SECONDS = 10, MIB_PER_SECOND = 10 };

struct unpacker {
  const struct archive *archive;
  struct archive_room *room;
  struct path shown; // the folder that bsdtar works in
  struct runner *shell;
  struct run run;
  struct rollmaze_error *error;
};

bool is_archive(const char *name) {
  return has_extension_in(name, ".zip .ZIP .Zip .7z .rar .RAR .tar .tgz .gz .bz2 .xz ");
}

// Runs bsdtar with `options`, and then the `rest` of a shell's command. Names are kept in UTF-8,
// and the false passphrase stops it from asking for one.
static enum status run_bsdtar(struct unpacker *unpacker, const char *options, const char *rest) {
  const char *name = unpacker->archive->name;
  SCOPED(text) script = {0};
  text_printf(&script, "command -v bsdtar >/dev/null || exit %d\n", SHELL_NOT_FOUND);
  quote_for_script(&script, "cd ", unpacker->shown.text);
  text_printf(&script, " && LC_ALL=C.UTF-8 bsdtar %s -f archive --passphrase none", options);
  text_add_string(&script, " --exclude .git --exclude .venv");
  for (const char *const *litter = litter_names; *litter; litter++)
    text_printf(&script, " --exclude %s", *litter);
  text_printf(&script, " </dev/null %s\n", rest);
  uint64_t seconds = LEAST_SECONDS + unpacker->room->bytes / MIB / MIB_PER_SECOND;
  struct run_limits limits = {.seconds = (double)seconds,
                              .output_bytes = (unpacker->room->files + 1) * LISTED_BYTES_PER_FILE};
  int errnum = runner_run(unpacker->shell, &script, limits, &unpacker->run);

  const struct run *run = &unpacker->run;
  struct rollmaze_error *error = unpacker->error;
  if (!errnum && shows_full_disk(&run->errors)) errnum = ENOSPC;
  TRY(status_from_errno(errnum, "unpack", name, error));
  if (run->exit_info.exit_status == SHELL_NOT_FOUND)
    return error_set(error, STATUS_SYSTEM_FAILED,
                     "cannot unpack %.150s: bsdtar is not installed; Debian has it in the package "
                     "libarchive-tools",
                     name);
  if (run->exit_info.over_time || run->exit_info.over_memory || run->over_output)
    return error_set(error, STATUS_BAD_INPUT, "%.150s takes too much time or memory to unpack",
                     name);
  if (is_clean_exit(&run->exit_info)) return STATUS_OK;
  const char *cause = run->errors.size ? run->errors.bytes : "bsdtar failed";
  return error_set(error, STATUS_BAD_INPUT, "%.100s cannot be unpacked (%.*s)", name,
                   (int)MIN(strcspn(cause, "\n"), 120), cause);
}

static enum status refuse(const struct unpacker *unpacker, const char *verb, uint64_t limit,
                          const char *unit) {
  return error_set(unpacker->error, STATUS_BAD_INPUT, "%.150s %s more than %" PRIu64 " %s",
                   unpacker->archive->name, verb, limit, unit);
}

static enum status count_bytes(struct unpacker *unpacker, uint64_t *bytes) {
  uint64_t most = unpacker->room->bytes;
  TRY(run_bsdtar(unpacker, "-xO", phrase("| head -c %" PRIu64 " | wc -c", most + 1).text));
  *bytes = strtoull(text_string(&unpacker->run.output), NULL, 10);
  return *bytes > most ? refuse(unpacker, "unpacks to", most / MIB, "MiB") : STATUS_OK;
}

// `path` ends at a line break.
static enum status check_path(const struct unpacker *unpacker, const char *path) {
  uint64_t depth = 0;
  for (size_t size; (size = strcspn(path += strspn(path, "/"), "/\n")); path += size) {
    if (size == 2 && strncmp(path, "..", size) == 0)
      return error_set(unpacker->error, STATUS_BAD_INPUT,
                       "%.150s has a path with .. that could leave its folder",
                       unpacker->archive->name);
    if (++depth > unpacker->room->depth)
      return refuse(unpacker, "has a path of", unpacker->room->depth, "levels");
  }
  return STATUS_OK;
}

// bsdtar spells out a line break in a name, so each line is one file or folder.
static enum status count_files(struct unpacker *unpacker, uint64_t *files) {
  uint64_t most = unpacker->room->files;
  TRY(run_bsdtar(unpacker, "-t", phrase("| head -n %" PRIu64, most + 1).text));
  for (struct span list = span_of(&unpacker->run.output); span_size(list);) {
    if (++*files > most) return refuse(unpacker, "has", most, "files");
    TRY(check_path(unpacker, take_line(&list).at));
  }
  return STATUS_OK;
}

static int copy_archive(const char *archive, const char *shown, const char *folder) {
  TRY(folder_make(folder));
  TRY(file_copy(archive, path_in(shown, "archive").text));
  return folder_share(shown);
}

// By itself bsdtar drops a leading slash, and writes through no link.
static enum status unpack(struct unpacker *unpacker) {
  uint64_t bytes = 0, files = 0;
  TRY(count_bytes(unpacker, &bytes));
  TRY(count_files(unpacker, &files));
  unpacker->room->bytes -= bytes;
  unpacker->room->files -= files;
  return run_bsdtar(unpacker, "-xmo --no-same-permissions -C files",
                    "&& find files -mindepth 1 -maxdepth 1 ! -type l -exec chmod -R u+rwX {} +");
}

enum status archive_unpack(const struct archive *archive, struct archive_room *room,
                           struct path *folder, struct rollmaze_error *error) {
  struct unpacker unpacker = {archive, room, path_in(archive->workspace, "unpacking"),
                              .error = error};
  const char *shown = unpacker.shown.text;
  *folder = path_in(shown, "files");
  SCOPED(strings) shell = words_of("/bin/sh");
  struct runner_options options = {.command = shell.items,
                                   .workspace = archive->workspace,
                                   .memory_limit = (uint64_t)MEMORY_MIB * MIB,
                                   .sandbox = archive->sandbox,
                                   .needs = {.tools = "bsdtar", .folder = shown, .is_build = true}};
  int errnum = copy_archive(archive->path, shown, folder->text);
  if (!errnum) errnum = runner_new(&options, &unpacker.shell);
  enum status status =
      errnum ? status_from_errno(errnum, "unpack", archive->name, error) : unpack(&unpacker);
  runner_free(unpacker.shell);
  run_free(&unpacker.run);
  return status;
}
