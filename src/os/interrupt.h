// Ctrl-C, SIGTERM and SIGHUP as a request to stop, so that work can be put away first.
//
// Work that never asks, such as a search of a huge board, is not waited for. Half a second after
// the signal, a thread kills all descendants, removes the temporary folders and delivers the
// signal.
#pragma once

#include <stdbool.h>

// Call it once.
void interrupts_catch(void);
bool interrupted(void);

// Between these two the process is not ended, so that no file is left in part. They may be nested.
void interrupts_hold(void);
void interrupts_release(void);

// If a signal was caught, dies of it now, which is what shells and schedulers look for.
void interrupts_deliver(void);
