#define _GNU_SOURCE // pipe2, syscall
#include "run/namespaces.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

bool print_refusal(const char *reason, int errnum) {
  dprintf(STDERR_FILENO, "%s%s%s\n", reason, errnum ? ": " : "", errnum ? strerror(errnum) : "");
  return false;
}

// Only the first user namespace has all 2^32 - 1 users.
bool is_machine_root(void) {
  char map[64] = "";
  int file = geteuid() == 0 ? open("/proc/self/uid_map", O_RDONLY | O_CLOEXEC) : -1;
  if (file < 0) return geteuid() == 0;
  bool has_all = read(file, map, sizeof map - 1) > 0 && strstr(map, " 4294967295");
  close(file);
  return has_all;
}

#include <linux/capability.h>
#include <sys/syscall.h>

enum { NOT_FOUND = 127 };

static const char *const namespace_names[NAMESPACES] = {"user", "mnt", "net", "ipc", "uts"};

struct capabilities {
  struct __user_cap_header_struct header;
  struct __user_cap_data_struct sets[_LINUX_CAPABILITY_U32S_3];
};

// Those of the first 32 that this process has.
static uint32_t own_capabilities(void) {
  struct capabilities own = {.header.version = _LINUX_CAPABILITY_VERSION_3};
  return syscall(SYS_capget, &own.header, own.sets) == 0 ? own.sets[0].effective : 0;
}

bool keep_capabilities(uint32_t kept) {
  struct capabilities wanted = {.header.version = _LINUX_CAPABILITY_VERSION_3};
  wanted.sets[0].effective = wanted.sets[0].permitted = kept & own_capabilities();
  return syscall(SYS_capset, &wanted.header, wanted.sets) == 0;
}

static bool explain_bwrap(int status, int errors) {
  char message[200] = "";
  if (read(errors, message, sizeof message - 1) <= 0)
    return print_refusal(WIFEXITED(status) && WEXITSTATUS(status) == NOT_FOUND
                             ? "bwrap is not installed; Debian has it in the package bubblewrap"
                             : "bwrap failed, and did not say why",
                         0);
  message[strcspn(message, "\n")] = '\0';
  if (strstr(message, "namespace") || strstr(message, "uid map") || strstr(message, "RTM_NEWADDR"))
    dprintf(STDERR_FILENO, "this system does not allow user namespaces; ");
  return print_refusal(message, 0);
}

static int open_namespaces(long process, int namespaces[NAMESPACES]) {
  for (int i = 0; i < NAMESPACES; i++) {
    char path[64];
    snprintf(path, sizeof path, "/proc/%ld/ns/%s", process, namespace_names[i]);
    if ((namespaces[i] = open(path, O_RDONLY | O_CLOEXEC)) < 0) return errno;
  }
  return 0;
}

// The command starts a shell, which prints its process id and waits for its input to end.
static bool run_bwrap(char *const *command, int namespaces[NAMESPACES]) {
  int input[2], output[2], errors[2], status = 0;
  if (pipe2(input, O_CLOEXEC) || pipe2(output, O_CLOEXEC) || pipe2(errors, O_CLOEXEC | O_NONBLOCK))
    return print_refusal("cannot make a pipe", errno);
  pid_t bwrap = fork();
  if (bwrap < 0) return print_refusal("cannot start bwrap", errno);
  if (bwrap == 0) {
    dup2(input[0], STDIN_FILENO);
    dup2(output[1], STDOUT_FILENO);
    dup2(errors[1], STDERR_FILENO);
    execvp(command[0], command);
    _exit(NOT_FOUND);
  }
  close(output[1]);
  char number[32] = "";
  bool is_ready = read(output[0], number, sizeof number - 1) > 0;
  int errnum = is_ready ? open_namespaces(strtol(number, NULL, 10), namespaces) : 0;
  close(input[1]);
  waitpid(bwrap, &status, 0);
  if (!is_ready) return explain_bwrap(status, errors[0]);
  return !errnum || print_refusal("cannot open the namespaces that bwrap made", errnum);
}

bool namespaces_make(const struct strings *options, int namespaces[NAMESPACES]) {
  bool is_root = is_machine_root();
  if (is_root && !(own_capabilities() & 1u << CAP_SYS_ADMIN))
    return print_refusal("root lacks CAP_SYS_ADMIN here, as it does in most containers", 0);
  SCOPED(strings) command = words_of(is_root ? "bwrap" : "bwrap --unshare-user");
  strings_append(&command, options->items);
  strings_split(&command, "--die-with-parent --chdir / /bin/sh -c 'echo $$ && read line'");
  return run_bwrap(command.items, namespaces);
}
