#include "cli/diff_summary.h"

#include <inttypes.h>

#include "cli/diff_view.h"
#include "cli/message.h"
#include "cli/output.h"
#include "os/interrupt.h"

static void write_timing(const struct sweep *sweep, struct text *out) {
  struct timing timing = sweep->timing;
  if (!timing.cases) return;
  if (sweep->plan->input)
    text_add_string(out, "The whole file in one run");
  else
    text_printf(out, "A judge-like file of %zu hard case%s", timing.cases, plural(timing.cases));
  if (timing.verdict && timing.verdict != TIME_LIMIT)
    text_printf(out, " could not be timed: %s. Sweep more cases.\n", verdict_name(timing.verdict));
  else
    text_printf(out, " took %s%.3f s.\n", timing.verdict ? "more than " : "", timing.seconds);
}

static void write_tally(const struct report *report, struct text *out) {
  size_t counts[BAD_EXIT + 1] = {0};
  for (size_t i = 0; i < report_entry_count(report); i++) {
    enum verdict verdict = report_entry(report, i).verdict;
    counts[verdict == BAD_EXIT ? CRASH : verdict]++;
  }
  const char *separator = "";
  for (unsigned verdict = 1; verdict < COUNT_OF(counts); verdict *= 2) {
    if (!counts[verdict]) continue;
    text_printf(out, "%s%zu %s", separator, counts[verdict], verdict_code(verdict));
    separator = ", ";
  }
  if (!*separator) text_add_string(out, report->complete ? "no finding" : "no finding so far");
}

void write_summary(const struct report *report, const char *folder, struct text *out) {
  uint64_t planned = shard_range(report->range, report->shard).count;
  text_printf(out, "Checked %" PRIu64, report->cases);
  if (report->cases < planned) text_printf(out, " of %" PRIu64, planned);
  text_printf(out, " case%s in %.1f s: ", plural(MAX(planned, report->cases)), report->seconds);
  write_tally(report, out);
  text_add_string(out, ". Report: ");
  write_printable(out, folder);
  text_add_string(out, "/" REPORT_FILE "\n");
}

int conclude_sweep(const struct sweep *sweep) {
  if (sweep->saw_loose_line_ends)
    tell("warning: the output has CRLF or blanks at the ends of lines, which some judges refuse");
  if (interrupted() && !sweep->report.complete)
    tell("interrupted; the same command with --out %s goes on", sweep->out.path.text);
  struct text out = {0};
  write_timing(sweep, &out);
  write_summary(&sweep->report, sweep->out.path.text, &out);
  int status = print_text(&out);
  text_free(&out);
  if (status) return status;
  if (report_entry_count(&sweep->report)) return STATUS_FINDING;
  return sweep->report.cases ? STATUS_OK : complain(STATUS_ENVIRONMENT, "no case was checked");
}
