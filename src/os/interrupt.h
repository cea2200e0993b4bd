// Turns Ctrl-C, SIGTERM and SIGHUP into a request to stop, so that work can be saved first.
//
// Work that never checks for the request, such as a search of a huge board, is not waited for. Half
// a second after the signal, a thread kills all descendants, removes the temporary folders and
// delivers the signal.
#pragma once

#include <stdbool.h>

// Call it once.
void interrupts_catch(void);
bool interrupted(void);

// Between these two calls the process is not ended, so that no file is left half written. They may
// be nested.
void interrupts_hold(void);
void interrupts_release(void);

// If a signal was caught, dies of it now, which is what shells and schedulers look for.
void interrupts_deliver(void);
