#define _DEFAULT_SOURCE // wait4, NSIG
#include "os/keeper.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/select.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#include "os/clock.h"
#include "os/descendants.h"
#include "os/file.h"
#include "os/folder.h"

enum { OWNER = STDIN_FILENO, TICK_NANOSECONDS = 10 * 1000 * 1000, MAX_DESCRIPTORS = 4096 };

static void reset_signals(void) {
  sigset_t none;
  sigemptyset(&none);
  for (int number = 1; number < NSIG; number++) signal(number, SIG_DFL);
  sigprocmask(SIG_SETMASK, &none, NULL);
}

// Returns only if it fails.
static void become_program(const struct keeper_job *job) {
  setpgid(0, 0);
#ifdef __linux__
  prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
  reset_signals();
  setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
  stack_limit_apply(job->stack);
  fcntl(STDOUT_FILENO, F_SETFL, 0); // the last run may have left them non-blocking
  fcntl(STDERR_FILENO, F_SETFL, 0);
  int input = open(job->input, O_RDONLY | O_CLOEXEC);
  if (input < 0 || dup2(input, STDIN_FILENO) < 0) return;
  if (job->folder && chdir(job->folder) != 0) return;
  execvp(job->command[0], job->command);
}

// Returns an errno. A child that fails sends its own through a pipe, which a good exec closes.
static int start(const struct keeper_job *job, pid_t *program) {
  int ends[2], cause = 0;
  if (pipe(ends) != 0) return errno;
  fcntl(ends[1], F_SETFD, FD_CLOEXEC);
  *program = fork();
  if (*program == 0) {
    close(ends[0]);
    become_program(job);
    cause = errno;
    write_all(ends[1], &cause, sizeof cause);
    _exit(127);
  }
  if (*program < 0) cause = errno;
  close(ends[1]);
  if (read(ends[0], &cause, sizeof cause) > 0) waitpid(*program, NULL, 0);
  close(ends[0]);
  return cause;
}

// It stays unreaped, so that its id still names its process group.
static bool has_ended(pid_t program) {
  siginfo_t info = {0};
  return waitid(P_PID, (id_t)program, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid;
}

// Sleeps for a tick, or until a child ends. True if the owner has spoken or is gone.
static bool await_owner(void) {
  fd_set owner;
  sigset_t none;
  FD_ZERO(&owner);
  FD_SET(OWNER, &owner);
  sigemptyset(&none);
  return pselect(OWNER + 1, &owner, NULL, NULL, &(struct timespec){0, TICK_NANOSECONDS}, &none) > 0;
}

// The exact figure is slow to get. It is asked for only if it could be a new peak, and for about a
// tenth of the time; `next_exact` says when it is due again.
static uint64_t new_peak(struct usage usage, uint64_t peak, double *next_exact) {
  peak = MAX(peak, usage.least_bytes);
  double before = clock_seconds();
  if (usage.most_bytes <= peak || before < *next_exact) return peak;
  clock_t spent = clock();
  uint64_t bytes = descendants_proportional_bytes();
  if (bytes > peak) { // a process that forks or ends during one count makes it too high
    uint64_t again = descendants_proportional_bytes();
    bytes = MIN(bytes, again);
  }
  *next_exact = before + 10 * (double)(clock() - spent) / CLOCKS_PER_SEC;
  return MAX(peak, bytes);
}

// Until the program ends, breaks a limit or is called off. Returns how long it was seen asleep.
static double watch(const struct keeper_job *job, pid_t program, double limit, double started,
                    struct ending *ending) {
  double asleep = 0, next_exact = 0;
  for (double last = started; !await_owner() && !has_ended(program);) {
    struct usage usage = descendants_usage();
    double now = clock_seconds();
    if (!usage.is_runnable) asleep += MIN(now - last, 2e-9 * TICK_NANOSECONDS);
    last = now;
    ending->seconds = MIN(now - started, usage.processor_seconds + asleep);
    ending->peak_bytes = new_peak(usage, ending->peak_bytes, &next_exact);
    if (job->stack.is_deferred && usage.least_bytes > USUAL_STACK_BYTES)
      descendants_limit_stacks(USUAL_STACK_BYTES, job->stack.bytes);
    if (ending->seconds > limit || (job->memory_limit && ending->peak_bytes > job->memory_limit))
      break;
  }
  return asleep;
}

static double seconds_of(struct timeval time) {
  return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

static struct ending run(const struct keeper_job *job, double limit) {
  pid_t program = 0;
  struct ending ending = {.start_errno = start(job, &program)};
  if (ending.start_errno) return ending;
  double started = clock_seconds(), asleep = watch(job, program, limit, started, &ending);
  double elapsed = clock_seconds() - started;

  int status = 0;
  struct rusage used = {0};
  kill(-program, SIGKILL);
  kill(program, SIGKILL); // it may have left its group
  wait4(program, &status, 0, &used);
  descendants_kill();

  double charged = seconds_of(used.ru_utime) + seconds_of(used.ru_stime) + asleep;
  ending.seconds = MAX(ending.seconds, MIN(elapsed, charged));
  ending.peak_bytes = MAX(ending.peak_bytes, (uint64_t)used.ru_maxrss * 1024);
  ending.over_time = ending.seconds > limit;
  ending.over_memory = job->memory_limit && ending.peak_bytes > job->memory_limit;
  ending.exit_status = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
  ending.signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
  return ending;
}

static void wake(int number) { (void)number; }

// The keeper never calls exec, and would else hold the owner's locks and half-written files open.
static void close_owners_files(void) {
  for (int descriptor = STDERR_FILENO + 1; descriptor < MAX_DESCRIPTORS; descriptor++)
    if (fcntl(descriptor, F_GETFD) == FD_CLOEXEC) close(descriptor);
}

_Noreturn void keeper_serve(const struct keeper_job *job) {
  close_owners_files();
  setsid(); // out of reach of what is sent to the owner's group
  descendants_adopt();
  sigset_t child;
  sigemptyset(&child);
  sigaddset(&child, SIGCHLD);
  sigprocmask(SIG_BLOCK, &child, NULL);
  sigaction(SIGCHLD, &(struct sigaction){.sa_handler = wake}, NULL);
  signal(SIGINT, SIG_IGN);
  signal(SIGTERM, SIG_IGN);
  signal(SIGHUP, SIG_IGN);
  signal(SIGPIPE, SIG_IGN);

  for (struct keeper_order order; recv(OWNER, &order, sizeof order, MSG_WAITALL) == sizeof order;) {
    if (order.what == KEEPER_QUIT) _exit(0);
    if (order.what != KEEPER_RUN) continue;
    struct ending ending = run(job, order.seconds);
    write_all(OWNER, &ending, sizeof ending);
  }
  remove_tree(job->workspace);
  _exit(0);
}
