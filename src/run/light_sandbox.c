#define _GNU_SOURCE // O_PATH, setns, syscall
#include "run/light_sandbox.h"

#include <fcntl.h>
#include <linux/capability.h>
#include <linux/landlock.h>
#include <sched.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "os/file.h"
#include "run/syscall_filter.h"

// Older headers lack what later versions of Landlock have added.
enum { REFER = 1 << 13, TRUNCATE = 1 << 14, SCOPE_SIGNAL = 1 << 1 };
enum { REFER_VERSION = 2, TRUNCATE_VERSION = 3, SCOPE_VERSION = 6 };

struct ruleset {
  uint64_t file_rights, network_rights, scopes;
};

static const char *const devices[] = {"/dev/null", "/dev/zero", "/dev/full", "/dev/random",
                                      "/dev/urandom"};

static bool make_read_only_mounts(struct light_sandbox *sandbox) {
  SCOPED(strings) options = {0};
  strings_add_each(&options, "--ro-bind", "/", "/", "--bind", sandbox->folder, sandbox->folder,
                   NULL);
  for (size_t i = 0; i < COUNT_OF(devices); i++)
    strings_add_each(&options, "--dev-bind", devices[i], devices[i], NULL);
  if (!getcwd(sandbox->current.text, sizeof sandbox->current.text))
    sandbox->current = (struct path){"/"};
  return namespaces_make(&options, sandbox->namespaces);
}

bool light_sandbox_prepare(struct light_sandbox *sandbox, const char *folder) {
  long version = syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION);
  *sandbox = (struct light_sandbox){.folder = folder, .landlock = (int)MAX(version, 0)};
  close_inherited_files();
  return (sandbox->landlock || make_read_only_mounts(sandbox)) &&
         syscall_filter_install(LIGHT_FILTER);
}

// The descriptors that are left open here close at exec.
static bool allow(int ruleset, const char *path, uint64_t rights) {
  struct landlock_path_beneath_attr rule = {rights, open(path, O_PATH | O_CLOEXEC)};
  return syscall(SYS_landlock_add_rule, ruleset, LANDLOCK_RULE_PATH_BENEATH, &rule, 0) == 0;
}

static bool restrict_writes(const struct light_sandbox *sandbox) {
  uint64_t rights = LANDLOCK_ACCESS_FS_WRITE_FILE | LANDLOCK_ACCESS_FS_REMOVE_DIR |
                    LANDLOCK_ACCESS_FS_REMOVE_FILE | LANDLOCK_ACCESS_FS_MAKE_DIR |
                    LANDLOCK_ACCESS_FS_MAKE_REG | LANDLOCK_ACCESS_FS_MAKE_SOCK |
                    LANDLOCK_ACCESS_FS_MAKE_FIFO | LANDLOCK_ACCESS_FS_MAKE_SYM;
  if (sandbox->landlock >= REFER_VERSION) rights |= REFER;
  if (sandbox->landlock >= TRUNCATE_VERSION) rights |= TRUNCATE;
  struct ruleset governed = {.file_rights = rights | LANDLOCK_ACCESS_FS_MAKE_CHAR |
                                            LANDLOCK_ACCESS_FS_MAKE_BLOCK,
                             .scopes = sandbox->landlock >= SCOPE_VERSION ? SCOPE_SIGNAL : 0};
  int ruleset = (int)syscall(SYS_landlock_create_ruleset, &governed, sizeof governed, 0);
  if (ruleset < 0 || !allow(ruleset, sandbox->folder, rights)) return false;
  for (size_t i = 0; i < COUNT_OF(devices); i++)
    allow(ruleset, devices[i], LANDLOCK_ACCESS_FS_WRITE_FILE);
  return syscall(SYS_landlock_restrict_self, ruleset, 0) == 0;
}

static bool join_namespaces(const struct light_sandbox *sandbox) {
  return (is_machine_root() || setns(sandbox->namespaces[USER_NAMESPACE], CLONE_NEWUSER) == 0) &&
         setns(sandbox->namespaces[MOUNT_NAMESPACE], CLONE_NEWNS) == 0 &&
         chdir(sandbox->current.text) == 0;
}

// Root keeps only its right to read every file.
bool light_sandbox_confine(const struct light_sandbox *sandbox) {
  return (sandbox->landlock ? restrict_writes : join_namespaces)(sandbox) &&
         keep_capabilities(1u << CAP_DAC_OVERRIDE);
}
