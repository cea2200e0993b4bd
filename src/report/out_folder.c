#define _DEFAULT_SOURCE // flock
#include "report/out_folder.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

#include "explain/explanation.h"
#include "os/file.h"
#include "os/interrupt.h"
#include "os/string_list.h"
#include "show/show.h"

#define DEFAULT_PARENT "rollmaze-out"

// Those from ERRORS on are written only if there is something to put in them.
enum { ORIGINAL, INPUT, ANSWERS, OUTPUT, PICTURE, ERRORS, MISTAKE, MISTAKE_PICTURE, FILES };
enum { MAX_SAVED_OUTPUT = 1 << 20, MAX_PROTECTED = 64 };

// From FILES on come the files that a diagnosis may add.
static const char *const file_names[] = {"original.in",   "min.in",      "min.ans",
                                         "min.out",       "min.svg",     "min.err",
                                         "mistake.txt",   "mistake.svg", [FILES] = "warnings.txt",
                                         "sanitizer.txt", "cause.txt"};

static struct stat protected_files[MAX_PROTECTED];
static size_t protected_count;

// Numbers go on from the highest, so that the newest folder sorts last.
static int make_numbered(struct path *path) {
  *path = (struct path){DEFAULT_PARENT};
  TRY(folder_make(DEFAULT_PARENT));
  SCOPED(strings) names = {0};
  TRY(strings_add_folder(&names, DEFAULT_PARENT));
  long number = 0;
  FOR_EACH (name, names) {
    long taken = strtol(*name, NULL, 10);
    if (taken < INT32_MAX) number = MAX(number, taken);
  }
  return folder_make_numbered(path, DEFAULT_PARENT "/", number + 1, "");
}

enum status out_open(struct out_folder *out, const char *folder, struct rollmaze_error *error) {
  enum { ROOM_FOR_FILES = 80 };
  size_t length = folder ? strlen(folder) : 0;
  while (length > 1 && folder[length - 1] == '/') length--;
  int errnum = length + ROOM_FOR_FILES > PATH_MAX ? ENAMETOOLONG
               : folder                           ? folder_make(folder)
                                                  : make_numbered(&out->path);
  if (errnum) return status_from_errno(errnum, "make", folder ? folder : out->path.text, error);
  if (folder) out->path = path_format("%.*s", (int)length, folder);

