#include "os/cgroup.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "os/folder.h"

enum { MAX_LINE = 3 * PATH_MAX };

static FILE *open_in(const char *folder, const char *name) {
  return fopen(path_in(folder, name).text, "re");
}

// The number that follows `skipped` others in a file. It is 0 for "max", and if there is none.
static long long number_in(const char *folder, const char *name, int skipped) {
  char line[64], *at = line;
  FILE *file = open_in(folder, name);
  if (!file) return 0;
  if (!fgets(line, sizeof line, file)) line[0] = '\0';
  fclose(file);
  long long number = 0;
  for (int i = 0; i <= skipped; i++) number = strtoll(at, &at, 10);
  return number;
}

static int quota_of(const char *group, int version) {
  long long quota = number_in(group, version == 2 ? "cpu.max" : "cpu.cfs_quota_us", 0);
  long long period =
      version == 2 ? number_in(group, "cpu.max", 1) : number_in(group, "cpu.cfs_period_us", 0);
  return quota > 0 && period > 0 ? (int)MIN((quota - 1) / period + 1, INT_MAX) : INT_MAX;
}

static bool lists_cpu(const char *list) {
  for (const char *at = list; (at = strstr(at, "cpu")); at++)
    if ((at == list || at[-1] == ',') && strchr(",\n", at[strlen("cpu")])) return true;
  return false;
}

// Each line is ID:CONTROLLERS:GROUP, and that of version 2 names no controller.
static bool find_group(const char *process, int version, struct path *group) {
  FILE *file = open_in(process, "cgroup");
  if (!file) return false;
  bool found = false;
  for (char line[MAX_LINE]; !found && fgets(line, sizeof line, file);) {
    char *controllers = strchr(line, ':'), *end = controllers ? strchr(++controllers, ':') : NULL;
    if (!end) continue;
    *end++ = '\0';
    found = version == 2 ? !*controllers : lists_cpu(controllers);
    *group = path_format("%.*s", (int)strcspn(end, "\n"), end);
  }
  fclose(file);
  return found;
}

// Takes the next word off a line of mountinfo, where a space in a path is written \040.
static char *next_word(char **line) {
  char *word = *line, *out = word, *in = word;
  for (; *in && *in != ' '; out++) {
    bool is_escape = in[0] == '\\' && strspn(in + 1, "01234567") >= 3;
    *out = (char)(is_escape ? (in[1] - '0') * 64 + (in[2] - '0') * 8 + (in[3] - '0') : *in);
    in += is_escape ? 4 : 1;
  }
  *line = in + (*in != '\0');
  *out = '\0';
  return word;
}

// The line is ID PARENT DEVICE ROOT MOUNT_POINT ... - TYPE SOURCE OPTIONS, as in proc(5).
static int quota_under_mount(const char *process, char *line) {
  char *tail = strstr(line, " - ");
  if (!tail) return INT_MAX;
  tail += strlen(" - ");
  const char *type = next_word(&tail);
  next_word(&tail);
  int version = strcmp(type, "cgroup2") == 0 ? 2 : strcmp(type, "cgroup") == 0 && lists_cpu(tail);
  struct path group;
  if (!version || !find_group(process, version, &group)) return INT_MAX;

  for (int i = 0; i < 3; i++) next_word(&line);
  const char *root = next_word(&line), *mount_point = next_word(&line);
  const char *below = path_below(group.text, root);
  if (!below) return INT_MAX;
  struct path folder = path_format("%s%s", mount_point, below);
  int least = quota_of(folder.text, version);
  for (char *slash; (slash = strrchr(folder.text + strlen(mount_point), '/'));) {
    *slash = '\0';
    int quota = quota_of(folder.text, version);
    least = MIN(least, quota);
  }
  return least;
}

int cgroup_processors(const char *process) {
  int least = INT_MAX;
  FILE *mounts = open_in(process, "mountinfo");
  if (!mounts) return least;
  for (char line[MAX_LINE]; fgets(line, sizeof line, mounts);) {
    int quota = quota_under_mount(process, line);
    least = MIN(least, quota);
  }
  fclose(mounts);
  return least;
}
