// Ctrl-C, SIGTERM and SIGHUP as a request to stop, so that work can be put away first.
#pragma once

#include <stdbool.h>

void interrupts_catch(void);
bool interrupted(void);

// If a signal was caught, dies of it now, which is what shells and schedulers look for.
void interrupts_deliver(void);
