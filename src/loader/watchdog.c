// A timer's signal comes to whichever thread is running. It counts processor time, so a busy
// machine breaks no limit, and it costs a search nothing between its ticks.
#define _GNU_SOURCE // REG_RIP
#include "loader/watchdog.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/time.h>
#include <unistd.h>

#include "format/writer.h"
#include "loader/crash.h"
#include "os/clock.h"
#include "os/file.h"

// A call gets more time on a large board, since .prepare may go over it many times. Once a thread
// has abandoned one, the error is on its way, and further calls are not waited for as long. Only a
// search that passes over faults, such as that for a mistake, comes to MOST_ABANDONED.
static const double FIRST_SECONDS = 3, LATER_SECONDS = 0.25, SECONDS_PER_SQUARE = 1e-6;
enum { TICK_MICROSECONDS = 50000, MOST_ABANDONED = 8 };

static _Thread_local struct {
  struct watch watch;
  bool has_timer;
  volatile int area;
  int abandoned;
  double call_started;
} thread;

static volatile int example_seconds;
static volatile double examples_started;

static double thread_seconds(void) { return seconds_on(CLOCK_THREAD_CPUTIME_ID); }

static const void *interrupted_code(const ucontext_t *context) {
  // NOLINTBEGIN(performance-no-int-to-ptr): the register holds an address
#if defined __x86_64__
  return (const void *)context->uc_mcontext.gregs[REG_RIP];
#elif defined __aarch64__
  return (const void *)context->uc_mcontext.pc;
#else
  return (void)context, NULL;
#endif
  // NOLINTEND(performance-no-int-to-ptr)
}

// A generated case may have no name that the user could look up, so the first is printed.
static void show_case(const struct rollmaze_case *c) {
  enum { MOST_BYTES = 4000 };
  static atomic_flag is_shown = ATOMIC_FLAG_INIT;
  if (!c || atomic_flag_test_and_set(&is_shown)) return;
  SCOPED(text) text = {0};
  file_write(c, &text);
  if (text.size > MOST_BYTES) {
    text_end(&text, text.bytes + MOST_BYTES);
    text_add_string(&text, "...\n");
  }
  crash_note("this rule does not return, on this case:");
  write_all(STDERR_FILENO, text.bytes, text.size);
}

// Only the puzzle's own code can be left safely, as it holds no lock. That it is running also shows
// that the latest call has not returned.
static void check_call(double now, const ucontext_t *context) {
  double limit =
      (thread.abandoned ? LATER_SECONDS : FIRST_SECONDS) + thread.area * SECONDS_PER_SQUARE;
  if (thread.watch.is_new) {
    thread.watch.is_new = false;
    thread.call_started = now;
  } else if (thread.watch.abandon && now - thread.call_started > limit &&
             is_in_puzzle(interrupted_code(context))) {
    show_case(thread.watch.c);
    if (++thread.abandoned > MOST_ABANDONED)
      crash_report("a rule never returns; is there a loop without end?");
    thread.watch.abandon(thread.watch.call);
  }
}

static void tick(int number, siginfo_t *info, void *context) {
  (void)number, (void)info;
  int errnum = errno;
  double now = thread_seconds();
  if (!example_seconds) {
    check_call(now, context);
  } else if (now - examples_started > example_seconds) {
    char what[80];
    snprintf(what, sizeof what, "the examples took more than %d s; is there a loop without end?",
             example_seconds);
    crash_report(what);
  }
  errno = errnum;
}

// A forked process has no timer. Most must not get one, since it would outlast exec.
static void forget_timer(void) { thread.has_timer = false; }

// The handler may leave by longjmp, which would not unblock its signal.
static void install_handler(void) {
  sigaction(
      SIGVTALRM,
      &(struct sigaction){.sa_sigaction = tick, .sa_flags = SA_SIGINFO | SA_RESTART | SA_NODEFER},
      NULL);
  pthread_atfork(NULL, NULL, forget_timer);
}

static void start_timer(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, install_handler);
  struct timeval period = {.tv_usec = TICK_MICROSECONDS};
  setitimer(ITIMER_VIRTUAL, &(struct itimerval){period, period}, NULL);
  thread.has_timer = true;
}

struct watch *watchdog_watch(int area) {
  if (!thread.has_timer) start_timer();
  thread.area = MAX(thread.area, area); // several cases may be open at once
  return &thread.watch;
}

void watchdog_limit_examples(int seconds) {
  examples_started = thread_seconds();
  example_seconds = seconds;
  if (!thread.has_timer) start_timer();
}
