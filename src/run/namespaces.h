// Has bubblewrap make the namespaces of a sandbox, for other processes to join.
#pragma once

#include "os/argv.h"

enum {
  USER_NAMESPACE,
  MOUNT_NAMESPACE,
  NETWORK_NAMESPACE,
  IPC_NAMESPACE,
  HOST_NAMESPACE,
  NAMESPACES
};

// `options` are bubblewrap's. The namespaces outlast it, because they are held open. There is a new
// one for users unless this is the machine's root. On failure it prints the reason.
bool namespaces_make(const struct strings *options, int namespaces[NAMESPACES]);

// Prints why a sandbox cannot be used, with the cause in `errnum` unless that is 0. Returns false.
bool print_refusal(const char *reason, int errnum);

// Whether this process is root on the whole machine, and not only in a user namespace.
bool is_machine_root(void);

// Gives up every capability but those of the first 32 that `kept` has bits for.
bool keep_capabilities(uint32_t kept);
