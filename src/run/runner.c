// The program's input and output are files, as on a judge: some runtimes drop what a pipe has not
// taken when they exit. Its errors come through a pipe, and are read as they come. The output and
// the pipe last from run to run, because the supervisor says when a run is over.
#define _GNU_SOURCE // memfd_create
#include "run/runner.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <poll.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/phrase.h"
#include "os/file.h"
#include "os/interrupt.h"
#include "os/memory.h"
#include "run/environment.h"
#include "run/scratch.h"

// Each channel is the supervisor's standard descriptor of the same number.
enum { SUPERVISOR, OUTPUT, ERRORS, CHANNELS };
enum { CHUNK = 1 << 16, KEPT_ERRORS = 1 << 15, POLL_MILLISECONDS = 20, MIB = 1 << 20 };

#define INPUT_NAME "input"

struct runner {
  pid_t supervisor;
  int channels[CHANNELS];
  struct path home, input_path; // the home holds the input and the scratch folder
  struct scratch *scratch;      // NULL for RUN_HERE, and in a sandbox
  struct stat input;            // the file as it was made
  bool is_sandboxed, are_files_ready, has_input;
};

static int plan_files(struct runner *runner, const struct runner_options *options) {
  runner->home = path_in(options->workspace, "run-XXXXXX");
  if (!mkdtemp(runner->home.text)) return errno;
  runner->input_path = path_in(runner->home.text, INPUT_NAME);
  if (options->place == RUN_HERE || options->sandbox) return 0;
  return scratch_new(options->workspace, runner->home.text,
                     options->place == RUN_IN_COPY ? options->command : NULL, &runner->scratch);
}

static void give_warnings(const struct runner *runner, struct stack_limit stack,
                          void (*warn)(const char *message)) {
  if (stack.bytes < stack.wanted_bytes)
    warn(phrase("a hard limit (ulimit -Hs) caps the stack at %" PRIu64 " MiB instead of %" PRIu64
                ", so deep recursion may crash here and pass on a judge",
                stack.bytes / MIB, stack.wanted_bytes / MIB)
             .text);
  if (runner->scratch && scratch_is_partial(runner->scratch))
    warn(
        phrase("the current folder has more than %d MiB or %d files, so the program gets copies of "
               "only the files that its command names",
               MAX_COPIED_MIB, MAX_COPIED_FILES)
            .text);
}

// A compiled program finds its libraries from where it lies, so it is not run from its copy.
static char *const *command_in_place(const struct runner_options *options, struct strings *words) {
  const char *name = options->command[0];
  struct path program;
  if (options->place != RUN_IN_COPY || !strchr(name, '/') || !is_compiled(name) ||
      path_absolute(&program, name))
    return options->command;
  strings_add(words, program.text);
  strings_append(words, options->command + 1);
  return words->items;
}

// The output is kept in memory, so that no disk can slow or spoil it.
static int open_channels(int near[CHANNELS], int far[CHANNELS]) {
  int sockets[2], pipe_ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) != 0) return errno;
  near[SUPERVISOR] = sockets[0];
  far[SUPERVISOR] = sockets[1];
  if (pipe2(pipe_ends, O_CLOEXEC) != 0) return errno;
  near[ERRORS] = pipe_ends[0];
  far[ERRORS] = pipe_ends[1];
  fcntl(near[ERRORS], F_SETFL, O_NONBLOCK);
  if ((near[OUTPUT] = memfd_create("output", MFD_CLOEXEC)) < 0) return errno;
  return (far[OUTPUT] = fcntl(near[OUTPUT], F_DUPFD_CLOEXEC, 0)) < 0 ? errno : 0;
}

static void close_channels(const int channels[CHANNELS]) {
  for (int channel = 0; channel < CHANNELS; channel++)
    if (channels[channel] >= 0) close(channels[channel]);
}

static _Noreturn void become_supervisor(const struct runner *runner,
                                        const struct runner_options *options,
                                        struct stack_limit stack) {
  struct strings words = {0}, environment = {0};
  struct sandbox_plan plan = {0};
  const struct sandbox_needs *needs = &options->needs;
  struct supervisor_job job = {.command = command_in_place(options, &words),
                               .folder = runner->scratch ? scratch_folder(runner->scratch) : NULL,
                               .input = runner->input_path.text,
                               .workspace = options->workspace,
                               .memory_limit = options->memory_limit,
                               .stack = stack,
                               .is_build = needs->is_build,
                               .hook = options->hook};
  if (options->sandbox) {
    sandbox_plan_make(&plan, options->command, *needs, runner->home.text);
    job.command = plan.command.items;
    job.plan = &plan;
    supervise(job);
  }
  if (options->light_sandbox) job.writable = needs->is_build ? needs->folder : runner->home.text;
  if (needs->folder) {
    environment_add(&environment, true);
    if (job.folder) strings_printf(&environment, "TMPDIR=%s", job.folder);
    job.environment = environment.items;
  }
  supervise(job);
}

