#include "os/descendants.h"

#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

// Fields of /proc/PID/stat, numbered as in proc(5).
enum { STATE = 3, FIRST_TIME = 14, LAST_TIME = 17, RESIDENT_PAGES = 24 };
enum { PAGE = 4096, MAX_DEPTH = 64 };

void descendants_adopt(void) {
#ifdef __linux__
  prctl(PR_SET_CHILD_SUBREAPER, 1);
#endif
}

// A `thread` of 0 is the whole process. What cannot be read is empty.
static char *read_proc(char text[PAGE], long process, long thread, const char *name) {
  if (thread)
    snprintf(text, PAGE, "/proc/%ld/task/%ld/%s", process, thread, name);
  else
    snprintf(text, PAGE, "/proc/%ld/%s", process, name);
  int descriptor = open(text, O_RDONLY | O_CLOEXEC);
  ssize_t size = descriptor < 0 ? 0 : read(descriptor, text, PAGE - 1);
  if (descriptor >= 0) close(descriptor);
  text[MAX(size, 0)] = '\0';
  return text;
}

static const char *stat_field(const char *stat, int number) {
  const char *at = strrchr(stat, ')'); // the end of the name, which may hold anything
  for (int field = STATE; at && field <= number; field++) at = strchr(at + 1, ' ');
  return at ? at + 1 : "";
}

// Takes the next number off a list. One that the end of the buffer may have cut is not taken.
static long next_child(char **list) {
  long child = strtol(*list, list, 10);
  return **list == ' ' ? child : 0;
}

static void add_process(struct usage *usage, long process) {
  char stat[PAGE];
  read_proc(stat, process, 0, "stat");
  for (int field = FIRST_TIME; field <= LAST_TIME; field++)
    usage->processor_seconds +=
        strtod(stat_field(stat, field), NULL) / (double)sysconf(_SC_CLK_TCK);
  usage->resident_bytes +=
      strtoull(stat_field(stat, RESIDENT_PAGES), NULL, 10) * (uint64_t)sysconf(_SC_PAGESIZE);
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than MAX_DEPTH
static void add_threads(struct usage *usage, long process, int depth) {
  char text[PAGE];
  snprintf(text, sizeof text, "/proc/%ld/task", process);
  DIR *threads = depth < MAX_DEPTH ? opendir(text) : NULL;
  if (!threads) return;
  for (const struct dirent *entry; (entry = readdir(threads));) {
    long thread = strtol(entry->d_name, NULL, 10);
    if (!thread) continue;
    if (depth && !usage->is_runnable)
      usage->is_runnable = *stat_field(read_proc(text, process, thread, "stat"), STATE) == 'R';
    char *children = read_proc(text, process, thread, "children");
    for (long child; (child = next_child(&children)) > 0;) {
      add_process(usage, child);
      add_threads(usage, child, depth + 1);
    }
  }
  closedir(threads);
}

struct usage descendants_usage(void) {
  struct usage usage = {0};
  add_threads(&usage, getpid(), 0);
  return usage;
}

// Only children are signalled, since their ids cannot pass to another process until they are
// reaped. Each round makes children of the next generation.
void descendants_kill(void) {
  for (bool killed = true; killed && waitpid(-1, NULL, WNOHANG) >= 0;) {
    char text[PAGE], *children = read_proc(text, getpid(), getpid(), "children");
    killed = false;
    for (long child; (child = next_child(&children)) > 0;)
      if (kill((pid_t)child, SIGKILL) == 0) killed |= waitpid((pid_t)child, NULL, 0) > 0;
  }
}
