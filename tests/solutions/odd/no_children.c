// Preloaded into rollmaze, to hide /proc/PID/task/TID/children as some kernels do.
#define _GNU_SOURCE // open64, openat64
#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <string.h>

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's are reserved
int open64(const char *path, int flags, ...) {
  if (strstr(path, "/children")) {
    errno = ENOENT;
    return -1;
  }
  va_list arguments;
  va_start(arguments, flags);
  mode_t mode = flags & O_CREAT ? va_arg(arguments, mode_t) : 0;
  va_end(arguments);
  return openat64(AT_FDCWD, path, flags, mode);
}
