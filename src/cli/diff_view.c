#include "cli/diff_view.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "cli/message.h"
#include "cli/output.h"
#include "os/clock.h"

enum { BAR_WIDTH = 24 };

#define ERASE_LINE "\r\033[K"

static bool wants_bar(void) {
  const char *terminal = getenv("TERM");
  return isatty(STDERR_FILENO) && !(terminal && strcmp(terminal, "dumb") == 0);
}

void view_clear(struct view *view) {
  if (view->shows_bar) fputs(ERASE_LINE, stderr);
  view->shows_bar = false;
}

void view_free(struct view *view) { text_free(&view->last_input); }

static void show_progress(const struct sweep *sweep, double share) {
  struct view *view = sweep->context;
  if (clock_seconds() < view->next_draw) return;
  view->next_draw = clock_seconds() + 0.1;
  if (!(view->shows_bar = wants_bar())) return;

  char bar[BAR_WIDTH + 1] = "";
  for (int i = 0; i < BAR_WIDTH; i++) bar[i] = i + 1 <= share * BAR_WIDTH ? '#' : '.';
  const struct report *report = &sweep->report;
  size_t failures = report_entry_count(report);
  fprintf(stderr, ERASE_LINE "[%s] %" PRIu64 " cases, %.0f s, %zu failure%s", bar, report->cases,
          report->seconds, failures, plural(failures));
}

static void show_shrinking(const struct sweep *sweep, const struct finding *finding) {
  view_clear(sweep->context);
  tell("%s on %s; shrinking it", verdict_code(finding->verdict), finding_case_name(finding).text);
}

// Remembers the finding, to compare the next one with.
static bool repeats_last(struct view *view, const struct finding *finding) {
  struct text input = {0};
  text_add_string(&input, verdict_code(finding->verdict));
  span_write(span_of(&finding->evidence->smallest), &input);
  bool repeats =
      !input.failed && view->last_input.size && !strcmp(input.bytes, view->last_input.bytes);
  text_free(&view->last_input);
  view->last_input = input;
  return repeats;
}

// It follows the finding, which need not wait for the builds that this takes.
static int show_cause(struct diagnoser *diagnoser, const struct finding *finding,
                      const char *folder, bool is_repeat) {
  struct diagnosis diagnosis = {0};
  struct rollmaze_error error;
  struct text out = {0};
  int status =
      diagnose(diagnoser, finding, folder, &diagnosis, &error) ? complain_of(&error, NULL) : 0;
  if (!status && !is_repeat) write_diagnosis(&diagnosis, &out);
  if (out.size || out.failed) status = print_text(&out);
  text_free(&out);
  diagnosis_free(&diagnosis);
  return status;
}

static rollmaze_status show_finding(struct sweep *sweep, const struct finding *finding,
                                    const char *folder) {
  struct view *view = sweep->context;
  struct text out = {0};
  bool is_repeat = repeats_last(view, finding);
  if (is_repeat)
    text_printf(&out, "%s on %s shrinks to the same input.\n\n", verdict_code(finding->verdict),
                finding_case_name(finding).text);
  else if (!write_finding(sweep->plan, finding, folder, wants_colour(STDOUT_FILENO), &out))
    out.failed = true;
  view->status = print_text(&out);
  text_free(&out);
  if (!view->status && view->diagnoser)
    view->status = show_cause(view->diagnoser, finding, folder, is_repeat);
  return view->status ? ENVIRONMENT_FAILED : ROLLMAZE_OK;
}

const struct observer view_observer = {show_progress, show_shrinking, show_finding};
