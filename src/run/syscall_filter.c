#define _GNU_SOURCE // CLONE_NEWUSER
#include "run/syscall_filter.h"

#include <errno.h>

#include "run/namespaces.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/socket.h>

// A call is refused always, or when `condition` has an operation and holds.
struct rule {
  const char *call;
  unsigned errnum;
  struct scmp_arg_cmp condition;
};

// A program that finds a call missing falls back on an older one.
#define REMOVE(name)                                                                               \
  { .call = (name), .errnum = ENOSYS }
// The call succeeds, but does nothing.
#define IGNORE(name)                                                                               \
  { .call = (name), .errnum = 0 }
#define BITS_ARE(argument, mask, value)                                                            \
  { argument, SCMP_CMP_MASKED_EQ, mask, value }

// Calls from this number on (Linux 5.14's memfd_secret) are too new for a program to rely on, or
// for every libseccomp to name. Several, such as fchmodat2, do what is refused below.
enum { FIRST_NEW_CALL = 447, LAST_NEW_CALL = 511, SOCKET_TYPE_BITS = 0xf };

static const struct rule common_rules[] = {
    // The user's keys are inherited.
    REMOVE("add_key"),
    REMOVE("request_key"),
    REMOVE("keyctl"),
    // A filter cannot see what this is asked to do.
    REMOVE("io_uring_setup"),
    // What these make would outlast the run.
    REMOVE("shmget"),
    REMOVE("msgget"),
    REMOVE("semget"),
    REMOVE("mq_open"),
    {0}};

static const struct rule light_rules[] = {
    // Landlock leaves UDP and named UNIX sockets open on most kernels. Even one of a pair of
    // datagram sockets can send to any name.
    {.call = "socket", .errnum = EACCES},
    {"socketpair", EACCES, {0, SCMP_CMP_NE, AF_UNIX, 0}},
    {"socketpair", EACCES, BITS_ARE(1, SOCKET_TYPE_BITS, SOCK_DGRAM)},
    {"socketpair", EACCES, BITS_ARE(1, SOCKET_TYPE_BITS, SOCK_RAW)},
    // It does not govern a file's permissions, owner, times or attributes. A filter cannot tell
    // which file is meant, and tools set those of their own files and give up if they cannot.
    IGNORE("chmod"),
    IGNORE("fchmod"),
    IGNORE("fchmodat"),
    IGNORE("chown"),
    IGNORE("fchown"),
    IGNORE("fchownat"),
    IGNORE("lchown"),
    IGNORE("utime"),
    IGNORE("utimes"),
    IGNORE("futimesat"),
    IGNORE("utimensat"),
    IGNORE("setxattr"),
    IGNORE("fsetxattr"),
    IGNORE("lsetxattr"),
    IGNORE("removexattr"),
    IGNORE("fremovexattr"),
    IGNORE("lremovexattr"),
    // Nor does it govern ioctl on a file that is open for reading, which is how chattr works.
    // Programs need only the requests between these two.
    {"ioctl", ENOTTY, {1, SCMP_CMP_LT, FIONREAD, 0}},
    {"ioctl", ENOTTY, {1, SCMP_CMP_GT, FIOASYNC, 0}},
    // Before Linux 6.2 it let a file be truncated without being opened for writing.
    {.call = "truncate", .errnum = EACCES},
    {"open", EACCES, BITS_ARE(1, O_TRUNC | O_ACCMODE, O_TRUNC | O_RDONLY)},
    {"open", EACCES, BITS_ARE(1, O_TRUNC | O_ACCMODE, O_TRUNC | O_ACCMODE)},
    {"openat", EACCES, BITS_ARE(2, O_TRUNC | O_ACCMODE, O_TRUNC | O_RDONLY)},
    {"openat", EACCES, BITS_ARE(2, O_TRUNC | O_ACCMODE, O_TRUNC | O_ACCMODE)},
    REMOVE("openat2"),
    {0}};

static const struct rule full_rules[] = {
    // These take memory that no limit counts.
    REMOVE("memfd_create"),
    {.call = "fallocate", .errnum = EOPNOTSUPP},
    // In a user namespace of its own, a program could mount a folder of any size. A filter cannot
    // see the flags of clone3.
    {"clone", EPERM, BITS_ARE(0, CLONE_NEWUSER, CLONE_NEWUSER)},
    {"unshare", EPERM, BITS_ARE(0, CLONE_NEWUSER, CLONE_NEWUSER)},
    REMOVE("clone3"),
    // Some kinds of socket, such as a virtual machine's to its host, ignore network namespaces.
    {"socket", EPERM, {0, SCMP_CMP_NE, AF_UNIX, 0}},
    // Process 1 is the supervisor, whose limits must stay as they are. The kernel ignores the upper
    // half of the register.
    {"prlimit64", EPERM, BITS_ARE(0, UINT32_MAX, 1)},
    {0}};

// The library is loaded only now, since linking it would slow the start of every command.
#define CALL(function) (__extension__(__typeof__(function) *) dlsym(library, #function))

static int add_rules(void *library, scmp_filter_ctx filter, const struct rule *rule) {
  int result = 0;
  for (; rule->call && !result; rule++)
    result = CALL(seccomp_rule_add_array)(filter, SCMP_ACT_ERRNO(rule->errnum),
                                          CALL(seccomp_syscall_resolve_name)(rule->call),
                                          rule->condition.op != 0, &rule->condition);
  return result;
}

bool syscall_filter_install(enum filter_kind kind) {
  void *library = dlopen("libseccomp.so.2", RTLD_NOW);
  if (!library) return print_refusal("libseccomp is missing; Debian has it in libseccomp2", 0);
  scmp_filter_ctx filter = CALL(seccomp_init)(SCMP_ACT_ALLOW);
  if (!filter) return print_refusal("cannot filter system calls", 0);
  // Another calling convention, such as that of 32-bit programs, has other numbers.
  int result = CALL(seccomp_attr_set)(filter, SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_ERRNO(ENOSYS));
  // Without this, kernels before 5.16 turn off some speculation, which slows the program.
  CALL(seccomp_attr_set)(filter, SCMP_FLTATR_CTL_SSB, 1);
  for (int call = FIRST_NEW_CALL; call <= LAST_NEW_CALL && !result; call++)
    result = CALL(seccomp_rule_add)(filter, SCMP_ACT_ERRNO(ENOSYS), call, 0);
  if (!result) result = add_rules(library, filter, common_rules);
  if (!result) result = add_rules(library, filter, kind == FULL_FILTER ? full_rules : light_rules);
  if (!result) result = CALL(seccomp_load)(filter);
  CALL(seccomp_release)(filter);
  return !result || print_refusal("cannot filter system calls", -result);
}
