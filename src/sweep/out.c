#define _DEFAULT_SOURCE // flock
#include "sweep/out.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "os/file.h"
#include "show/show.h"

#define DEFAULT_PARENT "rollmaze-out"

enum { ORIGINAL, INPUT, ANSWERS, OUTPUT, ERRORS, PICTURE, FILES };
enum { MAX_SAVED_OUTPUT = 1 << 20, MAX_FILE_BYTES = 1 << 30 };

static const char *const file_names[FILES] = {"original.in", "min.in",  "min.ans",
                                              "min.out",     "min.err", "min.svg"};

// Numbers go on from the highest, so that the newest folder sorts last.
static int make_numbered(struct path *path) {
  path_format(path, DEFAULT_PARENT);
  int cause = folder_make(DEFAULT_PARENT);
  DIR *parent = cause ? NULL : opendir(DEFAULT_PARENT);
  if (!parent) return cause ? cause : errno;
  long number = 0;
  for (const struct dirent *entry; (entry = readdir(parent));) {
    long taken = strtol(entry->d_name, NULL, 10);
    if (taken < INT32_MAX) number = MAX(number, taken);
  }
  closedir(parent);
  do {
    path_format(path, DEFAULT_PARENT "/%ld", ++number);
    cause = mkdir(path->text, 0777) == 0 ? 0 : errno;
  } while (cause == EEXIST);
  return cause;
}

rollmaze_status out_open(struct out *out, const char *folder, struct rollmaze_error *error) {
  enum { ROOM_FOR_FILES = 80 };
  size_t length = folder ? strlen(folder) : 0;
  while (length > 1 && folder[length - 1] == '/') length--;
  int cause = length + ROOM_FOR_FILES > PATH_MAX ? ENAMETOOLONG
              : folder                           ? folder_make(folder)
                                                 : make_numbered(&out->path);
  if (cause) return status_of(cause, "make", folder ? folder : out->path.text, error);
  if (folder) path_format(&out->path, "%.*s", (int)length, folder);

  // Some network file systems cannot lock a folder. Sweeps go on without.
  int lock = open(out->path.text, O_RDONLY | O_CLOEXEC);
  out->lock = MAX(lock, 0);
  if (out->lock && flock(out->lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
    return error_set(error, ROLLMAZE_BAD_INPUT, "another rollmaze is writing to %.200s",
                     out->path.text);
  return ROLLMAZE_OK;
}

void out_close(struct out *out) {
  if (out->lock) close(out->lock);
  out->lock = 0;
}

struct path out_finding_path(const struct out *out, size_t number) {
  struct path path;
  path_format(&path, "%s/" FAILURE_STEM "%zu", out->path.text, number);
  return path;
}

rollmaze_status out_load(const struct out *out, struct report *report,
                         struct rollmaze_error *error) {
  rollmaze_status status = report_load(report, out->path.text, error);
  struct path first = out_finding_path(out, 1);
  if (status != ROLLMAZE_END || access(first.text, F_OK) != 0) return status;
  return error_set(error, ROLLMAZE_BAD_INPUT,
                   "%.160s holds findings but no report; give --out another folder",
                   out->path.text);
}

static int write_files(const char *folder, const struct text files[FILES]) {
  int cause = folder_make(folder);
  for (int i = 0; i < FILES && !cause; i++) {
    struct path path;
    cause = path_format(&path, "%s/%s", folder, file_names[i]);
    if (!cause && (i != ERRORS || files[i].size || files[i].failed))
      cause = file_save(path.text, &files[i]);
  }
  return cause;
}

static rollmaze_status put_in_place(const char *folder, const struct text files[FILES],
                                    struct rollmaze_error *error) {
  struct path draft;
  int cause = path_format(&draft, "%s.part", folder);
  remove_tree(draft.text);
  if (!cause) cause = write_files(draft.text, files);
  if (!cause) remove_tree(folder); // what a killed sweep made, and never got to record
  if (!cause && rename(draft.text, folder) != 0) cause = errno;
  if (cause) remove_tree(draft.text);
  return status_of(cause, "write", folder, error);
}

size_t evidence_focus(const struct evidence *evidence) {
  size_t index = evidence->smallest.count - 1;
  outcome_blames(&evidence->outcome, &index);
  return index;
}

static rollmaze_status draw(struct evidence *evidence, struct text *svg,
                            struct rollmaze_error *error) {
  struct sample *sample = &evidence->smallest.samples[evidence_focus(evidence)];
  struct solver solver = {0};
  const char *path;
  rollmaze_status status =
      solve_by(oracle_method(&sample->c), &solver, &sample->c, &sample->steps, &path, error);
  if (!status) show_svg(&sample->c, path, svg);
  solver_free(&solver);
  return status;
}

rollmaze_status out_save_finding(const char *folder, struct evidence *evidence,
                                 struct rollmaze_error *error) {
  const struct outcome *outcome = &evidence->outcome;
  struct text files[FILES] = {{0}};
  rollmaze_status status = draw(evidence, &files[PICTURE], error);
  span_write(span_of(&evidence->original), &files[ORIGINAL]);
  span_write(span_of(&evidence->smallest), &files[INPUT]);
  span_write_answers(span_of(&evidence->smallest), &files[ANSWERS]);
  text_add(&files[OUTPUT], outcome->output.bytes, MIN(outcome->output.size, MAX_SAVED_OUTPUT));
  text_add(&files[ERRORS], outcome->errors.bytes, outcome->errors.size);
  if (!status) status = put_in_place(folder, files, error);
  for (int i = 0; i < FILES; i++) text_free(&files[i]);
  return status;
}

rollmaze_status out_copy_finding(const char *folder, const char *from,
                                 struct rollmaze_error *error) {
  struct text files[FILES] = {{0}};
  rollmaze_status status = ROLLMAZE_OK;
  for (int i = 0; i < FILES && !status; i++) {
    struct path path;
    int cause = path_format(&path, "%s/%s", from, file_names[i]);
    if (!cause) cause = file_load(path.text, MAX_FILE_BYTES, &files[i]);
    if (i != ERRORS || cause != ENOENT) status = status_of(cause, "read", path.text, error);
    if (status && cause == ENOENT) status = error->status = ROLLMAZE_BAD_INPUT;
  }
  if (!status) status = put_in_place(folder, files, error);
  for (int i = 0; i < FILES; i++) text_free(&files[i]);
  return status;
}
