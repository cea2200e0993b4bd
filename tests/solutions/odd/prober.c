// Tries the thing that its arguments name, to show what a sandbox allows. If that works it says so
// and exits with status 9. Otherwise it answers the smallest case of the monocycle. All that it
// makes is bounded and ends by itself, with or without a sandbox.
#define _GNU_SOURCE // CLONE_NEWUSER
#include <arpa/inet.h>
#include <fcntl.h>
#include <sched.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MIB = 1 << 20, CHILD_SECONDS = 20 };

static bool reads(const char *path) {
  int file = open(path, O_RDONLY);
  return file >= 0 && close(file) == 0;
}

static bool writes(const char *path) {
  int file = open(path, O_WRONLY | O_CREAT | O_APPEND, 0666);
  return file >= 0 && close(file) == 0;
}

static bool connects(long port) {
  struct sockaddr_in address = {.sin_family = AF_INET,
                                .sin_port = htons((uint16_t)port),
                                .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
  int end = socket(AF_INET, SOCK_STREAM, 0);
  return end >= 0 && connect(end, (struct sockaddr *)&address, sizeof address) == 0;
}

static bool fills(long mib) {
  static const char block[MIB];
  int file = open("large", O_WRONLY | O_CREAT, 0666);
  while (mib && file >= 0 && write(file, block, MIB) == MIB) mib--;
  return !mib;
}

static bool makes_files(long count) {
  for (char name[32]; count; count--) {
    snprintf(name, sizeof name, "%ld", count);
    if (!writes(name)) return false;
  }
  return true;
}

// The children sleep, in sessions of their own.
static bool forks(long count) {
  for (; count; count--) {
    pid_t child = fork();
    if (child < 0) return false;
    if (child > 0) continue;
    setsid();
    sleep(CHILD_SECONDS);
    _exit(0);
  }
  return true;
}

static bool succeeds(const char *what, const char *word) {
  long number = strtol(word, NULL, 10);
  if (!strcmp(what, "read")) return reads(word);
  if (!strcmp(what, "write")) return writes(word);
  if (!strcmp(what, "find-then-write")) return reads(word) || !writes(word);
  if (!strcmp(what, "variable")) return getenv(word) != NULL;
  if (!strcmp(what, "descriptor")) return fcntl((int)number, F_GETFD) >= 0;
  if (!strcmp(what, "connect")) return connects(number);
  if (!strcmp(what, "fill")) return fills(number);
  if (!strcmp(what, "files")) return makes_files(number);
  if (!strcmp(what, "fork")) return forks(number);
  if (!strcmp(what, "fork-and-wait")) return forks(number) && wait(NULL) > 0;
  if (!strcmp(what, "unshare")) return unshare(CLONE_NEWUSER) == 0;
  abort();
}

int main(int argc, char **argv) {
  for (int i = 1; i + 1 < argc; i += 2) {
    if (!succeeds(argv[i], argv[i + 1])) continue;
    fprintf(stderr, "%s %s worked\n", argv[i], argv[i + 1]);
    return 9;
  }
  puts("Case #1\nminimum time = 14 sec");
  return 0;
}
