#include "run/scratch.h"

#include <errno.h>
#include <sys/inotify.h>
#include <unistd.h>

#include "os/file.h"
#include "os/interrupt.h"
#include "os/memory.h"

enum { MAX_NAME_BYTES = 120, UNWATCHED = 0, FOLDER_MODE = 0700 };

// What was last put in place for an item of the plan.
struct placed {
  struct stat file;
  int watch; // UNWATCHED once the folder may have changed
};

struct scratch {
  struct scratch_plan plan;
  struct placed *placed;
  struct path top, folder;
  int notifier; // -1 if there is none
};

static int watch(const struct scratch *scratch, const char *folder) {
  uint32_t changes = IN_ALL_EVENTS & ~(uint32_t)(IN_ACCESS | IN_OPEN | IN_CLOSE_NOWRITE);
  int number = inotify_add_watch(scratch->notifier, folder, changes);
  return MAX(number, UNWATCHED);
}

// Reads all pending events. If they are a program's doing, their folders count as touched.
static void read_events(struct scratch *scratch, bool are_programs) {
  char bytes[4096];
  int last = UNWATCHED;
  for (ssize_t size; (size = read(scratch->notifier, bytes, sizeof bytes)) > 0;) {
    struct inotify_event event;
    for (size_t at = 0; are_programs && at < (size_t)size; at += sizeof event + event.len) {
      memcpy(&event, bytes + at, sizeof event);
      for (int i = 0; event.wd != last && i < scratch->plan.list.count; i++)
        if (scratch->placed[i].watch == event.wd || event.mask & IN_Q_OVERFLOW)
          scratch->placed[i].watch = UNWATCHED;
      last = event.wd;
    }
  }
}

int scratch_new(const char *workspace, const char *parent, char *const *command,
                struct scratch **result) {
  struct scratch *scratch = *result = allocate(1, sizeof *scratch);
  int errnum = scratch_plan_make(&scratch->plan, command, workspace);
  // Closing an inotify descriptor takes milliseconds, which is too costly for a single folder.
  scratch->notifier = scratch->plan.list.count > 1 ? inotify_init1(IN_NONBLOCK | IN_CLOEXEC) : -1;
  scratch->top = path_in(parent, SCRATCH_NAME);
  scratch->folder = path_format("%s%s", scratch->top.text, scratch->plan.current.text);
  scratch->placed = allocate((size_t)scratch->plan.list.count, sizeof *scratch->placed);
  return errnum || path_fits(&scratch->folder) ? errnum : ENAMETOOLONG;
}

void scratch_free(struct scratch *scratch) {
  if (!scratch) return;
  if (scratch->notifier >= 0) close(scratch->notifier);
  scratch_plan_free(&scratch->plan);
  free(scratch->placed);
  free(scratch);
}

const char *scratch_folder(const struct scratch *scratch) { return scratch->folder.text; }
bool scratch_is_partial(const struct scratch *scratch) { return scratch->plan.is_partial; }

static void list_name(struct text *names, const char *name) {
  if (names->size < MAX_NAME_BYTES && strcmp(name, "__pycache__") != 0)
    text_printf(names, "%s%s", names->size ? ", " : "", name);
}

static bool is_same_time(struct timespec a, struct timespec b) {
  return a.tv_sec == b.tv_sec && a.tv_nsec == b.tv_nsec;
}

// A copy has its original's time of change, so any write gives it another.
static bool is_as_placed(const struct stat *now, const struct stat *then) {
  if (!is_same_file(now, then) || now->st_mode != then->st_mode) return false;
  return S_ISDIR(now->st_mode) ||
         (now->st_size == then->st_size && is_same_time(now->st_mtim, then->st_mtim) &&
          is_same_time(now->st_ctim, then->st_ctim));
}

// Whatever is in the item's place, at `path`, and is not the item is replaced.
static int place(const struct scratch_item *item, const char *path, struct placed *placed,
                 struct text *names) {
  struct stat now;
  if (lstat(path, &now) == 0) {
    if (is_as_placed(&now, &placed->file)) return 0;
    if (!item->is_folder) list_name(names, path_name(path));
    remove_tree(path);
  }
  if (interrupted()) return ECANCELED;
  placed->watch = UNWATCHED;
  if (item->is_folder && mkdir(path, FOLDER_MODE) != 0) return errno;
  int errnum = item->is_folder ? 0 : file_copy(item->path, path);
  if (errnum) return errnum == ENOENT ? 0 : errnum; // the original may have gone since
  return lstat(path, &placed->file) == 0 ? 0 : errno;
}

static int remove_new_files(const struct scratch_plan *plan, const struct scratch_item *item,
                            const char *path, struct text *names) {
  SCOPED_DIR *folder = opendir(path);
  if (!folder) return errno;
  for (const char *name; (name = folder_next(folder));) {
    if (scratch_plan_find(plan, path_in(item->path, name).text) >= 0) continue;
    list_name(names, name);
    remove_tree_at(dirfd(folder), name);
  }
  return 0;
}

static bool is_touched_folder(const struct scratch *scratch, int index) {
  return scratch->plan.list.items[index].is_folder && scratch->placed[index].watch == UNWATCHED;
}

// A folder comes before its items in the plan, so each is in place when their turn comes.
int scratch_restore(struct scratch *scratch, struct text *names) {
  const struct scratch_item *items = scratch->plan.list.items;
  const int count = scratch->plan.list.count;
  if (scratch->notifier >= 0) read_events(scratch, true);
  for (int i = 0; i < count; i++) {
    if (i && !is_touched_folder(scratch, items[i].parent) && !is_touched_folder(scratch, i))
      continue;
    const struct path path = path_format("%s%s", scratch->top.text, items[i].path);
    if (!path_fits(&path)) continue;
    TRY(place(&items[i], path.text, &scratch->placed[i], names));
    if (is_touched_folder(scratch, i))
      TRY(remove_new_files(&scratch->plan, &items[i], path.text, names));
  }
  if (scratch->notifier < 0) return 0;

  for (int i = 0; i < count; i++)
    if (is_touched_folder(scratch, i))
      scratch->placed[i].watch =
          watch(scratch, path_format("%s%s", scratch->top.text, items[i].path).text);
  read_events(scratch, false);
  return 0;
}