static int start_supervisor(struct runner *runner, const struct runner_options *options,
                            struct stack_limit stack) {
  int far[CHANNELS] = {-1, -1, -1}, errnum = open_channels(runner->channels, far);
  if (!errnum && (runner->supervisor = fork()) < 0) errnum = errno;
  if (!errnum && runner->supervisor == 0) {
    close_channels(runner->channels);
    for (int channel = 0; channel < CHANNELS; channel++) dup2(far[channel], channel);
    become_supervisor(runner, options, stack);
  }
  close_channels(far);
  return errnum;
}

int runner_new(const struct runner_options *options, struct runner **runner) {
  *runner = allocate(1, sizeof **runner);
  **runner = (struct runner){.channels = {-1, -1, -1}, .is_sandboxed = options->sandbox};
  struct stack_limit stack = stack_limit_for(options->memory_limit);
  int errnum = plan_files(*runner, options);
  if (!errnum && options->warn) give_warnings(*runner, stack, options->warn);
  if (!errnum) errnum = start_supervisor(*runner, options, stack);
  if (!errnum) return 0;
  runner_free(*runner);
  *runner = NULL;
  return errnum;
}

static int send_request(const struct runner *runner, struct supervisor_request request) {
  return send(runner->channels[SUPERVISOR], &request, sizeof request, MSG_NOSIGNAL) < 0 ? errno : 0;
}

void runner_free(struct runner *runner) {
  if (!runner) return;
  if (runner->supervisor > 0) {
    send_request(runner, (struct supervisor_request){.what = REQUEST_QUIT});
    waitpid(runner->supervisor, NULL, 0);
  }
  close_channels(runner->channels);
  scratch_free(runner->scratch);
  free(runner);
}

// To write over the last input is far cheaper than to make a file, and a fork server can keep it
// open. A program that is not trusted could leave a mark on the file for its next run.
static bool can_reuse_input(const struct runner *runner) {
  struct stat now;
  return runner->has_input && !runner->is_sandboxed && lstat(runner->input_path.text, &now) == 0 &&
         is_same_file(&now, &runner->input) && now.st_mode == runner->input.st_mode &&
         now.st_nlink == 1;
}

static int write_input(struct runner *runner, const struct text *input) {
  const char *path = runner->input_path.text;
  if (runner->has_input) return file_overwrite(path, input);
  int errnum = file_create(path, input);
  // A program that runs as another user may still open /dev/stdin.
  if (!errnum && runner->is_sandboxed) chmod(path, 0444);
  runner->has_input = !errnum && lstat(path, &runner->input) == 0;
  return errnum;
}

// A program can reach the folder above its own, and may have removed it or made it unusable.
static int restore_home(struct runner *runner) {
  const char *home = runner->home.text;
  struct stat found;
  if (lstat(home, &found) != 0 || !S_ISDIR(found.st_mode) || (found.st_mode & S_IRWXU) != S_IRWXU) {
    runner->has_input = false;
    remove_tree(home);
    return mkdir(home, S_IRWXU) == 0 ? 0 : errno;
  }
  runner->has_input = can_reuse_input(runner);
  SCOPED_DIR *folder = opendir(home);
  if (!folder) return errno;
  for (const char *name; (name = folder_next(folder));)
    if (strcmp(name, SCRATCH_NAME) != 0 && !(runner->has_input && strcmp(name, INPUT_NAME) == 0))
      remove_tree_at(dirfd(folder), name);
  return 0;
}

// Undoes whatever a program has done.
static int restore_files(struct runner *runner, struct text *files_made) {
  int errnum = restore_home(runner);
  if (!errnum && runner->scratch) errnum = scratch_restore(runner->scratch, files_made);
  runner->are_files_ready = !errnum;
  return errnum;
}

