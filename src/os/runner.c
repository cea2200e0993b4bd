// Input is a file and both outputs are read as they come, so no program can cause a deadlock. The
// pipes last from run to run: the keeper says when a run is over and all its writers are dead.
#include "os/runner.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "os/file.h"
#include "os/interrupt.h"
#include "os/scratch.h"

// Each channel is the keeper's standard descriptor of the same number.
enum { KEEPER, OUTPUT, ERRORS, CHANNELS };
enum { CHUNK = 1 << 16, KEPT_ERRORS = 1 << 15, PATIENCE_MILLISECONDS = 20, MIB = 1 << 20 };

struct runner {
  pid_t keeper;
  int channels[CHANNELS];
  struct path home, input_path; // the home holds the input and the scratch folder
  struct scratch *scratch;      // NULL for RUN_HERE
  bool are_files_ready;
};

static int plan_files(struct runner *runner, const struct runner_options *options) {
  if (path_format(&runner->home, "%s/run-XXXXXX", options->workspace)) return ENAMETOOLONG;
  if (!mkdtemp(runner->home.text)) return errno;
  if (path_format(&runner->input_path, "%s/input", runner->home.text)) return ENAMETOOLONG;
  if (options->place == RUN_HERE) return 0;
  return scratch_new(options->workspace, runner->home.text,
                     options->place == RUN_AMONG_LINKS ? options->command : NULL, &runner->scratch);
}

static int give_warnings(const struct runner *runner, struct stack_limit stack,
                         void (*warn)(const char *message)) {
  if (stack.bytes < stack.wanted_bytes) {
    char message[200];
    snprintf(message, sizeof message,
             "a hard limit (ulimit -Hs) caps the stack at %" PRIu64 " MiB instead of %" PRIu64
             ", so deep recursion may crash here and pass on a judge",
             stack.bytes / MIB, stack.wanted_bytes / MIB);
    warn(message);
  }
  struct text links = {0};
  if (runner->scratch) survey_describe_links(scratch_survey(runner->scratch), &links);
  int cause = links.failed ? ENOMEM : 0;
  if (!cause && links.size) warn(links.bytes);
  text_free(&links);
  return cause;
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

static int start_keeper(struct runner *runner, const struct runner_options *options,
                        struct stack_limit stack) {
  int far[CHANNELS] = {-1, -1, -1}, cause = open_channels(runner->channels, far);
  if (!cause && (runner->keeper = fork()) < 0) cause = errno;
  if (!cause && runner->keeper == 0) {
    close_channels(runner->channels);
    for (int channel = 0; channel < CHANNELS; channel++) dup2(far[channel], channel);
    keeper_serve(&(struct keeper_job){
        .command = options->command,
        .folder = runner->scratch ? scratch_folder(runner->scratch) : NULL,
        .input = runner->input_path.text,
        .workspace = options->workspace,
        .memory_limit = options->memory_limit,
        .stack = stack,
    });
  }
  close_channels(far);
  return cause;
}

int runner_new(const struct runner_options *options, struct runner **runner) {
  if (!(*runner = malloc(sizeof **runner))) return ENOMEM;
  **runner = (struct runner){.channels = {-1, -1, -1}};
  struct stack_limit stack = stack_limit_for(options->memory_limit);
  int cause = plan_files(*runner, options);
  if (!cause && options->warn) cause = give_warnings(*runner, stack, options->warn);
  if (!cause) cause = start_keeper(*runner, options, stack);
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
  scratch_free(runner->scratch);
  free(runner);
}

// A program can reach the folder above its own, and may have removed it or made it unusable.
static int restore_home(const struct runner *runner) {
  const char *home = runner->home.text;
  struct stat found;
  if (lstat(home, &found) != 0 || !S_ISDIR(found.st_mode) || (found.st_mode & S_IRWXU) != S_IRWXU) {
    remove_tree(home);
    return mkdir(home, S_IRWXU) == 0 ? 0 : errno;
  }
  DIR *folder = opendir(home);
  if (!folder) return errno;
  for (const char *name; (name = folder_next(folder));)
    if (strcmp(name, SCRATCH_NAME) != 0) remove_tree_at(dirfd(folder), name);
  closedir(folder);
  return 0;
}

// Removes the input file, and undoes whatever a program has done.
static int restore_files(struct runner *runner, struct text *files_made) {
  int cause = restore_home(runner);
  if (!cause && runner->scratch) cause = scratch_restore(runner->scratch, files_made);
  runner->are_files_ready = !cause;
  return cause;
}

// A program that could not write a file is not to blame for what came of that. A compiler removes
// its files when it fails, so its own word is taken if little room is left.
static bool has_met_full_disk(const struct runner *runner, const struct run *run) {
  const struct text *output = &run->output;
  if (run->errors.size && strstr(run->errors.bytes, strerror(ENOSPC)))
    return folder_lacks_room(runner->home.text, UINT64_C(64) * MIB);
  bool is_cut_short = !output->size || output->bytes[output->size - 1] != '\n';
  return (is_cut_short || run->ending.exit_status || run->ending.signal) &&
         folder_lacks_room(runner->home.text, CHUNK);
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
  int cause = runner->are_files_ready ? 0 : restore_files(runner, &run->files_made);
  text_clear(&run->files_made);
  runner->are_files_ready = false;
  if (!cause) cause = file_create(runner->input_path.text, input);
  if (!cause) cause = send_order(runner, (struct keeper_order){KEEPER_RUN, limits.seconds});
  if (cause) return cause;

  cause = await_ending(runner, limits, run);
  for (int channel = OUTPUT; channel <= ERRORS && cause != ECHILD; channel++)
    while (collect(runner, channel, limits.output_bytes, run)) continue;
  if (!cause && has_met_full_disk(runner, run)) cause = ENOSPC;
  if (!cause) cause = restore_files(runner, &run->files_made);
  bool lacked_memory = run->output.failed || run->errors.failed || run->files_made.failed;
  return cause ? cause : lacked_memory ? ENOMEM : 0;
}

void run_free(struct run *run) {
  text_free(&run->output);
  text_free(&run->errors);
  text_free(&run->files_made);
}