  // Some network file systems cannot lock a folder. A sweep then runs without the lock.
  int lock = open(out->path.text, O_RDONLY | O_CLOEXEC);
  out->lock = MAX(lock, 0);
  if (out->lock && flock(out->lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
    return error_set(error, STATUS_BAD_INPUT, "another rollmaze is writing to %.200s",
                     out->path.text);
  return STATUS_OK;
}

void out_close(struct out_folder *out) {
  if (out->lock) close(out->lock);
  out->lock = 0;
}

void out_protect_input(const struct stat *input) {
  if (protected_count < MAX_PROTECTED) protected_files[protected_count++] = *input;
}

static bool is_finding_file(const char *name) {
  for (size_t i = 0; i < COUNT_OF(file_names); i++)
    if (strcmp(name, file_names[i]) == 0) return true;
  return false;
}

static bool is_protected(const struct stat *file) {
  for (size_t i = 0; i < protected_count; i++)
    if (is_same_file(file, &protected_files[i])) return true;
  return false;
}

static bool is_replaceable_file(DIR *folder, const char *name) {
  struct stat file;
  return fstatat(dirfd(folder), name, &file, AT_SYMLINK_NOFOLLOW) == 0 && S_ISREG(file.st_mode) &&
         !is_protected(&file) && is_finding_file(name);
}

// The first file that every finding has and this folder lacks, or NULL.
static const char *missing_file(DIR *folder) {
  struct stat file;
  for (int i = 0; i < ERRORS; i++)
    if (fstatat(dirfd(folder), file_names[i], &file, 0) || !S_ISREG(file.st_mode))
      return file_names[i];
  return NULL;
}

static bool has_picture(DIR *folder) {
  char start[256] = "";
  int file = openat(dirfd(folder), file_names[PICTURE], O_RDONLY | O_CLOEXEC);
  if (file < 0) return false;
  bool is_picture = read(file, start, sizeof start - 1) > 0 && strstr(start, "<svg");
  close(file);
  return is_picture;
}

// Whether it is a folder, and no link to one, with the files of a finding and nothing else.
static bool is_replaceable(const char *path) {
  struct stat file;
  SCOPED_DIR *folder = lstat(path, &file) == 0 && S_ISDIR(file.st_mode) ? opendir(path) : NULL;
  if (!folder) return false;
  bool is_ours = !missing_file(folder) && has_picture(folder);
  for (const char *name; is_ours && (name = folder_next(folder));)
    is_ours = is_replaceable_file(folder, name);
  return is_ours;
}

static bool exists(const char *path) {
  struct stat file;
  return lstat(path, &file) == 0;
}

static struct path numbered_path(const struct out_folder *out, size_t number) {
  return path_format("%s/" FAILURE_STEM "%zu", out->path.text, number);
}

struct path out_finding_path(struct out_folder *out, size_t number) {
  for (out->last_number = MAX(number, out->last_number + 1);; out->last_number++) {
    struct path path = numbered_path(out, out->last_number);
    if (!exists(path.text) || (out->may_have_leftovers && is_replaceable(path.text))) return path;
  }
}

static size_t number_in(const char *dir) {
  return dir ? MIN(strtoul(dir + strlen(FAILURE_STEM), NULL, 10), INT32_MAX) : 0;
}

static void remove_if_replaceable(const char *path) {
  interrupts_hold();
  if (is_replaceable(path)) remove_tree(path);
  interrupts_release();
}

// Removes the folders that a killed sweep wrote but never recorded. Their numbers follow the last
// one in the report.
static void remove_leftovers(const struct out_folder *out) {
  for (size_t number = out->last_number + 1; out->may_have_leftovers; number++) {
    struct path path = numbered_path(out, number);
    if (!exists(path.text)) break;
    remove_if_replaceable(path.text);
  }
}

void out_remove_findings(struct out_folder *out, const struct report *earlier) {
  remove_leftovers(out);
  for (enum resource resource = 0; resource < RESOURCES; resource++) {
    const char *name = report_costliest_file(earlier, resource);
    if (name) unlink(out_path(out, name).text);
  }
  for (size_t i = 0; i < report_entry_count(earlier); i++) {
    const char *dir = report_entry(earlier, i).dir;
    if (dir) remove_if_replaceable(numbered_path(out, number_in(dir)).text);
  }
  out->last_number = 0;
  out->may_have_leftovers = false;
}

static enum status refuse(const struct out_folder *out, const char *what,
                          struct rollmaze_error *error) {
  return error_set(error, STATUS_BAD_INPUT, "%.150s holds %s; give --out another folder",
                   out->path.text, what);
}

enum status out_load(struct out_folder *out, struct report *report, struct rollmaze_error *error) {
  struct stat file;
  if (lstat(out_path(out, REPORT_FILE).text, &file) != 0)
    return exists(numbered_path(out, 1).text) ? refuse(out, "findings but no report", error)
                                              : STATUS_END;
  if (!S_ISREG(file.st_mode))
    return refuse(out, "a " REPORT_FILE " that is not a regular file", error);

  enum status status = report_load(report, out->path.text, error);
  out->may_have_leftovers = !report->complete;
  for (size_t i = 0; i < report_entry_count(report); i++)
    out->last_number = MAX(out->last_number, number_in(report_entry(report, i).dir));
  return status;
}

enum status out_save_costliest(const struct out_folder *out, struct report *report,
                               enum resource resource, double amount, const struct text *input,
                               struct rollmaze_error *error) {
  const struct path path = out_path(out, costliest_file_name(resource));
  struct stat file;
  const bool is_free =
      lstat(path.text, &file) != 0 ||
      (report_costliest_file(report, resource) && S_ISREG(file.st_mode) && !is_protected(&file));
  int errnum = is_free ? file_save(path.text, input) : 0;
  if (!errnum) report_set_costliest(report, resource, amount, is_free);
  return status_from_errno(errnum, "write", path.text, error);
}

// `fill` puts the files into a temporary folder and returns an errno. That folder is then renamed.
static enum status put_in_place(const char *folder, int (*fill)(const char *temporary, void *from),
                                void *from, struct rollmaze_error *error) {
  struct path temporary;
  interrupts_hold();
  int errnum = folder_make_numbered(&temporary, path_format("%s.", folder).text, getpid(), ".part");
  if (!errnum) {
    errnum = fill(temporary.text, from);
    if (!errnum) remove_if_replaceable(folder);
    if (!errnum && rename(temporary.text, folder) != 0) errnum = errno;
    if (errnum) remove_tree(temporary.text);
  }
  interrupts_release();
  return status_from_errno(errnum, "write", folder, error);
}

static int write_files(const char *temporary, void *texts) {
  const struct text *files = texts;
  for (int i = 0; i < FILES; i++)
    if (i < ERRORS || files[i].size)
      TRY(file_create(path_in(temporary, file_names[i]).text, &files[i]));
  return 0;
}

// On the largest boards the reference takes seconds, and it has already confirmed a wrong answer.
static enum status render_svg(struct evidence *evidence, struct text *svg,
                              struct rollmaze_error *error) {
  struct test_case *test = &evidence->smallest.cases[evidence_focus(evidence)];
  SCOPED(solver) solver = {0};
  const char *path;
  TRY(case_area(&test->c) <= reference_engine.max_squares
          ? solve_with_oracle(&solver, &test->c, &test->cost, &path, NULL, error)
          : solve_with(auto_method(test->c.puzzle), &solver, &test->c, &test->cost, &path, error));
  show_svg(&test->c, path, svg);
  return STATUS_OK;
}

static enum status render_mistake(const struct evidence *evidence, struct text files[FILES],
                                  struct rollmaze_error *error) {
  const struct explanation *explanation = &evidence->explanation;
  explanation_write(explanation, &files[MISTAKE]);
  if (!has_route_to_show(explanation)) return STATUS_OK;
  struct picture picture = explanation_picture(explanation, &evidence_case(evidence)->c);
  text_add_string(&files[MISTAKE], "\n");
  enum status status = show_picture(&picture, &files[MISTAKE], NULL, error);
  picture.medium = ANIMATED_SVG;
  if (!status) status = show_picture(&picture, &files[MISTAKE_PICTURE], NULL, error);
  return status;
}

enum status out_save_finding(const char *folder, struct evidence *evidence,
                             struct rollmaze_error *error) {
  const struct outcome *outcome = &evidence->outcome;
  struct text files[FILES] = {{0}};
  enum status status = render_svg(evidence, &files[PICTURE], error);
  if (!status) status = render_mistake(evidence, files, error);
  slice_write(slice_of(&evidence->original), &files[ORIGINAL]);
  slice_write(slice_of(&evidence->smallest), &files[INPUT]);
  slice_write_answers(slice_of(&evidence->smallest), &files[ANSWERS]);
  text_add(&files[OUTPUT], outcome->output.bytes, MIN(outcome->output.size, MAX_SAVED_OUTPUT));
  text_add(&files[ERRORS], outcome->errors.bytes, outcome->errors.size);
  if (!status) status = put_in_place(folder, write_files, files, error);
  for (int i = 0; i < FILES; i++) text_free(&files[i]);
  return status;
}

struct original {
  const char *path;
  DIR *folder;
};

static int copy_files(const char *temporary, void *context) {
  const struct original *original = context;
  for (const char *name; (name = folder_next(original->folder));) {
    const struct path from = path_in(original->path, name);
    struct stat file;
    if (stat(from.text, &file) == 0 && S_ISREG(file.st_mode))
      TRY(file_copy(from.text, path_in(temporary, name).text));
  }
  return 0;
}

enum status out_copy_finding(const char *folder, const char *from, struct rollmaze_error *error) {
  SCOPED_DIR *original = opendir(from);
  if (!original && errno != ENOENT) return status_from_errno(errno, "read", from, error);
  const char *missing = original ? missing_file(original) : file_names[0];
  if (!missing) return put_in_place(folder, copy_files, &(struct original){from, original}, error);
  return error_set(error, STATUS_BAD_INPUT, "cannot read %.170s/%s: %s", from, missing,
                   strerror(ENOENT));
}
