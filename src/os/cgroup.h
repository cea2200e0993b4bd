// The processor quota that Linux's control groups put on a process, as containers do.
#pragma once

// The quota in processors, rounded up, or INT_MAX if there is none. It is the least of those of the
// process's group and the groups above it, in version 1 or 2. `process` is its folder in /proc.
int cgroup_processors(const char *process);
