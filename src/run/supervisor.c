#define _DEFAULT_SOURCE // wait4, NSIG
#include "run/supervisor.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/select.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "os/clock.h"
#include "os/descendants.h"
#include "os/file.h"
#include "os/folder.h"

extern char **environ;

enum { OWNER = STDIN_FILENO, TICK_NANOSECONDS = 10 * 1000 * 1000, MAX_DESCRIPTORS = 4096 };

static void reset_signals(void) {
  sigset_t none;
  sigemptyset(&none);
  for (int number = 1; number < NSIG; number++) signal(number, SIG_DFL);
  sigprocmask(SIG_SETMASK, &none, NULL);
}

// The last run may have changed their flags.
static void reset_outputs(void) {
  fcntl(STDOUT_FILENO, F_SETFL, 0);
  fcntl(STDERR_FILENO, F_SETFL, 0);
}

// Returns only if it fails.
static void become_program(const struct supervisor_job *job) {
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  reset_signals();
  setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
  stack_limit_apply(job->stack);
  reset_outputs();
  int input = open(job->input, O_RDONLY | O_CLOEXEC);
  if (input < 0 || dup2(input, STDIN_FILENO) < 0) return;
  if (job->light_sandbox && !light_sandbox_confine(job->light_sandbox)) return;
  if (job->folder && chdir(job->folder) != 0) return;
  if (job->sandbox && !sandbox_confine(job->sandbox)) return;
  if (job->server->is_open)
    fork_server_exec(job->server, job->hook);
  else
    execvp(job->command[0], job->command);
}

// Returns an errno. A child that fails sends its own through a pipe, which a good exec closes.
static int start_program(const struct supervisor_job *job, pid_t *program) {
  int ends[2], errnum = 0;
  if (pipe(ends) != 0) return errno;
  fcntl(ends[1], F_SETFD, FD_CLOEXEC);
  *program = fork();
  if (*program == 0) {
    close(ends[0]);
    become_program(job);
    errnum = errno;
    write_all(ends[1], &errnum, sizeof errnum);
    _exit(127);
  }
  if (*program < 0) errnum = errno;
  close(ends[1]);
  if (read(ends[0], &errnum, sizeof errnum) > 0) waitpid(*program, NULL, 0);
  close(ends[0]);
  return errnum;
}