// A program that could not write a file is not to blame for the result. A compiler removes its
// files when it fails, so its message about a full disk is believed if little room is left.
static bool has_met_full_disk(const struct runner *runner, const struct run *run) {
  const struct text *output = &run->output;
  if (run->errors.size && strstr(run->errors.bytes, strerror(ENOSPC)))
    return folder_lacks_room(runner->home.text, UINT64_C(64) * MIB);
  bool is_cut_short = !output->size || output->bytes[output->size - 1] != '\n';
  return (is_cut_short || !is_clean_exit(&run->exit_info)) &&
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
static bool collect_errors(const struct runner *runner, struct run *run) {
  char bytes[CHUNK];
  ssize_t got = read(runner->channels[ERRORS], bytes, sizeof bytes);
  if (got <= 0) return false;
  text_add(&run->errors, bytes, (size_t)got);
  drop_middle(&run->errors);
  return true;
}

// Leaves the file empty for the next run, which shares this descriptor's offset.
static int collect_output(const struct runner *runner, size_t limit, struct run *run) {
  int file = runner->channels[OUTPUT];
  off_t size = lseek(file, 0, SEEK_END);
  if (size < 0) return errno;
  run->over_output = (uint64_t)size > limit;
  size_t wanted = run->over_output ? limit : (size_t)size;
  char *room = text_room(&run->output, wanted);
  ssize_t got = pread(file, room, wanted, 0);
  text_end(&run->output, room + MAX(got, 0));
  return got < 0 || ftruncate(file, 0) != 0 || lseek(file, 0, SEEK_SET) != 0 ? errno : 0;
}

static bool is_cancelled(struct run_limits limits) {
  return interrupted() || (limits.cancelled && *limits.cancelled);
}

static int await_exit(const struct runner *runner, struct run_limits limits, struct run *run) {
  struct pollfd ready[] = {{.fd = runner->channels[SUPERVISOR], .events = POLLIN},
                           {.fd = runner->channels[ERRORS], .events = POLLIN}};
  bool cancelled = false;
  while (!ready[0].revents) {
    poll(ready, COUNT_OF(ready), POLL_MILLISECONDS);
    if (ready[1].revents) collect_errors(runner, run);
    if (!cancelled && (cancelled = is_cancelled(limits)))
      send_request(runner, (struct supervisor_request){.what = REQUEST_STOP});
  }
  struct supervisor_reply reply;
  if (recv(ready[0].fd, &reply, sizeof reply, MSG_WAITALL) != sizeof reply) return ECHILD;
  run->exit_info = reply.exit_info;
  if (*reply.files_made) text_add_string(&run->files_made, reply.files_made);
  while (collect_errors(runner, run)) continue;
  int errnum = collect_output(runner, limits.output_bytes, run);
  if (cancelled) return ECANCELED;
  // A fork server that was stopped for its output gives no reply.
  return errnum || run->over_output ? errnum : run->exit_info.start_errno;
}

static int run_as(enum request_kind kind, struct runner *runner, const struct text *input,
                  struct run_limits limits, struct run *run) {
  if (is_cancelled(limits)) return ECANCELED;
  run->over_output = false;
  text_clear(&run->output);
  text_clear(&run->errors);
  if (!runner->are_files_ready) TRY(restore_files(runner, &run->files_made));
  text_clear(&run->files_made);
  runner->are_files_ready = false;
  TRY(write_input(runner, input));
  TRY(send_request(runner, (struct supervisor_request){kind, limits.seconds, limits.output_bytes}));
  TRY(await_exit(runner, limits, run));
  if (!runner->is_sandboxed && has_met_full_disk(runner, run)) return ENOSPC;
  return restore_files(runner, &run->files_made);
}

int runner_run(struct runner *runner, const struct text *input, struct run_limits limits,
               struct run *run) {
  return run_as(REQUEST_RUN, runner, input, limits, run);
}

int runner_run_forked(struct runner *runner, const struct text *input, struct run_limits limits,
                      struct run *run) {
  return run_as(REQUEST_FORK, runner, input, limits, run);
}

int runner_run_once(const struct runner_options *options, const struct text *input,
                    struct run_limits limits, struct run *run) {
  struct runner *runner;
  int errnum = runner_new(options, &runner);
  if (!errnum) errnum = runner_run(runner, input, limits, run);
  runner_free(runner);
  return errnum;
}

void run_free(struct run *run) {
  text_free(&run->output);
  text_free(&run->errors);
  text_free(&run->files_made);
}
