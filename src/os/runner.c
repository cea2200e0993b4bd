// Input is a file and both outputs are read as they come, so no program can cause a deadlock. The
// pipes last from run to run: the keeper says when a run is over and all its writers are dead.
#include "os/runner.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "os/file.h"
#include "os/interrupt.h"
#include "os/scratch.h"

// Each channel is the keeper's standard descriptor of the same number.
enum { KEEPER, OUTPUT, ERRORS, CHANNELS };
enum { CHUNK = 1 << 16, KEPT_ERRORS = 1 << 15, PATIENCE_MILLISECONDS = 20 };

struct runner {
  pid_t keeper;
  int channels[CHANNELS];
  struct path input_path, scratch;
};

static int make_files(struct runner *runner, const struct runner_options *options) {
  struct path home;
  if (path_format(&home, "%s/run-XXXXXX", options->workspace)) return ENAMETOOLONG;
  if (!mkdtemp(home.text)) return errno;
  if (path_format(&runner->input_path, "%s/input", home.text)) return ENAMETOOLONG;
  if (options->place == RUN_HERE) return 0;
  return scratch_make(&runner->scratch, home.text,
                      options->place == RUN_AMONG_LINKS ? options->command : NULL);
}

static int open_channels(int near[CHANNELS], int far[CHANNELS]) {
  for (int channel = 0; channel < CHANNELS; channel++) {
    int ends[2];
    if (channel == KEEPER ? socketpair(AF_UNIX, SOCK_STREAM, 0, ends) : pipe(ends)) return errno;
    fcntl(near[channel] = ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(far[channel] = ends[1], F_SETFD, FD_CLOEXEC);
    if (channel != KEEPER) fcntl(near[channel], F_SETFL, O_NONBLOCK);
  }
  return 0;
}

static void close_channels(const int channels[CHANNELS]) {
  for (int channel = 0; channel < CHANNELS; channel++)
    if (channels[channel] >= 0) close(channels[channel]);
}

static int start_keeper(struct runner *runner, const struct runner_options *options) {
  int far[CHANNELS] = {-1, -1, -1}, cause = open_channels(runner->channels, far);
  if (!cause && (runner->keeper = fork()) < 0) cause = errno;
  if (!cause && runner->keeper == 0) {
    close_channels(runner->channels);
    for (int channel = 0; channel < CHANNELS; channel++) dup2(far[channel], channel);
    keeper_serve(&(struct keeper_job){
        .command = options->command,
        .folder = options->place == RUN_HERE ? NULL : runner->scratch.text,
        .input = runner->input_path.text,
        .workspace = options->workspace,
        .memory_limit = options->memory_limit,
    });
  }
  close_channels(far);
  return cause;
}

int runner_new(const struct runner_options *options, struct runner **runner) {
  if (!(*runner = malloc(sizeof **runner))) return ENOMEM;
  **runner = (struct runner){.channels = {-1, -1, -1}};
  int cause = make_files(*runner, options);
  if (!cause) cause = start_keeper(*runner, options);
  if (!cause) return 0;
  runner_free(*runner);
  *runner = NULL;
  return cause;
}

static int send_order(const struct runner *runner, struct keeper_order order) {
  return send(runner->channels[KEEPER], &order, sizeof order, MSG_NOSIGNAL) < 0 ? errno : 0;
}

void runner_free(struct runner *runner) {
  if (!runner) return;
  if (runner->keeper > 0) {
    send_order(runner, (struct keeper_order){.what = KEEPER_QUIT});
    waitpid(runner->keeper, NULL, 0);
  }
  close_channels(runner->channels);
  free(runner);
}

// It is cut to size afterwards: emptying a file first makes some file systems flush it to disk.
static int store_input(const char *path, const struct text *input) {
  if (input->failed) return ENOMEM;
  int file = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
  if (file < 0) return errno;
  int cause = write_all(file, input->bytes, input->size);
  if (!cause && ftruncate(file, (off_t)input->size) != 0) cause = errno;
  close(file);
  return cause;
}

static void drop_middle(struct text *text) {
  static const char gap[] = "\n[...]\n";
  if (text->size <= 2 * (size_t)KEPT_ERRORS + sizeof gap) return;
  char *tail = put_string(text->bytes + KEPT_ERRORS, gap);
  memmove(tail, text->bytes + text->size - KEPT_ERRORS, KEPT_ERRORS);
  text_end(text, tail + KEPT_ERRORS);
}

// False if there was nothing to read.
static bool collect(const struct runner *runner, int channel, size_t limit, struct run *run) {
  char bytes[CHUNK];
  ssize_t got = read(runner->channels[channel], bytes, sizeof bytes);
  if (got <= 0) return false;
  if (channel == ERRORS) {
    text_add(&run->errors, bytes, (size_t)got);
    if (!run->errors.failed) drop_middle(&run->errors);
  } else {
    size_t room = limit - run->output.size;
    text_add(&run->output, bytes, MIN((size_t)got, room));
    run->over_output |= (size_t)got > room;
  }
  return true;
}

static bool is_cancelled(struct run_limits limits) {
  return interrupted() || (limits.cancelled && *limits.cancelled);
}

static int await_ending(const struct runner *runner, struct run_limits limits, struct run *run) {
  struct pollfd ready[CHANNELS];
  for (int channel = 0; channel < CHANNELS; channel++)
    ready[channel] = (struct pollfd){.fd = runner->channels[channel], .events = POLLIN};
  bool cancelled = false;
  for (bool stopping = false; !ready[KEEPER].revents;) {
    poll(ready, CHANNELS, PATIENCE_MILLISECONDS);
    for (int channel = OUTPUT; channel <= ERRORS; channel++)
      if (ready[channel].revents) collect(runner, channel, limits.output_bytes, run);
    cancelled |= is_cancelled(limits);
    if (!stopping && (stopping = cancelled || run->over_output))
      send_order(runner, (struct keeper_order){.what = KEEPER_STOP});
  }
  if (recv(ready[KEEPER].fd, &run->ending, sizeof run->ending, MSG_WAITALL) != sizeof run->ending)
    return ECHILD;
  return cancelled ? ECANCELED : run->ending.start_errno;
}

int runner_run(struct runner *runner, const struct text *input, struct run_limits limits,
               struct run *run) {
  if (is_cancelled(limits)) return ECANCELED;
  run->over_output = false;
  text_clear(&run->output);
  text_clear(&run->errors);
  text_clear(&run->files_made);
  int cause = store_input(runner->input_path.text, input);
  if (!cause) cause = send_order(runner, (struct keeper_order){KEEPER_RUN, limits.seconds});
  if (cause) return cause;

  cause = await_ending(runner, limits, run);
  for (int channel = OUTPUT; channel <= ERRORS && cause != ECHILD; channel++)
    while (collect(runner, channel, limits.output_bytes, run)) continue;
  if (*runner->scratch.text) scratch_clear(runner->scratch.text, &run->files_made);
  bool lacked_memory = run->output.failed || run->errors.failed || run->files_made.failed;
  return cause ? cause : lacked_memory ? ENOMEM : 0;
}

void run_free(struct run *run) {
  text_free(&run->output);
  text_free(&run->errors);
  text_free(&run->files_made);
}
