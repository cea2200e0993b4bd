#define _GNU_SOURCE // setns, unshare, setresuid
#include "run/sandbox.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "os/file.h"
#include "os/folder.h"
#include "run/namespaces.h"

#include <grp.h>
#include <sched.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/utsname.h>

#include "run/syscall_filter.h"

enum { BASE_PROCESSES = 64, THREADS_PER_PROCESS = 4, BUILD_FACTOR = 8 };
enum { FILES_PER_MIB = 64, MAX_OPEN_FILES = 1024 };

// No account has a number in this range. Each of root's sandboxes takes one of its own, because
// the kernel counts processes by user, and does not limit root's at all.
enum { FIRST_SPARE_USER = 0x70000000 };

// Before Linux 5.14 a limit on processes counts all that the user has, in any namespace.
static bool counts_processes_by_namespace(void) {
  struct utsname system;
  return uname(&system) == 0 && strverscmp(system.release, "5.14") >= 0;
}

static _Noreturn void wait_outside(pid_t inside, const char *workspace) {
  for (int file = STDIN_FILENO; file <= STDERR_FILENO; file++) close(file);
  close_inherited_files();
  int status = 0;
  while (waitpid(inside, &status, 0) < 0 && errno == EINTR) continue;
  if (WIFEXITED(status) && WEXITSTATUS(status)) remove_tree(workspace);
  _exit(0);
}

// Bubblewrap can limit the bytes in a folder but not the files, which take memory too. Its /proc
// is replaced by one in which a program sees only its own processes.
static bool finish_mounts(bool is_build) {
  int mib = is_build ? SANDBOX_BUILD_MIB : SANDBOX_RUN_MIB;
  char limits[64];
  snprintf(limits, sizeof limits, "size=%dm,nr_inodes=%d", mib, mib * FILES_PER_MIB);
  if (mount(NULL, SANDBOX_SCRATCH, NULL, MS_REMOUNT | MS_NOSUID | MS_NODEV, limits) != 0 ||
      mount(NULL, SANDBOX_SHARED_MEMORY, NULL, MS_REMOUNT | MS_NOSUID | MS_NODEV, limits) != 0)
    return print_refusal("cannot limit the scratch folder", errno);
  if (mount("proc", "/proc", "proc", MS_RDONLY | MS_NOSUID | MS_NODEV | MS_NOEXEC, "hidepid=2"))
    return print_refusal("cannot mount a new /proc, which some containers forbid", errno);
  return true;
}

static bool lower_limit(unsigned resource, rlim_t most) {
  struct rlimit limit;
  if (getrlimit(resource, &limit) != 0) return false;
  limit = (struct rlimit){MIN(limit.rlim_cur, most), MIN(limit.rlim_max, most)};
  return setrlimit(resource, &limit) == 0;
}

bool sandbox_confine(const struct sandbox *sandbox) {
  uid_t user = sandbox->user;
  umask(S_IWGRP | S_IWOTH);
  if (user && (setgroups(0, NULL) || setresgid(user, user, user) || setresuid(user, user, user)))
    return false;
  return keep_capabilities(0) && chdir(SANDBOX_SCRATCH) == 0 &&
         lower_limit(RLIMIT_NPROC, (rlim_t)sandbox->most_threads) &&
         lower_limit(RLIMIT_NOFILE, MAX_OPEN_FILES) &&
         (!sandbox->is_build || lower_limit(RLIMIT_FSIZE, (rlim_t)SANDBOX_BUILD_MIB << 20));
}

// The limit does not bind a user who is the machine's root under another name.
static bool can_limit_processes(struct sandbox sandbox) {
  sandbox.most_threads = 1;
  pid_t child = fork();
  if (child == 0) _exit(!sandbox_confine(&sandbox) || fork() >= 0);
  int status = 1;
  if (child > 0) waitpid(child, &status, 0);
  while (wait(NULL) > 0) continue;
  return status == 0;
}

static bool settle_inside(const int namespaces[NAMESPACES], const struct sandbox *sandbox) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  for (int i = MOUNT_NAMESPACE; i < NAMESPACES; i++)
    if (setns(namespaces[i], 0) != 0) return print_refusal("cannot join bwrap's namespaces", errno);
  close_inherited_files();
  if (!finish_mounts(sandbox->is_build)) return false;
  prctl(PR_SET_DUMPABLE, 0); // its memory is a copy of rollmaze's
  if (!syscall_filter_install(FULL_FILTER)) return false;
  // A program that runs as another user may still open /dev/stdout.
  for (int file = STDOUT_FILENO; file <= STDERR_FILENO; file++) fchmod(file, DEFFILEMODE);
  sandbox_clean((char[SANDBOX_NAME_BYTES]){""}); // this also opens the folders to that user
  return can_limit_processes(*sandbox) || print_refusal("cannot limit this user's processes", 0);
}

bool sandbox_enter(const struct sandbox_plan *plan, bool is_build, const char *workspace,
                   struct sandbox *sandbox) {
  // Runtimes start threads, and pools start processes, by the number of processors.
  int processes =
      (BASE_PROCESSES + (int)sysconf(_SC_NPROCESSORS_ONLN)) * (is_build ? BUILD_FACTOR : 1);
  *sandbox = (struct sandbox){.is_build = is_build,
                              .user = is_machine_root() ? FIRST_SPARE_USER + (uid_t)getpid() : 0,
                              .most_processes = processes,
                              .most_threads = processes * THREADS_PER_PROCESS};
  if (!sandbox->user && !counts_processes_by_namespace())
    return print_refusal("it needs Linux 5.14 or later, except for root", 0);
  close_inherited_files();
  int namespaces[NAMESPACES] = {0};
  if (!namespaces_make(&plan->bwrap, namespaces)) return false;
  if (!sandbox->user && setns(namespaces[USER_NAMESPACE], CLONE_NEWUSER) != 0)
    return print_refusal("cannot join bwrap's user namespace", errno);
  pid_t inside = unshare(CLONE_NEWPID) == 0 ? fork() : -1;
  if (inside < 0) return print_refusal("cannot make a process namespace", errno);
  if (inside) wait_outside(inside, workspace);
  environ = plan->environment.items;
  return settle_inside(namespaces, sandbox);
}

// One signal reaches the whole namespace, so no process can escape it by forking.
void sandbox_kill_all(void) {
  if (getpid() != 1) abort(); // outside, the same call would kill all of the user's processes
  kill(-1, SIGKILL);
}

// What belongs to another file system is one of the plan's mounts.
static void clean_folder(const char *path, char names[SANDBOX_NAME_BYTES]) {
  struct stat top, file;
  chmod(path, ACCESSPERMS);
  SCOPED_DIR *folder = stat(path, &top) == 0 ? opendir(path) : NULL;
  if (!folder) return;
  for (const char *name; (name = folder_next(folder));) {
    if (fstatat(dirfd(folder), name, &file, AT_SYMLINK_NOFOLLOW) || file.st_dev != top.st_dev)
      continue;
    size_t size = strlen(names);
    snprintf(names + size, SANDBOX_NAME_BYTES - size, "%s%s", size ? ", " : "", name);
    remove_tree_at(dirfd(folder), name);
  }
}

void sandbox_clean(char names[SANDBOX_NAME_BYTES]) {
  clean_folder(SANDBOX_SCRATCH, names);
  clean_folder(SANDBOX_SHARED_MEMORY, names);
}
