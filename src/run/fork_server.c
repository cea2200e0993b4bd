#define _GNU_SOURCE // F_SETSIG, pipe2
#include "run/fork_server.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/socket.h>
#include <unistd.h>

#include "os/descendants.h"
#include "os/file.h"
#include "run/environment.h"

enum { SERVERS_SOCKET = 50, SERVERS_LIFELINE = 51 };

static void close_pair(const int ends[2]) {
  close(ends[NEAR]);
  close(ends[FAR]);
}

int fork_server_open(struct fork_server *server, const char *input, const char *folder) {
  int ends[2];
  if (stat(input, &server->input) != 0 || stat(folder, &server->folder) != 0 ||
      socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, server->socket) != 0)
    return errno;
  if (pipe2(ends, O_CLOEXEC) != 0) {
    int errnum = errno;
    close_pair(server->socket);
    return errnum;
  }
  server->lifeline[NEAR] = ends[1];
  server->lifeline[FAR] = ends[0];
  server->is_open = true;
  return 0;
}

// Nothing is ever written to the lifeline, so its one event is the end of the supervisor. The
// kernel then kills this process group. PR_SET_PDEATHSIG would do, but a copy does not inherit it.
static bool tie_lifeline(int lifeline) {
  return dup2(lifeline, SERVERS_LIFELINE) >= 0 && fcntl(lifeline, F_SETOWN, -getpid()) == 0 &&
         fcntl(lifeline, F_SETSIG, SIGKILL) == 0 && fcntl(lifeline, F_SETFL, O_ASYNC) == 0;
}

void fork_server_exec(const struct fork_server *server, struct fork_hook hook) {
  descendants_adopt(); // so that the server sees what a copy leaves behind
  // The hook takes its own path off again, and with it the colon that shows an earlier value.
  if (hook.library) environment_prepend("LD_PRELOAD", hook.library);
  if (dup2(server->socket[FAR], SERVERS_SOCKET) >= 0 && tie_lifeline(server->lifeline[FAR]))
    execvp(hook.command[0], hook.command);
}

static bool still_names(const char *path, const struct stat *file) {
  struct stat now;
  return stat(path, &now) == 0 && is_same_file(&now, file);
}

bool fork_server_has_files(const struct fork_server *server, const char *input,
                           const char *folder) {
  return server->process && still_names(input, &server->input) &&
         still_names(folder, &server->folder);
}

void fork_server_ask(const struct fork_server *server) { write_all(server->socket[NEAR], "", 1); }

// A server below a wrapper script is refused, since it would not see what its copies leave behind.
bool fork_server_hear(const struct fork_server *server, struct fork_reply *reply) {
  return recv(server->socket[NEAR], reply, sizeof *reply, MSG_DONTWAIT) == sizeof *reply &&
         reply->server == server->process;
}

void fork_server_stop(struct fork_server *server) {
  if (!server->is_open) return;
  if (server->process) kill(-server->process, SIGKILL);
  descendants_kill();
  close_pair(server->socket);
  close_pair(server->lifeline);
  *server = (struct fork_server){0};
}
