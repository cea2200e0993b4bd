#include "guided/fuzzer.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "os/argv.h"
#include "os/file.h"

// The limits on a run are rollmaze's to keep. Each input is changed once, so that it comes from the
// corpus.
#define OPTIONS "-timeout=0 -rss_limit_mb=0 -mutate_depth=1 -len_control=0 -reload=0 -verbosity=0"

// In a group of its own, it gets no Ctrl-C in the middle of saving an input.
static int spawn(struct fuzzer_process *fuzzer, int socket, char *const *command, const char *log) {
  static char *const no_variables[] = {NULL};
  posix_spawn_file_actions_t actions;
  posix_spawnattr_t attributes;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, socket, STDIN_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log, O_WRONLY | O_CREAT | O_APPEND,
                                   0600);
  posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  int errnum = posix_spawn(&fuzzer->id, *command, &actions, &attributes, command, no_variables);
  posix_spawn_file_actions_destroy(&actions);
  posix_spawnattr_destroy(&attributes);
  return errnum;
}

int fuzzer_start(struct fuzzer_process *fuzzer, const struct fuzzer_options *options) {
  int sockets[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) != 0) return errno;
  SCOPED(strings) command = {0};
  strings_add(&command, options->program);
  strings_split(&command, OPTIONS);
  strings_printf(&command, "-max_len=%zu", options->most_bytes);
  strings_printf(&command, "-seed=%u", options->seed);
  strings_printf(&command, "-artifact_prefix=%s.", options->log);
  strings_add(&command, options->corpus);
  int errnum = spawn(fuzzer, sockets[1], command.items, options->log);
  close(sockets[1]);
  fuzzer->socket = sockets[0];
  if (errnum) close(fuzzer->socket), fuzzer->id = 0;
  return errnum;
}

static bool receive(const struct fuzzer_process *fuzzer, void *bytes, size_t size) {
  for (ssize_t got = 0; size; size -= (size_t)got, bytes = (char *)bytes + got) {
    got = recv(fuzzer->socket, bytes, size, MSG_WAITALL);
    if (got == 0 || (got < 0 && errno != EINTR)) return false;
    got = MAX(got, 0);
  }
  return true;
}

bool fuzzer_take_request(const struct fuzzer_process *fuzzer, enum fuzzer_request *request,
                         struct text *input) {
  uint32_t header[2];
  if (!receive(fuzzer, header, sizeof header)) return false;
  *request = header[0] ? RUN_INPUT : MUTATE_INPUT;
  text_clear(input);
  char *room = text_room(input, header[1]);
  text_end(input, room + header[1]);
  return receive(fuzzer, room, header[1]);
}

bool fuzzer_reply(const struct fuzzer_process *fuzzer, const void *bytes, size_t size) {
  const uint32_t header[] = {0, (uint32_t)size};
  return !write_all(fuzzer->socket, header, sizeof header) &&
         !write_all(fuzzer->socket, bytes, size);
}

void fuzzer_stop(struct fuzzer_process *fuzzer) {
  if (!fuzzer->id) return;
  close(fuzzer->socket);
  waitpid(fuzzer->id, NULL, 0);
  fuzzer->id = 0;
}
