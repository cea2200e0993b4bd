#include "os/mentions.h"

#include <stdio.h>

#include "os/file.h"
#include "os/folder.h"

#define SEPARATORS " \t\n=:,;@'\"<>|&()"

enum { HEAD_BYTES = 1 << 16 };

bool mentions_name(char *const *command, const char *name) {
  static const char breaks[] = SEPARATORS "/"; // strchr finds the NUL too
  for (; *command; command++)
    for (const char *at = *command; (at = strstr(at, name)); at++)
      if ((at == *command || strchr(breaks, at[-1])) && strchr(breaks, at[strlen(name)]))
        return true;
  return false;
}

static int count_of(const char *part, const char *text) {
  int count = 0;
  for (const char *at = text; (at = strstr(at, part)); at += strlen(part)) count++;
  return count;
}

// Only a ".." that is a whole step of a path counts, and not one in "1..9" or "...".
static int steps_up(const char *line) {
  static const char around[] = "/'\"";
  int steps = 0;
  for (const char *at = line; (at = strstr(at, "..")); at += 2)
    steps += at > line && strchr(around, at[-1]) && strchr("/'\" ;)", at[2]);
  return steps;
}

// The most in any line of a script, or in any $ORIGIN path of a binary, near the file's start.
static int steps_up_in_file(const char *path) {
  char head[HEAD_BYTES + 1];
  FILE *file = fopen(path, "re");
  if (!file) return 0;
  size_t size = fread(head, 1, HEAD_BYTES, file);
  fclose(file);
  bool is_binary = memchr(head, '\0', size) != NULL;
  head[size] = '\0';
  int most = 0;
  for (char *line = head, *end; line < head + size; line = end + 1) {
    *(end = line + strcspn(line, "\n")) = '\0';
    if (!is_binary || strstr(line, "ORIGIN")) most = MAX(most, steps_up(line));
  }
  return most;
}

static int levels_up_from(const char *word) {
  int most = 0;
  for (const char *at = word; *(at += strspn(at, SEPARATORS)); at += strcspn(at, SEPARATORS)) {
    struct path path;
    if (*at == '/' || path_format(&path, "%.*s", (int)strcspn(at, SEPARATORS), at)) continue;
    if (!is_code(path.text)) continue;
    int depth = count_of("/", path.text) - count_of("./", path.text);
    int levels = steps_up_in_file(path.text) - depth;
    most = MAX(most, levels);
  }
  return count_of("..", word) + most;
}

int mentioned_levels_up(char *const *command) {
  int most = 0;
  for (; *command; command++) {
    int levels = levels_up_from(*command);
    most = MAX(most, levels);
  }
  return most;
}
