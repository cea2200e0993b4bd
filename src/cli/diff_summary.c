#include "cli/diff_summary.h"

#include <inttypes.h>

#include "base/utf8.h"
#include "cli/diff_view.h"
#include "cli/output.h"
#include "os/interrupt.h"

static void write_timing(const struct sweep *sweep, struct text *out) {
  struct timing timing = sweep->timing;
  if (!timing.cases) return;
  if (!sweep->plan->input)
    text_printf(out, "A judge-like file of %zu hard case%s", timing.cases, plural(timing.cases));
  else if (timing.cases >= sweep->report.cases)
    text_add_string(out, "The whole file in one run");
  else
    text_printf(out, "The slowest batch of %zu case%s", timing.cases, plural(timing.cases));
  text_printf(out, " took %.3f s.\n", timing.seconds);
}

// An answer need not state the cost of its route.
static void write_longest(const struct puzzle *puzzle, const struct coverage *coverage,
                          struct text *out) {
  const struct answer_template *answer = &puzzle->answer;
  text_add_string(out, count_placeholders(answer, COST_NUMBER) || puzzle->prints_route
                           ? "longest answer "
                           : "highest cost ");
  if (coverage->has_route)
    text_printf(out, "%" PRId64, printed_cost(puzzle, coverage->longest));
  else
    text_add_string(out, "none");
}

static void write_costliest(const struct sweep *sweep, enum resource resource, struct text *out) {
  const double amount = report_most_used(&sweep->report, resource);
  const char *file = report_costliest_file(&sweep->report, resource);
  if (amount <= 0) return;
  if (resource == TIME)
    text_printf(out, "The slowest case took %.3f s", amount);
  else
    text_printf(out, "The most memory for a case was %.1f MiB", amount / (1 << 20));
  if (file) {
    write_between(out, ": ", path_in(sweep->out.path.text, file).text, "");
  }
  text_add_string(out, file ? "\n" : ".\n");
}

static void write_sanitizer_warning(const struct sweep *sweep, struct text *out) {
  if (!*sweep->sanitizer_warning) return;
  write_between(out, "Warning: its answers are right, but the sanitizers report ",
                sweep->sanitizer_warning, ". Add --sanitize to make that a finding.\n");
}

static void write_coverage(const struct sweep *sweep, struct text *out) {
  const struct coverage *coverage = &sweep->coverage;
  text_add_string(out, sweep->is_resumed ? "Covered since resuming" : "Covered");
  if (sweep->extreme_cases)
    text_printf(out, ", with %zu extreme case%s", sweep->extreme_cases,
                plural(sweep->extreme_cases));
  if (sweep->sanitized_cases) text_printf(out, " (%zu also sanitized)", sweep->sanitized_cases);
  const int layers = MAX(coverage->largest_layers, 1);
  text_printf(out, ": largest board %d x %d", coverage->largest.x, coverage->largest.y / layers);
  text_printf(out, layers > 1 ? " x %d, " : ", ", layers);
  write_longest(sweep->plan->puzzle, coverage, out);
  text_add_string(out, ".\n");
  for (enum resource resource = 0; resource < RESOURCES; resource++)
    write_costliest(sweep, resource, out);
}

// A shard covers only a part of its sweep, so it gets no warning. A resumed sweep knows its count
// of cases, but not what the earlier ones covered.
static void warn_if_thin(const struct sweep *sweep, struct text *out) {
  const struct coverage *coverage = &sweep->coverage;
  const struct plan *plan = sweep->plan;
  bool may_lack_route = !plan->gen.solvable && !promises_route(plan->puzzle);
  bool is_all = !sweep->is_resumed;
  const struct {
    bool is_true;
    const char *text;
  } gaps[] = {
      {sweep->report.cases < AMPLE_CASES,
       plan->input ? "few cases" : "few cases (raise --duration or --count)"},
      {is_all && coverage->largest.x * coverage->largest.y < largest_area(&plan->puzzle->layout),
       "no board as large as the judge's"},
      {is_all && !coverage->has_route, "no case with a route"},
      {is_all && !coverage->has_unreachable && may_lack_route, "no case without a route"},
  };
  size_t count = 0;
  for (size_t i = 0; i < COUNT_OF(gaps) && !plan->shard.count; i++)
    if (gaps[i].is_true)
      text_printf(out, "%s%s", count++ ? ", " : "Warning: the coverage is thin: ", gaps[i].text);
  if (count) text_add_string(out, ".\n");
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
  write_between(out, ". Report: ", folder, "/" REPORT_FILE "\n");
}

static bool has_right_answers(const struct report *report) {
  for (size_t i = 0; i < report_entry_count(report); i++)
    if (report_entry(report, i).verdict & FATAL) return false;
  return true;
}

static void write_unreached(const struct campaign *campaign, struct text *out) {
  enum { MOST_LINES = 40 };
  if (campaign->unreached_error.status) {
    print_message("cannot list the lines that no case has reached: that needs llvm-cov, which is "
                  "in Debian's package llvm");
    return;
  }
  text_add_string(out, campaign->unreached.size ? "No case has reached these lines:\n"
                                                : "Every line has been reached.\n");
  write_lines(out, "  ", span_of(&campaign->unreached), MOST_LINES);
}

int print_sweep_summary(const struct sweep *sweep, const struct campaign *campaign) {
  if (campaign && campaign->unconfirmed && !*sweep->sanitizer_warning)
    print_message("warning: %zu case%s went wrong only in clang's build; look for undefined "
                  "behaviour, or a run near a limit",
                  campaign->unconfirmed, plural(campaign->unconfirmed));
  if (sweep->saw_trailing_blanks)
    print_message(
        "warning: the output has CRLF or blanks at the ends of lines, which some judges refuse");
  if (interrupted() && !sweep->report.complete)
    print_message("interrupted; to resume, run the same command with --out %s",
                  sweep->out.path.text);
  SCOPED(text) out = {0};
  if (sweep->exposing_cases)
    text_printf(&out, "It is slow, so it also got %zu case%s chosen to expose mistakes.\n",
                sweep->exposing_cases, plural(sweep->exposing_cases));
  if (campaign && sweep->report.complete) write_unreached(campaign, &out);
  write_timing(sweep, &out);
  if (has_right_answers(&sweep->report) && sweep->coverage.largest.x) {
    write_coverage(sweep, &out);
    warn_if_thin(sweep, &out);
    write_sanitizer_warning(sweep, &out);
  }
  write_summary(&sweep->report, sweep->out.path.text, &out);
  TRY(print_text(&out));
  if (report_entry_count(&sweep->report)) return EXIT_FINDING;
  return sweep->report.cases ? EXIT_OK : fail_with(EXIT_ENVIRONMENT, "no case was checked");
}
