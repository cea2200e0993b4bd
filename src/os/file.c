#define _DEFAULT_SOURCE // syscall
#include "os/file.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <poll.h>
#include <stdio.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "os/folder.h"
#include "os/interrupt.h"
#include "os/system_error.h"

enum { CHUNK = 1 << 16 };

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

void close_inherited_files(void) {
#ifdef SYS_close_range
  if (syscall(SYS_close_range, STDERR_FILENO + 1, ~0U, 0) == 0) return;
#endif
  for (int file = (int)sysconf(_SC_OPEN_MAX); file > STDERR_FILENO; file--) close(file);
}

static int read_all(int descriptor, size_t limit, struct text *text) {
  for (size_t total = 0; total <= limit;) {
    char *end = text_room(text, CHUNK);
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
  int errnum = read_all(descriptor, limit, text);
  close(descriptor);
  return errnum;
}

// Some file systems report a full disk only now. Returns the first failure.
static int close_written(int descriptor, int errnum) {
  return close(descriptor) != 0 && !errnum ? errno : errnum;
}

static int write_file(const char *path, int flags, const struct text *text) {
  int descriptor = open(path, O_WRONLY | O_CREAT | O_CLOEXEC | flags, 0666);
  if (descriptor < 0) return errno;
  return close_written(descriptor, write_all(descriptor, text->bytes, text->size));
}

int file_create(const char *path, const struct text *text) {
  return write_file(path, O_EXCL, text);
}

int file_create_in(const char *folder, const char *name, const char *string) {
  return file_create(path_in(folder, name).text,
                     &(struct text){.bytes = (char *)string, .size = strlen(string)});
}

// O_TRUNC would make ext4 start writing the file to disk when it is closed.
int file_overwrite(const char *path, const struct text *text) {
  int descriptor = open(path, O_WRONLY | O_NOFOLLOW | O_CLOEXEC);
  if (descriptor < 0) return errno;
  int errnum = write_all(descriptor, text->bytes, text->size);
  if (!errnum && ftruncate(descriptor, (off_t)text->size) != 0) errnum = errno;
  return close_written(descriptor, errnum);
}

static int replace_file(const char *path, const struct text *text) {
  struct path temporary;
  int descriptor = -1;
  for (long number = getpid(); descriptor < 0; number++) {
    temporary = path_format("%s.%ld.part", path, number);
    descriptor = open(temporary.text, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor < 0 && errno != EEXIST) return errno;
  }
  int errnum = write_all(descriptor, text->bytes, text->size);
  if (!errnum && fsync(descriptor) != 0 && errno != EINVAL)
    errnum = errno; // EINVAL: it cannot sync
  errnum = close_written(descriptor, errnum);
  if (!errnum && rename(temporary.text, path) != 0) errnum = errno;
  if (errnum) unlink(temporary.text);
  return errnum;
}

int file_save(const char *path, const struct text *text) {
  struct stat old;
  if (lstat(path, &old) == 0 && !S_ISREG(old.st_mode)) return write_file(path, O_TRUNC, text);
  interrupts_hold();
  int errnum = replace_file(path, text);
  interrupts_release();
  return errnum;
}

enum status save_text(const char *path, const struct text *text, struct rollmaze_error *error) {
  return status_from_errno(file_save(path, text), "write", path, error);
}

static int copy_bytes(int from, int to) {
  char bytes[CHUNK];
  for (;;) {
    ssize_t got = read(from, bytes, sizeof bytes);
    if (got <= 0) return got < 0 ? errno : 0;
    TRY(write_all(to, bytes, (size_t)got));
  }
}

static int copy_open_file(int from, const char *path) {
  struct stat file;
  if (fstat(from, &file) != 0) return errno;
  int to = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, file.st_mode & 0777);
  if (to < 0) return errno;
  int errnum = copy_bytes(from, to);
  futimens(to, (struct timespec[]){file.st_atim, file.st_mtim});
  return close_written(to, errnum);
}

int file_copy(const char *from, const char *to) {
  int original = open(from, O_RDONLY | O_CLOEXEC);
  if (original < 0) return errno;
  int errnum = copy_open_file(original, to);
  close(original);
  return errnum;
}

bool name_same_file(const char *a, const char *b) {
  struct stat first, second;
  return stat(a, &first) == 0 && stat(b, &second) == 0 && is_same_file(&first, &second);
}

bool is_code(const char *path) {
  static const char code[] = ".awk .class .dll .exe .jar .java .js .lua .mjs .php .pl .pm .py .rb "
                             ".sh .so .tcl ";
  static const char data[] = ".ans .in .log .txt "; // some file systems call every file executable
  struct stat file;
  if (stat(path, &file) != 0 || !S_ISREG(file.st_mode)) return false;
  return has_extension_in(path, code) || (file.st_mode & S_IXUSR && !has_extension_in(path, data));
}

bool is_compiled(const char *path) {
  char magic[4];
  int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  if (file < 0) return false;
  bool is_elf =
      read(file, magic, sizeof magic) == sizeof magic && !memcmp(magic, "\177ELF", sizeof magic);
  close(file);
  return is_elf;
}

// FNV-1a.
void digest_bytes(const void *bytes, size_t size, uint64_t *digest) {
  uint64_t hash = *digest ? *digest : 0xcbf29ce484222325;
  for (size_t i = 0; i < size; i++) hash = (hash ^ ((const uint8_t *)bytes)[i]) * 0x100000001b3;
  *digest = hash;
}

void digest_string(const char *string, uint64_t *digest) {
  digest_bytes(string ? string : "", string ? strlen(string) + 1 : 1, digest);
}

uint64_t digest_of(const struct text *text) {
  uint64_t digest = 0;
  digest_bytes(text->bytes, text->size, &digest);
  return digest;
}

struct phrase digest_as_text(uint64_t digest) {
  return phrase("%016" PRIx64, digest);
}

int digest_descriptor(int file, uint64_t *digest) {
  uint8_t bytes[1 << 16];
  ssize_t got;
  do {
    got = read(file, bytes, sizeof bytes);
    digest_bytes(bytes, (size_t)MAX(got, 0), digest);
  } while (got > 0);
  return got < 0 ? errno : 0;
}

int digest_file(const char *path, uint64_t *digest) {
  int file = open(path, O_RDONLY | O_CLOEXEC);
  if (file < 0) return errno;
  int errnum = digest_descriptor(file, digest);
  close(file);
  return errnum;
}
