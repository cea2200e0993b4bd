#define _GNU_SOURCE // prlimit
#include "os/descendants.h"

#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/phrase.h"

// Fields of /proc/PID/stat, numbered as in proc(5).
enum { STATE = 3, PARENT = 4, FIRST_TIME = 14, LAST_TIME = 17, SIZE = 23, RESIDENT_PAGES = 24 };
enum { PAGE = 4096, MAX_PROCESSES = 4096 };

// This process comes first, and each other one after its parent.
struct tree {
  pid_t processes[MAX_PROCESSES];
  int count;
};

void descendants_adopt(void) { prctl(PR_SET_CHILD_SUBREAPER, 1); }

// A `thread` of 0 is the whole process. Returns -1 if it cannot be opened.
static int open_proc(pid_t process, pid_t thread, const char *name) {
  const struct phrase path = thread ? phrase("/proc/%d/task/%d/%s", process, thread, name)
                                    : phrase("/proc/%d/%s", process, name);
  return open(path.text, O_RDONLY | O_CLOEXEC);
}

// What cannot be read is empty.
static char *read_proc(char text[PAGE], pid_t process, pid_t thread, const char *name) {
  int descriptor = open_proc(process, thread, name);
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

static uint64_t stat_number(const char *stat, int number) {
  return strtoull(stat_field(stat, number), NULL, 10);
}

// The value of a line such as "Pss: 12 kB", or 0.
static uint64_t labelled_bytes(pid_t process, const char *name, const char *label) {
  char text[PAGE];
  const char *line = strstr(read_proc(text, process, 0, name), label);
  return line ? strtoull(line + strlen(label), NULL, 10) * 1024 : 0;
}

static DIR *open_threads(pid_t process) { return opendir(phrase("/proc/%d/task", process).text); }

// The next name in a folder that is a number. After the last, it closes the folder and gives 0.
static pid_t next_id(DIR *folder) {
  if (!folder) return 0;
  for (const struct dirent *entry; (entry = readdir(folder));) {
    pid_t id = (pid_t)strtol(entry->d_name, NULL, 10);
    if (id > 0) return id;
  }
  closedir(folder);
  return 0;
}

static bool has(const struct tree *tree, pid_t process) {
  for (int i = 0; i < tree->count; i++)
    if (tree->processes[i] == process) return true;
  return false;
}

static void add(struct tree *tree, pid_t process) {
  if (tree->count < MAX_PROCESSES && !has(tree, process)) tree->processes[tree->count++] = process;
}

// Takes the next number off a list. One that the end of the buffer may have cut is not taken.
static pid_t next_child(char **list) {
  pid_t child = (pid_t)strtol(*list, list, 10);
  return **list == ' ' ? child : 0;
}

static void follow_lists_of_children(struct tree *tree) {
  for (int i = 0; i < tree->count; i++) {
    DIR *threads = open_threads(tree->processes[i]);
    for (pid_t thread; (thread = next_id(threads));) {
      char text[PAGE], *children = read_proc(text, tree->processes[i], thread, "children");
      for (pid_t child; (child = next_child(&children)) > 0;) add(tree, child);
    }
  }
}

static pid_t parent_of(pid_t process) {
  char stat[PAGE];
  return (pid_t)stat_number(read_proc(stat, process, 0, "stat"), PARENT);
}

// Ids wrap round, so a child may be listed before its parent, and is then found in the next pass.
static void search_all_processes(struct tree *tree) {
  for (int before = 0; before < tree->count;) {
    before = tree->count;
    DIR *all = opendir("/proc");
    for (pid_t process; (process = next_id(all));)
      if (has(tree, parent_of(process))) add(tree, process);
  }
}

// Only a kernel built with CONFIG_PROC_CHILDREN has the lists, which are much the faster way.
static void find_descendants(struct tree *tree) {
  tree->processes[0] = getpid();
  tree->count = 1;
  int list = open_proc(getpid(), getpid(), "children");
  if (list < 0) {
    search_all_processes(tree);
  } else {
    close(list);
    follow_lists_of_children(tree);
  }
}

static uint64_t resident_bytes(const char *stat) {
  return stat_number(stat, RESIDENT_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
}

static bool is_runnable(pid_t process) {
  bool runs = false;
  char stat[PAGE];
  DIR *threads = open_threads(process);
  for (pid_t thread; (thread = next_id(threads));)
    runs = runs || *stat_field(read_proc(stat, process, thread, "stat"), STATE) == 'R';
  return runs;
}

struct resource_usage descendants_usage(void) {
  struct resource_usage usage = {0};
  struct tree tree;
  find_descendants(&tree);
  usage.processes = tree.count - 1;
  for (int i = 1; i < tree.count; i++) {
    char stat[PAGE];
    read_proc(stat, tree.processes[i], 0, "stat");
    for (int field = FIRST_TIME; field <= LAST_TIME; field++)
      usage.processor_seconds += (double)stat_number(stat, field) / (double)sysconf(_SC_CLK_TCK);
    usage.least_bytes = MAX(usage.least_bytes, resident_bytes(stat));
    usage.most_bytes += resident_bytes(stat);
    usage.is_runnable = usage.is_runnable || is_runnable(tree.processes[i]);
  }
  return usage;
}

// Between vfork and exec, a child shows all of its parent's memory as its own.
static bool borrows_memory(const char *stat) {
  char parent[PAGE];
  read_proc(parent, (pid_t)stat_number(stat, PARENT), 0, "stat");
  return stat_number(stat, SIZE) == stat_number(parent, SIZE) &&
         resident_bytes(stat) == resident_bytes(parent);
}

uint64_t descendants_proportional_bytes(void) {
  uint64_t total = 0;
  struct tree tree;
  find_descendants(&tree);
  for (int i = 1; i < tree.count; i++) {
    char stat[PAGE];
    if (borrows_memory(read_proc(stat, tree.processes[i], 0, "stat"))) continue;
    uint64_t share = labelled_bytes(tree.processes[i], "smaps_rollup", "\nPss:");
    total += share ? share : resident_bytes(read_proc(stat, tree.processes[i], 0, "stat"));
  }
  return total;
}

void descendants_limit_stacks(uint64_t grown, uint64_t limit) {
  struct tree tree;
  find_descendants(&tree);
  for (int i = 1; i < tree.count; i++)
    if (labelled_bytes(tree.processes[i], "status", "\nVmStk:") > grown)
      prlimit(tree.processes[i], RLIMIT_STACK, &(struct rlimit){limit, RLIM_INFINITY}, NULL);
}

// Only children are signalled, since their ids cannot pass to another process until they are
// reaped. Their own children then become children of this process.
void descendants_kill(void) {
  for (bool killed = true; killed && waitpid(-1, NULL, WNOHANG) >= 0;) {
    struct tree tree;
    find_descendants(&tree);
    killed = false;
    for (int i = 1; i < tree.count; i++)
      if (parent_of(tree.processes[i]) == getpid() && kill(tree.processes[i], SIGKILL) == 0)
        killed |= waitpid(tree.processes[i], NULL, 0) > 0;
  }
}
