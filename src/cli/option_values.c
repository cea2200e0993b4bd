#define _GNU_SOURCE // sched_getaffinity
#include "cli/option_values.h"

#include <sched.h>
#include <stdlib.h>
#include <unistd.h>

#include "cli/output.h"
#include "loader/catalogue.h"
#include "loader/puzzle_file.h"
#include "os/cgroup.h"
#include "os/folder.h"

const char *scan_number(const char *text, uint64_t most, uint64_t *number) {
  const char *end = text;
  for (*number = 0; *end >= '0' && *end <= '9'; end++) {
    uint64_t digit = (uint64_t)(*end - '0');
    if (digit > most || *number > (most - digit) / 10) return NULL;
    *number = *number * 10 + digit;
  }
  return end > text ? end : NULL;
}

bool read_whole_number(const char *text, uint64_t least, uint64_t most, uint64_t *number) {
  uint64_t value;
  const char *end = scan_number(text, most, &value);
  if (!end || *end || value < least) return false;
  *number = value;
  return true;
}

const char *parse_string(const char *text, void *field) {
  *(const char **)field = text;
  return NULL;
}

const char *parse_folder(const char *text, void *field) {
  return *text ? parse_string(text, field) : "the name of a folder";
}

const char *parse_count(const char *text, void *field) {
  return read_whole_number(text, 1, INT64_MAX, field) ? NULL : "a whole number from 1 to 2^63 - 1";
}

const char *parse_jobs(const char *text, void *field) {
  uint64_t jobs;
  if (!read_whole_number(text, 1, MAX_JOBS, &jobs)) return "a whole number from 1 to 256";
  *(int *)field = (int)jobs;
  return NULL;
}

const char *parse_seconds(const char *text, void *field) {
  char *end;
  double seconds = strtod(text, &end);
  if (text[strspn(text, "0123456789.")] || *end || seconds <= 0 || seconds > 1e9)
    return "a number of seconds above 0, such as 2 or 0.5";
  *(double *)field = seconds;
  return NULL;
}

// A fault in the file is not bad usage, and has a message and a status of its own. No command has
// begun any work at this point, so it can simply end.
static const struct puzzle *load_or_exit(const char *path) {
  const struct puzzle *puzzle;
  SCOPED(text) messages = {0};
  struct rollmaze_error error = {0};
  enum status status = puzzle_file_load(path, &puzzle, &messages, &error);
  print_compiler_messages(&messages);
  if (status) exit(print_failure(&error, error.place.line ? path : NULL));
  return puzzle;
}

const char *parse_puzzle(const char *text, void *field) {
  const struct puzzle *puzzle =
      has_extension_in(text, ".c ") ? load_or_exit(text) : puzzle_named(text);
  if (puzzle) {
    *(const struct puzzle **)field = puzzle;
    return NULL;
  }
  static struct text names;
  text_clear(&names);
  for (int i = 0; i < BUILTIN_COUNT; i++)
    text_printf(&names, "%s%s", i ? ", " : "", builtin_descriptions[i]->name);
  text_add_string(&names, " or a .c file");
  return names.bytes;
}

int default_jobs(void) {
  long count = sysconf(_SC_NPROCESSORS_ONLN);
  cpu_set_t allowed; // a scheduler or a container may grant fewer than the machine has
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) count = CPU_COUNT(&allowed);
  int quota = cgroup_processors("/proc/self");
  return (int)MAX(1, MIN(MIN(count, quota), MAX_JOBS));
}
