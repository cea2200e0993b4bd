#include "os/interrupt.h"

#include <signal.h>
#include <stdatomic.h>
#include <stddef.h>

static atomic_int caught;

static void note(int number) { caught = number; }

void interrupts_catch(void) {
  struct sigaction action = {.sa_handler = note, .sa_flags = SA_RESTART}, hangup;
  sigaction(SIGINT, &action, NULL);
  sigaction(SIGTERM, &action, NULL);
  sigaction(SIGHUP, NULL, &hangup);
  if (hangup.sa_handler != SIG_IGN) sigaction(SIGHUP, &action, NULL); // ignored under nohup
}

bool interrupted(void) { return caught != 0; }

void interrupts_deliver(void) {
  if (!caught) return;
  signal(caught, SIG_DFL);
  raise(caught);
}
