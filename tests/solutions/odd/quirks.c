// A solver of the monocycle with the quirks that its arguments name, and otherwise right. Those
// that need a case take a board of two rows and at least three columns.
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "../right/ride.h"

enum { MIB = 1 << 20, PAGE = 4096 };

static char **quirks;
static char *volatile held;

static bool has(const char *name) {
  for (char **quirk = quirks; *quirk; quirk++)
    if (strcmp(*quirk, name) == 0) return true;
  return false;
}

static void use_memory(size_t size) {
  char *memory = malloc(size);
  if (!memory) abort();
  held = memset(memory, 1, size);
}

// NOLINTNEXTLINE(misc-no-recursion): that is the quirk
static int descend(int depth) {
  volatile char frame[PAGE];
  frame[0] = 0;
  return depth ? descend(depth - 1) + frame[0] : 0;
}

// Where address space is rationed, rollmaze sets the stack's limit only once it has seen the stack
// grow. On a busy machine endless recursion could use up the memory first, so this waits for it.
static void await_stack_limit(void) {
  descend(16 * MIB / PAGE);
  for (struct rlimit stack;
       getrlimit(RLIMIT_STACK, &stack) == 0 && stack.rlim_cur == RLIM_INFINITY;)
    nanosleep(&(struct timespec){.tv_nsec = 1000L * 1000}, NULL);
}

static void *idle(void *unused) {
  pause();
  return unused;
}

static void start_threads(void) {
  pthread_t thread;
  for (int i = 0; i < 32; i++)
    if (pthread_create(&thread, NULL, idle, NULL) != 0) abort();
}

// Four children have 40 MiB each for a while: the same pages, or else their own.
static void fork_children(bool share) {
  if (share) use_memory((size_t)40 * MIB);
  for (int i = 0; i < 4; i++) {
    if (fork() != 0) continue;
    if (!share) use_memory((size_t)40 * MIB);
    if (!share) pause();
    nanosleep(&(struct timespec){.tv_nsec = 200L * 1000 * 1000}, NULL);
    _exit(0);
  }
  while (wait(NULL) > 0) continue;
}

static bool flip_coin(void) {
  struct timespec now;
  clock_gettime(CLOCK_REALTIME, &now);
  return (now.tv_nsec / 1000 + getpid()) % 2;
}

static void misbehave(void) {
  if (has("crash")) raise(SIGSEGV);
  if (has("sleep")) pause();
  for (volatile bool spins = has("spin"); spins;) continue;
  while (has("gorge")) use_memory(MIB);
  while (has("babble")) puts("on and on and on and on and on and on and on and on and on and on");
}

static int answer(const struct board *board) {
  static bool saw_one_column;
  int time = ride(board);
  if (has("slow")) nanosleep(&(struct timespec){.tv_nsec = 20L * 1000 * 1000}, NULL);
  if (has("stale-hang") && saw_one_column) pause();
  if (board->rows == 2 && board->columns >= 3) {
    misbehave();
    if (has("wrong") || (has("flaky") && flip_coin()) || (has("stale") && saw_one_column)) time = 0;
  }
  saw_one_column |= board->columns == 1;
  return time;
}

int main(int argc, char **argv) {
  (void)argc;
  quirks = argv + 1;
  if (has("deep")) descend(64 * MIB / PAGE);
  if (has("await-stack-limit")) await_stack_limit();
  if (has("bottomless")) descend(-1);
  if (has("threads")) start_threads();
  if (has("share") || has("hoard")) fork_children(has("share"));
  if (has("reserve") && !(held = malloc((size_t)1024 * MIB))) abort();
  if (has("freopen") && !freopen("output.txt", "w", stdout)) abort();
  struct board board;
  for (int number = 1; read_board(&board); number++)
    print_answer(number, answer(&board), has("crlf") ? " \r\n" : "\n");
  if (has("blank-line")) puts("");
  return has("status") ? 7 : 0;
}