// It stays unreaped, so that its id still names its process group.
static bool has_ended(pid_t program) {
  siginfo_t info = {0};
  return waitid(P_PID, (id_t)program, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid;
}

// Sleeps for a tick, or until a child ends. Returns true if the owner has sent a request or is
// gone, or if the fork server has replied.
static bool await_message(const struct fork_server *server) {
  int last = server->is_open ? server->socket[NEAR] : OWNER;
  fd_set senders;
  sigset_t none;
  FD_ZERO(&senders);
  FD_SET(OWNER, &senders);
  FD_SET(last, &senders);
  sigemptyset(&none);
  struct timespec tick = {0, TICK_NANOSECONDS};
  return pselect(last + 1, &senders, NULL, NULL, &tick, &none) > 0;
}

// The exact figure is slow to get. It is asked for only if it could break the limit or be well
// above the peak, and for about a tenth of the time; `next_exact` says when it is due again.
static uint64_t new_peak(struct resource_usage usage, uint64_t peak, uint64_t limit,
                         double *next_exact) {
  peak = MAX(peak, usage.least_bytes);
  uint64_t negligible = MIN(peak + peak / 8, limit ? limit : UINT64_MAX);
  double before = clock_seconds();
  if (usage.most_bytes <= negligible || before < *next_exact) return peak;
  clock_t spent = clock();
  uint64_t bytes = descendants_proportional_bytes();
  if (bytes > peak) { // a process that forks or ends during one count makes it too high
    uint64_t again = descendants_proportional_bytes();
    bytes = MIN(bytes, again);
  }
  *next_exact = before + 10 * (double)(clock() - spent) / CLOCKS_PER_SEC;
  return MAX(peak, bytes);
}

// A program can hide the time of its children, by having the kernel discard them as they end. So
// one that is not trusted is also held to the clock, with room for a very busy machine.
static bool breaks_sandbox_limit(const struct supervisor_job *job, int processes, double elapsed,
                                 struct exit_info *exit_info) {
  static const double CLOCK_FACTOR = 20, SPARE_SECONDS = 10;
  const int most_processes = job->sandbox->most_processes;
  if (elapsed > job->time_limit * CLOCK_FACTOR + SPARE_SECONDS) exit_info->seconds = elapsed;
  if (processes > most_processes) exit_info->over_processes = most_processes;
  return exit_info->over_processes || exit_info->seconds > job->time_limit;
}

// Returns true if the time or the memory is over its limit.
static bool note_broken_limits(const struct supervisor_job *job, struct exit_info *exit_info) {
  exit_info->over_time = exit_info->seconds > job->time_limit;
  exit_info->over_memory = job->memory_limit && exit_info->peak_bytes > job->memory_limit;
  return exit_info->over_time || exit_info->over_memory;
}

static bool has_printed_too_much(const struct supervisor_job *job) {
  struct stat output;
  return fstat(STDOUT_FILENO, &output) == 0 && (uint64_t)output.st_size > job->output_limit;
}

// Waits until the program exits, breaks a limit or is cancelled. Returns how long it was seen
// asleep.
static double enforce_limits(const struct supervisor_job *job, pid_t program, double started,
                             struct exit_info *exit_info) {
  double asleep = 0, next_exact = 0;
  for (double last = started; !await_message(job->server) && !has_ended(program);) {
    struct resource_usage usage = descendants_usage();
    usage.processor_seconds -= job->server->processor_seconds;
    double now = clock_seconds();
    if (!usage.is_runnable) asleep += MIN(now - last, 2e-9 * (double)TICK_NANOSECONDS);
    last = now;
    exit_info->seconds = MIN(now - started, usage.processor_seconds + asleep);
    if (job->sandbox && breaks_sandbox_limit(job, usage.processes, now - started, exit_info)) break;
    exit_info->peak_bytes = new_peak(usage, exit_info->peak_bytes, job->memory_limit, &next_exact);
    if (job->stack.is_deferred && usage.least_bytes > USUAL_STACK_BYTES)
      descendants_limit_stacks(USUAL_STACK_BYTES, job->stack.bytes);
    if (note_broken_limits(job, exit_info) || has_printed_too_much(job)) break;
  }
  return asleep;
}

static double seconds_of(struct timeval time) {
  return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

// Adds what is known only once the program has ended to what was seen while it ran.
static void settle(const struct supervisor_job *job, int status, double seconds, uint64_t peak_kib,
                   struct exit_info *exit_info) {
  exit_info->seconds = MAX(exit_info->seconds, seconds);
  exit_info->peak_bytes = MAX(exit_info->peak_bytes, peak_kib * 1024);
  note_broken_limits(job, exit_info);
  exit_info->exit_status = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
  exit_info->signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
}

static struct exit_info run_once(const struct supervisor_job *job) {
  fork_server_stop(job->server);
  pid_t program = 0;
  struct exit_info exit_info = {.start_errno = start_program(job, &program)};
  if (exit_info.start_errno) return exit_info;
  double started = clock_seconds(), asleep = enforce_limits(job, program, started, &exit_info);
  double elapsed = clock_seconds() - started;

  int status = 0;
  struct rusage used = {0};
  kill(-program, SIGKILL);
  kill(program, SIGKILL); // it may have left its group
  if (job->sandbox) sandbox_kill_all();
  wait4(program, &status, 0, &used);
  descendants_kill();

  double charged = seconds_of(used.ru_utime) + seconds_of(used.ru_stime) + asleep;
  settle(job, status, MIN(elapsed, charged), (uint64_t)used.ru_maxrss, &exit_info);
  return exit_info;
}

// The last run may have made the owner replace the input or the folder, which takes a new server.
static bool prepare_server(const struct supervisor_job *job) {
  struct fork_server *server = job->server;
  reset_outputs();
  if (fork_server_has_files(server, job->input, job->folder)) return true;
  fork_server_stop(server);
  pid_t process = 0;
  if (fork_server_open(server, job->input, job->folder) || start_program(job, &process))
    return false;
  server->process = process;
  return true;
}

// A copy that must be stopped, or that leaves processes behind, takes its server with it.
static struct exit_info run_forked(const struct supervisor_job *job) {
  struct fork_server *server = job->server;
  if (!prepare_server(job)) return (struct exit_info){.start_errno = ENOTSUP};
  struct exit_info exit_info = {0};
  double started = clock_seconds();
  fork_server_ask(server);
  double asleep = enforce_limits(job, server->process, started, &exit_info);
  double elapsed = clock_seconds() - started;

  struct fork_reply reply;
  if (!fork_server_hear(server, &reply)) {
    settle(job, SIGKILL, 0, 0, &exit_info);
    if (!exit_info.over_time && !exit_info.over_memory) exit_info.start_errno = ENOTSUP;
    fork_server_stop(server);
    return exit_info;
  }
  double total = (double)reply.microseconds / 1e6;
  double charged = total - server->processor_seconds + asleep;
  server->processor_seconds = total;
  settle(job, (int)reply.status, MIN(elapsed, charged), (uint64_t)reply.peak_kib, &exit_info);
  if (reply.has_leftovers) fork_server_stop(server);
  return exit_info;
}

static void wake(int number) { (void)number; }

// The supervisor never calls exec, so it would otherwise keep the owner's locks and files open.
static void close_owners_files(void) {
  for (int descriptor = STDERR_FILENO + 1; descriptor < MAX_DESCRIPTORS; descriptor++)
    if (fcntl(descriptor, F_GETFD) == FD_CLOEXEC) close(descriptor);
}

static void set_up_signals(void) {
  sigset_t child;
  sigemptyset(&child);
  sigaddset(&child, SIGCHLD);
  sigprocmask(SIG_BLOCK, &child, NULL);
  sigaction(SIGCHLD, &(struct sigaction){.sa_handler = wake}, NULL);
  signal(SIGINT, SIG_IGN);
  signal(SIGTERM, SIG_IGN);
  signal(SIGHUP, SIG_IGN);
  signal(SIGPIPE, SIG_IGN);
}

_Noreturn void supervise(struct supervisor_job job) {
  close_owners_files();
  setsid(); // out of reach of what is sent to the owner's group, and of its terminal
  set_up_signals();
  struct sandbox sandbox;
  bool can_run = !job.plan || sandbox_enter(job.plan, job.is_build, job.workspace, &sandbox);
  if (job.plan) job.sandbox = &sandbox;
  struct light_sandbox light_sandbox;
  if (job.writable) {
    can_run = light_sandbox_prepare(&light_sandbox, job.writable);
    job.light_sandbox = &light_sandbox;
  }
  if (job.environment) environ = job.environment;
  struct fork_server server = {0};
  job.server = &server;
  descendants_adopt();

  struct supervisor_request request = {0};
  while (recv(OWNER, &request, sizeof request, MSG_WAITALL) == sizeof request &&
         request.what != REQUEST_QUIT) {
    if (request.what == REQUEST_STOP) continue;
    job.time_limit = request.seconds;
    job.output_limit = request.output_bytes;
    struct supervisor_reply reply = {.exit_info.start_errno = EPERM};
    if (can_run) reply.exit_info = (request.what == REQUEST_FORK ? run_forked : run_once)(&job);
    if (can_run && job.plan) sandbox_clean(reply.files_made);
    write_all(OWNER, &reply, sizeof reply);
  }
  fork_server_stop(&server);
  if (request.what == REQUEST_QUIT) _exit(0);
  if (!job.plan || !can_run) remove_tree(job.workspace);
  _exit(1);
}
