#include "os/file.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

int write_all(int descriptor, const void *bytes, size_t size) {
  for (size_t done = 0; done < size;) {
    ssize_t written = write(descriptor, (const char *)bytes + done, size - done);
    if (written >= 0)
      done += (size_t)written;
    else if (errno == EAGAIN) // whoever shares the descriptor has made it non-blocking
      poll(&(struct pollfd){.fd = descriptor, .events = POLLOUT}, 1, -1);
    else if (errno != EINTR)
      return errno;
  }
  return 0;
}

static int read_all(int descriptor, size_t limit, struct text *text) {
  enum { CHUNK = 1 << 16 };
  for (size_t total = 0; total <= limit;) {
    char *end = text_room(text, CHUNK);
    if (!end) return ENOMEM;
    ssize_t got = read(descriptor, end, CHUNK);
    if (got < 0 && errno == EINTR) continue;
    if (got < 0) return errno;
    text_end(text, end + got);
    if (got == 0) return 0;
    total += (size_t)got;
  }
  return EFBIG;
}

int file_load(const char *path, size_t limit, struct text *text) {
  int descriptor = open(path, O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return errno;
  int cause = read_all(descriptor, limit, text);
  close(descriptor);
  return cause;
}

static int write_file(const char *path, const struct text *text) {
  int descriptor = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
  if (descriptor < 0) return errno;
  int cause = write_all(descriptor, text->bytes, text->size);
  if (close(descriptor) != 0 && !cause) cause = errno;
  return cause;
}

int file_save(const char *path, const struct text *text) {
  if (text->failed) return ENOMEM;
  struct stat old;
  if (lstat(path, &old) == 0 && !S_ISREG(old.st_mode)) return write_file(path, text);

  struct text draft = {0};
  text_printf(&draft, "%s.%ld.part", path, (long)getpid());
  if (draft.failed) return ENOMEM;
  int cause = write_file(draft.bytes, text);
  if (!cause && rename(draft.bytes, path) != 0) cause = errno;
  if (cause) unlink(draft.bytes);
  text_free(&draft);
  return cause;
}
