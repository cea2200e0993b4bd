#include "cli/progress_bar.h"

#include <stdio.h>
#include <unistd.h>

#include "cli/output.h"
#include "os/clock.h"

enum { BAR_WIDTH = 24 };

#define ERASE_LINE "\r\033[K"

void bar_show(struct progress_bar *bar, double share, const char *format, ...) {
  if (clock_seconds() < bar->next_refresh) return;
  bar->next_refresh = clock_seconds() + 0.1;
  if (!(bar->is_shown = is_capable_terminal(STDERR_FILENO))) return;

  char filling[BAR_WIDTH + 1] = "", words[128];
  for (int i = 0; i < BAR_WIDTH; i++) filling[i] = i + 1 <= share * (double)BAR_WIDTH ? '#' : '.';
  FORMAT_INTO(words, sizeof words, format);
  fprintf(stderr, ERASE_LINE "[%s] %s", filling, words);
}

void bar_clear(struct progress_bar *bar) {
  if (bar->is_shown) fputs(ERASE_LINE, stderr);
  bar->is_shown = false;
}
