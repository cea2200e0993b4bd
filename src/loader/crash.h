// Turns a crash in a loaded puzzle's code into a message that names its line, and exit status 2.
// The puzzle runs inside rollmaze, on any thread, so this is done by signal handlers.
#pragma once

// `address` is any in the puzzle's shared object, `object` is that file, open for good, and
// `source` is the name for messages. A crash anywhere else is left to kill the process as usual.
void crashes_explain(const void *address, int object, const char *source);

// Until it is called again with 0, running for this long counts as a crash too.
void crashes_limit_time(int seconds);
